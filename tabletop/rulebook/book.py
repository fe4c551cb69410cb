"""Gathers a rulebook as data: the rules, their theme, and their figures drawn afresh for print."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import platformdirs
from PIL import ImageColor

from tabletop import figures
from tabletop.common.errors import BadInput, CheckFailed
from tabletop.common.spelling import shown
from tabletop.faces import fonts
from tabletop.figures import Built
from tabletop.layouts import Layout
from tabletop.match.public import Match
from tabletop.match.terms import player_range
from tabletop.model import icon
from tabletop.prototypes import Prototype
from tabletop.prototypes.opening import layout_of
from tabletop.rulebook import blocks, typefaces
from tabletop.rulebook.aids import aid_file, read_aid
from tabletop.rulebook.album import Album, Data
from tabletop.rulebook.blocks import node
from tabletop.rulebook.citations import without_citations
from tabletop.rulebook.markdown import RulesText
from tabletop.rulebook.settings import BookSettings, Theme
from tabletop.rulebook.typefaces import Typeface, typeface_named
from tabletop.rules.game import Game
from tabletop.tomlfiles import read

_OWN_PAGES: dict[str, dict[str, Any]] = {
    "cover": {"size": "210x184 mm"},
    "components": {"sheet": True, "size": "176 mm"},
}
"""Figures that every book has, and how they are drawn for a game that defines none."""
_CREDIT = "Made with Tabletop. Any icons are from game-icons.net, under CC BY 3.0."
_INK = "#211d19"


@dataclass(frozen=True)
class Book:
    front: Data
    """The cover's words and picture, and the theme."""
    opening: list[Data]
    sections: list[list[Data]]
    reference: list[Data]
    """For the back."""
    files: dict[str, bytes]
    typefaces: dict[str, Typeface]
    """For headings, text and captions."""


def gather(
    game: Game[Any] | Prototype,
    settings: BookSettings,
    is_annotated: bool,
    look: dict[str, object],
    progress: Callable[[Built], None],
) -> Book:
    """`look` has keys for every figure, such as its quality. A false claim raises CheckFailed."""
    rules_text, album, theme = RulesText(game, is_annotated), Album(), settings.theme
    _check_glyphs(rules_text)
    subject, players, edition = _subject_of(game)
    faces = {
        "heading": theme.heading_font or typeface_named(typefaces.HEADING),
        "text": theme.text_font or typeface_named(typefaces.TEXT),
        "caption": theme.caption_font or typeface_named(typefaces.CAPTION),
    }
    front = {
        "title": game.title,
        "blurb": game.blurb,
        "facts": _facts(game, players, settings, album),
        "edition": f"{edition}, annotated" if is_annotated else edition,
        "credits": settings.credits,
        "credit": _CREDIT,
        "theme": _theme(theme, rules_text, album) | {k: v.family for k, v in faces.items()},
    }
    file = game.folder / "figures.toml"
    built = (
        figures.build(file, _cache_for(game, look), None, look, progress) if file.exists() else {}
    )
    own = {name: _own_picture(name, built, subject, look, album) for name in _OWN_PAGES}
    own["back"] = album.figure(built["back"]) if "back" in built else own["cover"]
    nodes = _nodes(rules_text, built, album, theme.accent)
    first = next((n for n, each in enumerate(nodes) if each["kind"] != "paragraph"), len(nodes))
    opening = [each | {"kind": "lead"} for each in nodes[:first]]
    sections = [blocks.keyed(each, rules_text.path) for each in blocks.sections_of(nodes[first:])]
    placed = {PurePosixPath(s).stem for s, _ in RulesText(game).pictures()}
    if "components" not in placed:
        heading = node("heading", "Components", level=1)
        sections.insert(0, [heading, node("picture", **own["components"])])
    if spare := [each for name, each in built.items() if name not in {*placed, *own}]:
        examples = (node("picture", each.caption, **album.figure(each)) for each in spare)
        sections.append([node("heading", "More examples", level=1), *examples])
    reference = next(filter(blocks.is_reference, sections), [])
    sections = [section for section in sections if section is not reference]
    if not reference and isinstance(game, Game) and aid_file(game):
        reference = blocks.reference_of(read_aid(game), lambda text: without_citations(game, text))
    front |= {"cover": own["cover"], "back_picture": own["back"]}
    return Book(front, opening, sections, reference, album.files, faces)


