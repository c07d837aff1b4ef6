"""The whole club in one file: making it, checking it and bringing it back."""
