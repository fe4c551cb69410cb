"""Plants the forest, pours the water in, and raises the board."""

from random import Random

from tabletop.rules import Action, Glide, Pause, Setup, Steps

from .board import marble_diameter
from .forests import (
    DRY_TIMBER,
    PONDS,
    TOP_ROW,
    Planting,
    below_the_lake,
    posts_of,
    random_ponds,
)
from .pouring import pour
from .state import Beaverdam, BeaverdamOptions, Tree
from .turn import Run

_RANDOM_TRIES = 8


class Raise(Action[Beaverdam], frozen=True):
    def run(self, state: Beaverdam) -> Steps:
        state.is_level = False
        return [Glide(1.4), Run()]


def start(setup: Setup[BeaverdamOptions]) -> tuple[Beaverdam, Steps]:
    rng, options = Random(setup.seed), setup.options
    if options.layout in ("ordered", "random") and not setup.arrangement:
        trees = _trees(below_the_lake(options.layout, rng))
        order = rng.sample(range(options.marbles), options.marbles)
        return Beaverdam(options, trees, order, [0] * setup.players, par=setup.par), [Run()]
    state = with_ponds(setup)
    state.is_level = True
    return state, [Pause(), Raise()]


def with_ponds(setup: Setup[BeaverdamOptions]) -> Beaverdam:
    rng, options = Random(setup.seed), setup.options
    state = Beaverdam(options, [], [], pulls=[0] * setup.players, ponds=[], par=setup.par)
    if setup.arrangement:
        plant(state, setup.arrangement.planting(), setup.seed)
        return state
    timber = DRY_TIMBER if options.scenario == "catch-all" else {}
    is_random = options.layout == "random-ponds"
    for _ in range(_RANDOM_TRIES if is_random else 1):
        planting = (random_ponds(rng) if is_random else PONDS.planting()) | timber
        plant(state, planting, setup.seed)
        if state.marbles == options.marbles:
            return state
    plant(state, TOP_ROW | planting, setup.seed)
    return state


def plant(state: Beaverdam, planting: Planting, seed: int) -> None:
    state.trees = _trees(planting)
    fill(state, seed)


def fill(state: Beaverdam, seed: int) -> None:
    """With as many of the marbles as the growing trees hold."""
    order = Random(seed).sample(range(state.options.marbles), state.options.marbles)
    planting = {hole: state.trees[tree].size for hole, tree in sorted(state.growing().items())}
    radii = tuple(marble_diameter(marble) / 2 for marble in order)
    state.ponds = list(pour(posts_of(planting), radii, state.board.length))
    state.marble_order = order[: len(state.ponds)]
    state.water = dict(zip(order, state.ponds, strict=False))
    state.held = [0] * state.board.lane_count


def _trees(planting: Planting) -> list[Tree]:
    return [Tree(size, hole) for hole, size in planting.items()]
