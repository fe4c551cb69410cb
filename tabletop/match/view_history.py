"""What a bot with a policy needs of its view, beyond the public interface."""

import copy
from collections.abc import Sequence

from tabletop.match.positions import freeze, thaw
from tabletop.match.public import View

_MEMORY = 200  # positions


def narrowed(view: View, moves: Sequence[str]) -> View:
    """As if only these moves were legal."""
    twin = copy.copy(view)
    twin._legal = tuple(moves)
    twin._refused = view._refused | dict.fromkeys(set(view._legal) - set(moves), "It is ruled out.")
    return twin


def moves_by_seat(view: View) -> list[tuple[int, str]]:
    """Each player's move so far, with other seats' secrets covered."""
    return [(p.by, p.told_to(view.seat)) for p in view._played if isinstance(p.by, int)]


def has_kept_the_turn(view: View, moves: int) -> bool:
    """Whether it has made this many moves in a row, while others wait."""
    recent = view._played[-moves:]
    is_alone = all(position.by == view.seat for position in reversed(recent))
    return is_alone and len(recent) == moves and view._terms.players > 1


def returns_to_here(view: View) -> tuple[list[str], list[str]]:
    """The seat's recent moves from positions that looked like this, and its moves since the last.

    Only positions that were reached by the same move are compared, which keeps it quick.
    """
    recent, seat = view._played[-_MEMORY:], view.seat
    tried, last = [], len(recent)
    for index, position in enumerate(recent[:-1]):
        if position.steps != view._steps or position.told_to(seat) != recent[-1].told_to(seat):
            continue
        state = thaw(view._terms.game, position.state)
        state.hide_from(seat)
        if recent[index + 1].by == seat and freeze(state) == freeze(view._state):
            tried.append(recent[index + 1].move)
            last = index + 1
    return tried, [position.move for position in recent[last:] if position.by == seat]
