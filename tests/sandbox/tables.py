"""Tables for the tests of the hand, and ways of pointing at them."""

import numpy as np

from tabletop.layouts import layout_from
from tabletop.sandbox import files, tools
from tabletop.sandbox.player import Player
from tabletop.sandbox.table import Sandbox, middle_of


def player_at(*pieces, **others):
    opened = files.open_layout(layout_from({"piece": list(pieces), **others}))
    player = Player(Sandbox(opened.tableau, seed=1))
    rest(player)
    return player


def box(name, size, at=(0, 0), **keys):
    return {"name": name, "shape": "box", "size": list(size), "at": list(at), **keys}


def thing(player, name):
    return next(t for t in player.sandbox.things.values() if t.items[0].name == name)


def top_of(player, name):
    return (*middle_of([thing(player, name)])[:2], thing(player, name).extent[1][2])


def use(player, tool, *names):
    chosen = next(each for each in tools.TOOLS if each.name == tool)
    return chosen.use(player, [thing(player, name) for name in names])


def wait(player, seconds):
    for _ in range(round(120 * seconds)):
        player.tick()


def rest(player, seconds=20):
    for _ in range(120 * seconds):
        player.tick()
        if player.sandbox.is_at_rest:
            return
    raise AssertionError("it never came to rest")


def drag(player, hold, points, seconds):
    """Through these points, as seen from above."""
    for point in points:
        hold.follow((np.add(point, (0, 0, 500.0)), np.array([0, 0, -1.0])))
        wait(player, seconds / len(points))
