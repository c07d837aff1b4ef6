"""The live table: a pulya kept deal by deal."""
