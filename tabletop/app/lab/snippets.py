"""What the Insert menu adds to an experiment: each action, zone and measure, with usual keys."""

import json
import tomllib
from contextlib import suppress

_PIECE = 'piece = "{piece}"\n'

ACTIONS = {
    "drop": _PIECE + "height = 100\nscatter = 2   # mm to one side\nwobble = 5    # degrees",
    "throw": _PIECE + 'towards = "north"\nspeed = 800\nspread = "30%"\nplace = "table"',
    "flick": _PIECE + 'towards = "north"\nspeed = 800\nspread = "15%"\naim = 3   # degrees',
    "spin": _PIECE + 'spin = 3   # turns a second\nspread = "30%"',
    "push": _PIECE + 'towards = "north"\ndistance = 20\nforce = "10 N"   # at most',
    "remove": _PIECE.strip(),
    "tilt": 'angle = 10\ntowards = "south"   # downhill',
    "bump": 'distance = 5\ntowards = "east"',
    "wait": "# seconds = 1   # or else until all is at rest",
}
ZONES = {
    "circle": 'name = "circle"\nat = [0, 100]\ndiameter = 60',
    "rectangle": 'name = "rectangle"\nat = [0, 100]\nsize = [100, 60]',
    "outline": 'name = "outline"\npoints = [[-50, 60], [50, 60], [0, 140]]',
    "hole": 'name = "hole"\nat = [0, 100]\ndiameter = 40\nhole = true',
}
MEASURES = {
    "ends in": "# zone = [...]   # or else any",
    "heading": "sectors = 8",
    "face up": "",
    "moved": "over = 10",
    "fell": "",
    "time": "# zone = ...   # or else until all is at rest",
    "force": '# under = "0.2 N"',
    "bounce": "",
}

SNIPPETS = {
    "&Action": {word: f'[[action]]\ndo = "{word}"\n{keys}' for word, keys in ACTIONS.items()},
    "&Zone": {word: f"[[zone]]\n{keys}" for word, keys in ZONES.items()},
    "&Measure": {word: f'[[measure]]\nwhat = "{word}"\n{keys}' for word, keys in MEASURES.items()},
}
"""By menu and item. `{piece}` stands for a loose piece's name."""


def filled(snippet: str, text: str) -> str:
    """With the first loose piece that the text names, or with none, so that the lab chooses."""
    with suppress(ValueError, AttributeError, TypeError, RecursionError):
        for piece in tomllib.loads(text).get("piece", ()):
            if (name := piece.get("name")) and not piece.get("locked"):
                return snippet.replace('"{piece}"', json.dumps(str(name), ensure_ascii=False))
    return snippet.replace(_PIECE.strip(), '# piece = "..."')
