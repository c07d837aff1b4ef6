"""Bringing stored totals up to date. They are always recounted from the facts, never adjusted by deltas."""
