"""Looks for what is broken, by playing bots that are held to a policy against plain ones."""
