"""Searches a game's options for values that meet stated targets."""
