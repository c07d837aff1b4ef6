"""The rules of sport mafia as pure functions over exact numbers."""
