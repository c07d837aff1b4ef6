"""The Django admin of the mafia models. Importing a module registers its models."""

from tournaments.admin import addresses, ceremonies, events, games, imports, live, seating, totals

__all__ = ["addresses", "ceremonies", "events", "games", "imports", "live", "seating", "totals"]
