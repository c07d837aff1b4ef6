"""Sport mafia: events, protocols, standings and the club rating."""
