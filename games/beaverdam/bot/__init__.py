"""How good a move or a position looks, judged by eye, without running the water."""