def _nodes(rules_text: RulesText, built: dict[str, Built], album: Album, accent: str) -> list[Data]:
    pictures: dict[str, Data] = {}
    for source, line in rules_text.pictures():
        if source in pictures:
            continue
        if figure := built.get(PurePosixPath(source).stem):
            pictures[source] = album.figure(figure)
        elif path := rules_text.file_of(source):
            pictures[source] = album.picture(path, may_be_symbol=True)
        else:
            cause = "is neither a figure nor a picture in the game's folder"
            raise BadInput(f"{rules_text.path}:{line}: {source} {cause}")
    tree, symbols = rules_text.tree, dict[str | Path, str]()

    def symbol(source: str | Path) -> str:
        return symbols.get(source) or symbols.setdefault(source, album.symbol(source, accent))

    nodes: list[Data] = blocks.as_data(tree, pictures, lambda n: symbol(n.meta["source"]))["parts"]
    has_title = bool(nodes) and tree.children[0].tag == "h1"
    return nodes[1:] if has_title else nodes  # the cover has it


def _own_picture(
    name: str,
    built: dict[str, Built],
    subject: Match | Layout,
    look: dict[str, object],
    album: Album,
) -> Data:
    if name in built:
        return album.figure(built[name])
    if name == "cover" and look.get("quality") == "final":
        look = {"style": "studio"} | look
    with tempfile.TemporaryDirectory() as scratch:
        figures.shot(subject, path := Path(scratch) / "picture.png", **_OWN_PAGES[name] | look)
        return album.picture(path, 176)


def _check_glyphs(rules_text: RulesText) -> None:
    """Typst would print an empty box, and say nothing."""
    for number, line in rules_text.printed():
        for character in fonts.unprintable(line, "sans"):
            fault = fonts.no_glyph(character, line)
            raise CheckFailed(f"{rules_text.path}:{number}: {fault}")


def _subject_of(game: Game[Any] | Prototype) -> tuple[Match | Layout, str, str]:
    """What is pictured, how many play it, and which rules these are."""
    for text in (game.title, game.blurb):
        for character in fonts.unprintable(text, "sans"):
            raise CheckFailed(f"{game.folder}: {fonts.no_glyph(character, text)}")
    if isinstance(game, Game):
        return Match(game), player_range(game), f"Rules, version {game.rules_version}"
    layout = layout_of(game)
    layout.check_counts()
    if game.missing_images:
        raise CheckFailed(game.missing_list)
    noun = " player" if game.players == "1" else " players"
    players = game.players + noun if game.players[-1:].isdigit() else game.players
    return layout, players, f"Rules, version {game.version}" if game.version else "Prototype rules"


def _facts(
    game: Game[Any] | Prototype, players: str, settings: BookSettings, album: Album
) -> list[Data]:
    """Players, age and time, each with an icon."""
    usual = game.minutes if isinstance(game, Game) and game.minutes else ()
    minutes = settings.minutes or "\u2013".join(map(str, dict.fromkeys(usual)))
    age = f"{settings.age}+" if settings.age.isdecimal() else settings.age
    facts = {
        "meeple": players,
        "cake-slice": f"Ages {age}" if age[:1].isdigit() else age,
        "hourglass": f"{minutes} minutes" if minutes[-1:].isdigit() else minutes,
    }
    return [
        {"file": album.symbol(icon(name), settings.theme.trim), "text": text}
        for name, text in facts.items()
        if text
    ]


def _theme(theme: Theme, rules_text: RulesText, album: Album) -> Data:
    ornaments = None
    if theme.ornament:
        if (source := rules_text.symbol_named(read(theme.ornament, str))) is None:
            raise theme.ornament.error(f"there is no icon or picture {shown(theme.ornament.value)}")
        colours = {"accent": theme.accent, "trim": theme.trim, "light": _legible_on(theme.accent)}
        ornaments = {name: album.symbol(source, colour) for name, colour in colours.items()}
    pale = bytes(round(0.09 * part + 0.91 * 255) for part in ImageColor.getrgb(theme.accent)[:3])
    return {
        "ink": _INK,
        "accent": theme.accent,
        "on_accent": _legible_on(theme.accent),
        "cover": theme.cover,
        "on_cover": _legible_on(theme.cover),
        "trim": theme.trim,
        "tint": theme.tint or f"#{pale.hex()}",
        "headings": theme.headings,
        "edge": theme.edge,
        "ornament": ornaments,
    }


def _legible_on(colour: str) -> str:
    return _INK if ImageColor.getcolor(colour, "L") > 150 else "#fffaf0"  # type: ignore[operator]


def _cache_for(game: Game[Any] | Prototype, look: dict[str, object]) -> Path:
    key = hashlib.blake2b(os.fsencode(f"{game.folder} {look}"), digest_size=8).hexdigest()
    return platformdirs.user_cache_path("tabletop", appauthor=False) / "rulebooks" / key
