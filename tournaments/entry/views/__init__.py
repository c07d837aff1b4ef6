"""Pages for entering and correcting games."""
