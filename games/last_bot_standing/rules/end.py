"""The live floor, and the purses (R16, G13)."""

from tabletop.rules import Pause, Steps, Tell, who

from .attacking import wound
from .state import SHOCK, Bout


def live_floor(state: Bout) -> Steps:
    if state.round < state.live_round:
        return ()
    if state.active == state.favourite:
        return [Tell(f"The live floor spared {who(state.active)}, who had dealt the most damage.")]
    shock = wound(state, state.active, state.robot.of("chassis")[0], SHOCK)
    return [Tell(f"The live floor shocked {who(state.active)}."), *shock, Pause()]


def pay_out(state: Bout) -> Steps:
    state.phase = "over"
    state.robots[state.standing[0]].stripes += 1
    for seat, purse in state.purses().items():
        state.cash[seat] += purse
    (winner, winnings), (runner_up, refund) = state.purses().items()
    return [
        Tell(f"{who(winner)} earned ${winnings}, the value of every beaten robot."),
        Tell(f"{who(runner_up)} earned ${refund} back, as the last to fall."),
    ]
