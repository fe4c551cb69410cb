"""The numbers that tick over the table while the water runs."""

from collections.abc import Iterator, Mapping

from tabletop.model import Pose
from tabletop.rules import Count

from ..rules.board import BUILDING_AREA
from ..rules.keys import MarbleKey
from ..rules.state import Beaverdam
from ..rules.water import is_on_board


def counts(state: Beaverdam, poses: Mapping[str, Pose]) -> Iterator[Count]:
    board, onto_board, scenario = state.board, state.board.pose.inverse(), state.options.scenario
    upstream, held, gone = 0, [0] * board.lane_count, [0] * board.lane_count
    for marble in state.in_play():
        if (pose := poses.get(str(MarbleKey(marble)))) is None:
            continue
        x, y, z = onto_board.point(pose.position)
        if not is_on_board(board, x, y, z):
            # Until the water rests, the lane that it left by is taken to be the one above it.
            if (left_by := state.lost.get(marble, board.lane_at(x))) is not None:
                gone[left_by] += 1
        elif y < BUILDING_AREA:
            held[board.lane_at(x)] += 1
        else:
            upstream += 1

    yield Count("Upstream", upstream)
    for number, lane in enumerate(board.lanes):
        seat, goal = None if state.is_team_game else number, state.target
        if scenario == "towns":
            yield Count("In the village", gone[number], (lane.middle, -175, 30), seat)
        elif scenario == "ramp":
            yield Count("Over", gone[number], (lane.middle, -70, 20), seat, goal)
        else:
            yield Count("Held", held[number], (lane.middle, -48, 30), seat, goal)
    if scenario not in ("towns", "ramp"):
        yield Count("Lost", sum(gone))
