"""What both games' parts of the JSON API share."""
