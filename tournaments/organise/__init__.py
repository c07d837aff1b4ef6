"""What an organiser does: events, their rules, stages, rosters and decisions."""
