"""The mafia's part of the JSON API."""
