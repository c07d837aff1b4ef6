"""The Django admin of the mafia models. Importing a module registers its models."""

from tournaments.admin import ceremonies, events, games, live, seating, totals

__all__ = ["ceremonies", "events", "games", "live", "seating", "totals"]
