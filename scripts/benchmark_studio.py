"""Measures what the page on the studio quotes. Run it on a quiet machine.

Given the folder of another checkout, it also compares drafts and the window's frames with that.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmark_figures import SEEDS, measure

FRAMES = """
import time
from tabletop import Match, load_game
from tabletop.geometry.solids import corners_of
from tabletop.match.public import referee_of
from tabletop.render.camera import named_view
from tabletop.render.pictures import take_picture
from tabletop.render.renderer import renderer

pieces, size = referee_of(Match(load_game("trixagon"), physics=False)).pieces(None), (1366, 768)
camera = named_view("seat0", 2).framing(corners_of(pieces), size)
for what, work, times in (
    ("a draft", lambda: take_picture(pieces, camera, size, 4), 5),
    ("a window's frame", lambda: renderer().draw(camera, size), 20),
):
    took = []
    for _ in range(times):
        began = time.process_time()
        work()
        took.append(time.process_time() - began)
    print(f"  {what}: {1000 * min(took):.0f} CPU ms at best")
"""


def main() -> None:
    for checkout in (SEEDS.parent, *map(Path, sys.argv[1:])):
        print(f"{checkout.resolve()}, at 1366 x 768:", flush=True)
        settings = os.environ | {"PYTHONPATH": str(checkout.resolve())}
        subprocess.run([sys.executable, "-c", FRAMES], cwd=checkout, env=settings, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        out = ("--style", "studio", "-o", Path(scratch) / "shot.png")
        shot = ("shot", "penterwaltz", "--moves", SEEDS / "penterwaltz.moves", *out)
        measure("1920 x 1080", *shot)
        measure(
            "1920 x 1080, El Tiroteo's box and spread",
            "shot",
            "el-tiroteo",
            "--box",
            "--spread",
            *out,
        )
        measure("930 x 655", *shot, "--size", "930x655")
        measure("6000 x 4000, a draft", *shot, "--size", "6000x4000", "--quality", "draft")


if __name__ == "__main__":
    main()
