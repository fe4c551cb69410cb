"""Draws the pictures that ship: those of each game named, or of all, and the README's gallery."""

import math
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from tabletop import figures, load_game
from tabletop.common import resources
from tabletop.match import catalog
from tabletop.rulebook.markdown import RulesText

ROOT = Path(__file__).parent.parent
COVER = {"size": "930x655", "quality": "final", "style": "studio"}
ILLUSTRATION = {"dpi": 200, "quality": "final"}
TURN = "pull e9, stake r5"
TILE, CAPTION, GAP, COLUMNS = (372, 262), 40, 8, 5


def draw(file: Path, look: dict[str, object], paths: dict[str, Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, built in figures.build(file, scratch, paths, look).items():
            paths[name].parent.mkdir(exist_ok=True)
            with Image.open(built.path) as picture:
                picture.convert("RGB").save(paths[name], quality=86)


def pictures_of(game_id: str) -> None:
    """For the shelf and the Rules tab. A rulebook draws its own, for print."""
    game = load_game(game_id)
    file, sources = game.folder / "figures.toml", [each for each, _ in RulesText(game).pictures()]
    draw(file, COVER, {"cover": game.folder / "cover.jpg"})
    draw(file, ILLUSTRATION, {Path(source).stem: game.folder / source for source in sources})


def animation() -> None:
    """A real turn of Beaverdam for the README, on the position of one of its figures."""
    file = load_game("beaverdam").folder / "figures.toml"
    figure = tomllib.loads(file.read_text("utf-8"))["figure"]["river"]
    view = {"bearing": -58, "pitch": 44, "frame": ["board"], "margin": "0%", "size": "560x330"}
    turn = {"game": "beaverdam", "players": 2, "moves": figure["moves"], "animate": TURN}
    (ROOT / "docs/beaverdam.webp").unlink(missing_ok=True)
    figures.shot(output=ROOT / "docs/beaverdam.webp", **turn, **view)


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
    sheet.save(ROOT / "docs/gallery.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    for wanted in sys.argv[1:] or catalog.game_ids():
        pictures_of(wanted)
        if wanted == "beaverdam":
            animation()
    if not sys.argv[1:]:
        look = {"quality": "final", "dpi": 240}
        draw(
            ROOT / "seeds/figures/stapel.toml",
            look,
            {"placing": ROOT / "docs/publishers/figure.jpg"},
        )
        moves = ROOT / "seeds/trixagon.moves"
        boxed = figures.shot(game="trixagon", moves=moves, box=True, size="1200x675")
        boxed.save(ROOT / "docs/publishers/studio.jpg", quality=88)
    gallery()
