"""The rules of preferans as pure functions over exact numbers."""
