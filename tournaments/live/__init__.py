"""Games run from the console: their logs, their spectators and their stories."""
