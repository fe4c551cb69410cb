"""Physics repeats exactly, so motion is watched again by playing its moves again."""

import math
from itertools import pairwise

from tabletop.match.positions import Position
from tabletop.match.referee import Referee
from tabletop.match.spectators import Spectator
from tabletop.rules.steps import Ask

_UNMOVED = 1.0  # mm
_MOST_DECISIONS = 8


def has_stirred(before: Position, after: Position) -> bool:
    """Whether a piece that was loose at both is somewhere else."""
    return any(
        math.dist(body.pose.position, before.bodies[name].pose.position) > _UNMOVED
        for name, body in after.bodies.items()
        if name in before.bodies
    )


def worth_watching_from(referee: Referee, seat: int | None) -> int | None:
    """The seat's latest decision since which something has stirred, or None for the set-up."""
    decisions = [index for index in referee.decisions() if index < referee.now][-_MOST_DECISIONS:]
    own = [index for index in decisions if referee.positions[index + 1].by == seat]
    for index in reversed(own or decisions):
        if has_stirred(referee.positions[index], referee.position):
            return index
    return decisions[0] if decisions else None


def show_again(referee: Referee, spectator: Spectator) -> None:
    """Every move from its first position on. Edits and changes of seats are passed over."""
    for index, (before, after) in enumerate(pairwise(referee.positions)):
        if after.by not in (None, "designer"):
            again = referee.at(index)
            again.draw_by_hand()
            again.show_to(spectator)
            is_a_seat = isinstance(before.steps[0], Ask) and isinstance(after.by, int)
            again.play(after.move, int(after.by) if is_a_seat else None)
