"""Sets the table for a box shot or a spread."""

from dataclasses import replace
from pathlib import Path
from random import Random

from tabletop.faces.images import check_whole
from tabletop.figures import cameras
from tabletop.figures.boxes import Cover, art_from, box_behind
from tabletop.figures.play import play_among, with_neighbours
from tabletop.figures.scenes import FigureScene
from tabletop.figures.spec import BoxWords, Figure
from tabletop.figures.spreads import spread_of
from tabletop.inputs.userfiles import UserFile
from tabletop.layouts import Layout
from tabletop.match.inventory import inventory_seen_by, merged
from tabletop.match.terms import particulars
from tabletop.model import Piece

_FEWEST = 6  # pieces set out, below which a box is shown with all that it holds
_COVERS = ("cover.jpg", "cover.png")


def arranged(figure: Figure, scene: FigureScene) -> FigureScene:
    role, subject = figure.role, scene.subject
    if role.spread or (role.box and len(scene.pieces) < _FEWEST and _is_unplayed(scene)):
        pieces = spread_of(
            subject.supplies
            if isinstance(subject, Layout)
            else merged(inventory_seen_by(subject, scene.seat, Random(0)))
        )
        scene = replace(scene, pieces=pieces, play=pieces)
    if role.box and scene.pieces:
        # What is not part of the play would only be cut by the picture's edge.
        play = play_among(scene.pieces, scene)[0] if figure.framing.fit == "play" else scene.pieces
        pieces = with_neighbours(play, scene.pieces)
        words = role.box if isinstance(role.box, BoxWords) else BoxWords()
        bearing = cameras.facing(figure.framing, scene.players).bearing
        size = figure.framing.size
        is_wide = not (size and size.height) or size.width > 1.2 * size.height
        box = box_behind(pieces, play, _cover(words, scene, pieces, play), bearing, is_wide)
        scene = replace(scene, pieces=[*pieces, box], play=[*play, box])
    return scene


def _is_unplayed(scene: FigureScene) -> bool:
    subject = scene.subject
    return isinstance(subject, Layout) or all(at >= subject.now for at in subject.decisions())


def _cover(words: BoxWords, scene: FigureScene, pieces: list[Piece], play: list[Piece]) -> Cover:
    subject = scene.subject
    folder: Path | None
    if isinstance(subject, Layout):
        source = subject.sources[0] if subject.sources else None
        title, blurb, facts = subject.title or (source.stem if source else ""), "", ""
        folder = source and source.parent
    else:
        game = subject.game
        title, blurb, folder = game.title, game.blurb, game.folder
        facts = particulars(game).replace(", ", "  \u00b7  ")
    beside = (UserFile.at(folder / name) for name in _COVERS if folder)
    given = words.front or words.art
    art = UserFile.at(given) if given else next((each for each in beside if each.version), None)
    if art:
        check_whole(art)
    return Cover(
        title if words.title is None else words.title,
        blurb if words.blurb is None else words.blurb,
        facts if words.facts is None else words.facts,
        art or art_from(pieces, play),
        is_whole=bool(words.front),
    )
