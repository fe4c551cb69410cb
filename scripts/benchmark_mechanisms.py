"""Prints the CPU time that joints, tolerances and the search for clashes take."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from tabletop.layouts import layout_from, read_layout
from tabletop.physics.settle import settle
from tabletop.rules import Settling

LAYOUTS = Path(__file__).parents[1] / "seeds/layouts"
DRAWS = 50


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def main() -> None:
    variation = read_layout(LAYOUTS / "uneven-tower.toml").variation
    assert variation
    spent = cpu_seconds(lambda: [variation.drawn(Random(seed)) for seed in range(DRAWS)])
    print(f"Drawing a tower of 54: {1000 * spent / DRAWS:.0f} ms")
    for count in (1000, 5000):
        for title, keys in (
            ("cubes", {"shape": "cube", "grid": [17, 17], "step": [16, 16]}),
            ("cards in a stack", {"shape": "card"}),
            ("marbles", {"shape": "marble", "grid": [17, 17], "step": [16, 16]}),
        ):
            layout = layout_from({"piece": keys | {"count": count}})
            spent = cpu_seconds(lambda layout=layout: layout.warnings)  # type: ignore[misc]
            print(f"Looking for clashes among {count:,} {title}: {spent:.2f} s")
    pieces = read_layout(LAYOUTS / "mechanisms.toml").pieces

    def run() -> None:
        with settle(pieces, pieces, {}, Settling(seconds=3, rest_speed=0)):
            pass

    print(f"A second of mechanisms.toml: {cpu_seconds(run) / 3:.2f} s")


if __name__ == "__main__":
    main()
