"""Sheets with one block per game, read by their content."""

from tournaments.files.blocks.reader import read_blocks

__all__ = ["read_blocks"]
