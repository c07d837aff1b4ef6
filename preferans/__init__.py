"""Preferans: pulyas and their balances."""
