"""Renders each game's cover for the shelf, and the pictures in the README."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

from tabletop import Match, catalog, figures, load_game
from tabletop.cli.starting import play_move_file
from tabletop.geometry.solids import corners_of
from tabletop.match.public import referee_of
from tabletop.render.camera import Camera
from tabletop.render.pictures import PASSES, take_picture
from tabletop.rulebook.manuscript import Manuscript

ROOT = Path(__file__).parent.parent
SIZE = (930, 655)
LOOK = {"dpi": 200, "quality": "final"}

# The way the camera faces, and the start of the ids of the pieces that it frames.
SHOTS = {
    "stapel": (Camera(bearing=-24, pitch=36), ("board", "Black", "White")),
    "skyward": (Camera(bearing=-14, pitch=36), ("marker",)),
    "penterwaltz": (Camera(bearing=-30, pitch=36), tuple("FLNPTUVYZ")),
    "barricades": (Camera(bearing=22, pitch=30), ("pawn", "Cannon C", "Sapper B")),
    "beaverdam": (Camera(bearing=-48, pitch=30), ("tree", "marble")),
    "trixagon": (Camera(bearing=-8, pitch=44), ("peg", "Red", "Blue")),
    "el-tiroteo": (Camera(bearing=-18, pitch=40), ("house", "wall", "water e4", "locomotive")),
    "gods-and-heroes": (Camera(bearing=-10, pitch=40), ("city", "hero")),
    "piles-of-the-dead": (Camera(bearing=-32, pitch=33), ("zombie", "Ada", "Ben")),
    "squares-cubed": (Camera(bearing=27, pitch=29), ("board", "card", "cube 150")),
    "nations-of-the-world": (Camera(bearing=-14, pitch=33), ("post", "timer", "torn")),
    "last-bot-standing": (Camera(bearing=24, pitch=40), ("robot", "wall f6", "wall e5")),
    "wheel-of-history": (Camera(bearing=-10, pitch=54), ("wheel", "treasury", "piles")),
    "over-there": (Camera(bearing=-14, pitch=42), ("unit", "trees")),
}


def cover(game_id: str) -> None:
    game = load_game(game_id)
    referee = referee_of(Match(game, players=max(2, game.min_players), manual_chance=True))
    play_move_file(referee, str(ROOT / "seeds" / f"{game_id}.moves"))
    pieces = referee.pieces(None)
    facing, subjects = SHOTS[game_id]
    framed = corners_of(piece for piece in pieces if piece.id.startswith(subjects))
    picture = take_picture(pieces, facing.framing(framed, SIZE), SIZE, PASSES["final"])
    picture.save(game.folder / "cover.jpg", quality=90, subsampling=0)


def illustrations(game_id: str) -> None:
    """The figures that rules.md shows in the window. A rulebook draws its own, for print."""
    game = load_game(game_id)
    names = [Path(source).stem for source, _ in Manuscript(game).pictures()]
    (game.folder / "figures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, built in figures.build(
            game.folder / "figures.toml", scratch, names, LOOK
        ).items():
            with Image.open(built.path) as picture:
                picture.convert("RGB").save(game.folder / "figures" / f"{name}.jpg", quality=85)


def example_figure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file, finer = ROOT / "seeds/figures/stapel.toml", {"quality": "final", "dpi": 240}
        with Image.open(figures.build(file, folder, ["placing"], finer)["placing"].path) as picture:
            picture.save(ROOT / "docs/figure.jpg", quality=86, subsampling=0)


if __name__ == "__main__":
    for wanted in sys.argv[1:] or catalog.game_ids():
        cover(wanted)
        illustrations(wanted)
    if not sys.argv[1:]:
        example_figure()
