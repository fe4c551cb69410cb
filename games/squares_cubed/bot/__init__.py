"""How bots judge Squares Cubed."""
