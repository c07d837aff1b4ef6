"""The read-only JSON API: its routes, caching and docs."""
