"""What pages and commands read: standings, the club rating and explained scores."""
