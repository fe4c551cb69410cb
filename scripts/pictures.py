"""Draws the stale pictures that ship: those of each game named, or of all, and the gallery.

Each holds a fingerprint of what it was drawn from, which the tests compare with today's.
"""

import math
import re
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from PIL import Image, ImageDraw, ImageFont, ImageOps, ImageSequence

from tabletop import figures, load_game
from tabletop.common import resources
from tabletop.figures.building import planned_figures
from tabletop.figures.drawing import paint
from tabletop.figures.plans import Plan, draw_plan
from tabletop.figures.spec import Figure
from tabletop.match import catalog
from tabletop.outputs import digest
from tabletop.rulebook.markdown import RulesText

ROOT = Path(__file__).parent.parent
GALLERY = ROOT / "docs/gallery.jpg"
COVER = {"size": "930x655", "quality": "final"}
ILLUSTRATION = {"dpi": 200, "quality": "final"}
TILE, CAPTION, GAP, COLUMNS = (372, 262), 40, 8, 5

Drawing = tuple[Path, dict[str, object], dict[str, Path]]
"""A file of figures, the keys that override them, and where each is kept."""


def drawings(game_id: str | None) -> list[Drawing]:
    """For the shelf and the Rules tab, or with no game, the manual. A rulebook draws its own."""
    if game_id is None:
        look = {"quality": "final", "dpi": 240}
        paths = {"placing": ROOT / "docs/publishers/figure.jpg"}
        return [(ROOT / "seeds/figures/stapel.toml", look, paths)]
    game = load_game(game_id)
    file, sources = game.folder / "figures.toml", [each for each, _ in RulesText(game).pictures()]
    shown = {Path(source).stem: game.folder / source for source in sources}
    return [(file, COVER, {"cover": game.folder / "cover.jpg"}), (file, ILLUSTRATION, shown)]


def stale(game_id: str | None) -> Iterator[tuple[Path, Plan, bytes]]:
    """Each picture that today's figure would not give, with its plan and fingerprint."""
    for file, look, paths in drawings(game_id):
        for name, (figure, plan) in planned_figures(file, paths, look).items():
            if (wanted := fingerprint(figure, plan)) != fingerprint_in(paths[name]):
                yield paths[name], plan, wanted


def fingerprint(figure: Figure, plan: Plan) -> bytes:
    """Without what differs between machines: last digits, and ties between places for a label."""

    def rounded(number: re.Match[bytes]) -> bytes:
        return b"%d" % round(float(number[0]) * 20 + 0.123)

    marks = [[mark.value for mark in panel.marks] for panel, _ in figure.panels]
    words = [[getattr(item, "text", "") for item in layer.items] for layer in plan.layers]
    shots = [(shot.pieces, shot.camera, shot.box) for shot in plan.shots]
    drawn = (plan.size, plan.finish, shots, marks, ["".join(each) for each in words])
    text = msgspec.json.encode(drawn, enc_hook=lambda value: repr(value).removeprefix("np."))
    shaders = sorted(resources.asset("shaders").rglob("*.*"))
    sources = "".join(path.read_text("utf-8") for path in shaders).encode()
    return digest(re.sub(rb"-?\d+(\.\d+)?e-\d+|-?\d+\.\d+", rounded, text) + sources).encode()


def fingerprint_in(path: Path) -> bytes | None:
    if not path.exists():
        return None
    with Image.open(path) as picture:
        return picture.info.get("comment")


def redraw(game_id: str | None) -> int:
    """Gives the number that were stale."""
    found = list(stale(game_id))
    for path, plan, wanted in found:
        paint(picture := draw_plan(plan), plan.layers)
        path.parent.mkdir(exist_ok=True)
        picture.convert("RGB").save(path, quality=86, comment=wanted)
        print(path.relative_to(ROOT), flush=True)
    return len(found)


def animation() -> None:
    """A real turn of Beaverdam for the README: the last one of its figure of a river."""
    file = load_game("beaverdam").folder / "figures.toml"
    *before, last = tomllib.loads(file.read_text("utf-8"))["figure"]["river"]["moves"].splitlines()
    view = {"bearing": -70, "pitch": 52, "frame": ["board"], "margin": "0%", "size": "560x330"}
    turn = {"game": "beaverdam", "players": 2, "moves": "\n".join(before), "animate": last}
    with tempfile.TemporaryDirectory() as scratch:
        figures.shot(output=(drawn := Path(scratch, "turn.webp")), **turn, **view)
        shrink(drawn, ROOT / "docs/beaverdam.webp")


def shrink(source: Path, target: Path) -> None:
    with Image.open(source) as film:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]
    pace = [frame.info["duration"] for frame in frames]
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=pace, quality=72)


def gallery_fingerprint() -> bytes:
    games = catalog.all_games()
    covers = sorted((game.title, fingerprint_in(game.folder / "cover.jpg")) for game in games)
    return digest(repr(covers).encode()).encode()


def gallery() -> None:
    games = sorted(catalog.all_games(), key=lambda g: (bool(g.legacy), g.max_players, g.title))
    across, down = TILE[0] + GAP, TILE[1] + CAPTION + GAP
    sheet = Image.new(
        "RGB", (COLUMNS * across + GAP, math.ceil(len(games) / COLUMNS) * down + GAP), "#262320"
    )
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(resources.font("Semibold"), 26)
    for number, game in enumerate(games):
        row, column = divmod(number, COLUMNS)
        indent = max(0, (row + 1) * COLUMNS - len(games)) * across // 2
        left, top = GAP + indent + column * across, GAP + row * down
        with Image.open(game.folder / "cover.jpg") as cover:
            sheet.paste(ImageOps.fit(cover, TILE, Image.Resampling.LANCZOS), (left, top))
        pen.text(
            (left + TILE[0] / 2, top + TILE[1] + CAPTION / 2), game.title, "#f1eadd", font, "mm"
        )
    sheet.save(GALLERY, quality=88, subsampling=0, comment=gallery_fingerprint())


if __name__ == "__main__":
    for wanted in sys.argv[1:] or catalog.game_ids():
        if redraw(wanted) and wanted == "beaverdam":
            animation()
    if not sys.argv[1:] and redraw(None):
        moves = ROOT / "seeds/trixagon.moves"
        boxed = figures.shot(game="trixagon", moves=moves, box=True, size="1200x675")
        boxed.save(ROOT / "docs/publishers/studio.jpg", quality=88)
    gallery()
