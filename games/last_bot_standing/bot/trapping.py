"""What a trap under a rival is worth, in points of damage."""

from ..rules.attacking import harm_to_robot, is_hidden, ready_arms, swivels
from ..rules.board import RAYS
from ..rules.components import ARMS, Robot

BLAST = 3.5


def answer(rival: Robot, me: Robot, cell: int) -> int:
    """The damage that it could do to me on a square beside it, without moving or turning."""
    is_faced = cell in RAYS[rival.cell][rival.facing][:1]
    arms = (arm for arm in ready_arms(rival) if not is_hidden(me, rival, arm))
    return max((harm_to_robot(me, a) for a in arms if is_faced or swivels(rival, a)), default=0)


def worth_of_slick(trap: str, rival: Robot, me: Robot, cell: int) -> float:
    """Goo saves what the rival would have to move to deal, and oil most of any attack."""
    arms = [arm for arm in ready_arms(rival) if not is_hidden(me, rival, arm)]
    most, arm = max((harm_to_robot(me, arm), arm) for arm in arms)
    if trap == "goo":
        return 0.4 * (most - answer(rival, me, cell)) * bool(rival.mp)
    keeps_aim = swivels(rival, arm) and ARMS[arm].reach > 1
    return (0.1 if keeps_aim else 0.3) * (most if rival.mp else answer(rival, me, cell))
