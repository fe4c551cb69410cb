"""What is agreed before a match starts, and checked once."""

import itertools
import operator
import secrets
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from tabletop.common.errors import BadInput
from tabletop.match.catalog import load_game, source_of
from tabletop.rules.game import Game
from tabletop.rules.options import Options, read_options
from tabletop.rules.setup import Setup
from tabletop.rules.state import Legacy
from tabletop.store.campaigns import Campaign
from tabletop.store.saves import Chapter, Preset

LONGEST_NAME = 40
LARGEST_SEED = 2**63 - 1


class Link(Enum):
    """What a game may do to its campaign for as long as it stays open. It is never saved."""

    OPEN = auto()
    """The campaign waits for its ending."""
    RECORDED = auto()
    """Its ending was added since it was opened, so another ending may replace that one."""
    AWAY = auto()
    """The campaign cannot be reached."""
    APART = auto()
    """The campaign has moved on, and the game changes nothing there."""


@dataclass(frozen=True)
class Terms:
    game: Game[Any]
    names: tuple[str, ...]
    seed: int
    options: Options
    physics: bool
    bots: tuple[str | None, ...]
    """The bot that the window plays in each seat, or None for a person."""
    rules_version: int
    """Of the game when the match began."""
    legacy: bytes | None = None
    """What earlier games left, as JSON."""
    number: int = 1
    chapter: Chapter | None = None
    link: Link = Link.OPEN
    preset: Preset | None = None

    def __post_init__(self) -> None:
        if self.preset and self.preset.is_ranked and any(self.bots):  # for good, even if it leaves
            object.__setattr__(self, "preset", self.ranked(False).preset)

    @property
    def is_arranging(self) -> bool:
        return bool(self.preset and self.preset.is_arranging)

    @property
    def is_solo_preset(self) -> bool:
        """Whether it is a task at which one player can have a best score."""
        return self.preset is not None and self.players == 1 and not self.is_arranging

    @property
    def par(self) -> int | None:
        return self.preset.par if self.preset else None

    def ranked(self, is_ranked: bool) -> "Terms":
        """For a game that can or cannot be a player's best."""
        preset = self.preset and msgspec.structs.replace(self.preset, is_ranked=is_ranked)
        return replace(self, preset=preset)

    @property
    def players(self) -> int:
        return len(self.names)

    @property
    def campaign(self) -> Campaign | None:
        """The one that takes the game's ending."""
        if self.chapter and self.link in (Link.OPEN, Link.RECORDED):
            return Campaign(Path(self.chapter.path))
        return None

    def apart(self) -> "Terms":
        """For a match that adds nothing to its campaign."""
        return replace(self, chapter=None, link=Link.OPEN) if self.chapter else self

    def setup(self) -> Setup[Any]:
        kind, is_bot = self.game.legacy, tuple(bot is not None for bot in self.bots)
        legacy = kind and msgspec.json.decode(self.legacy or b"{}", type=kind)
        arranging, arrangement = self.game.arranging, self.preset and self.preset.arrangement
        if not arranging and (self.is_arranging or arrangement is not None):
            raise BadInput(f"{self.game.title} has no set-up to arrange")
        if arranging and arrangement is not None:
            arrangement = msgspec.convert(arrangement, arranging.kind, str_keys=True)
        seated = (self.players, self.options, self.seed, self.names, is_bot)
        return Setup(*seated, legacy, self.number, arrangement, self.par)

    def conclusion(self) -> str:
        """How the earlier games ended the campaign, if they did."""
        legacy: Legacy | None = self.setup().legacy
        return legacy.conclusion() if legacy else ""


def agree(
    game: Game[Any],
    players: int | None = None,
    seed: int = 0,
    options: Mapping[str, object] | None = None,
    physics: bool = True,
    names: Sequence[str] | None = None,
    bots: Sequence[str | None] | None = None,
) -> Terms:
    if not isinstance(game, Game):
        raise BadInput(f"a match needs a game from load_game(), not {game!r}")
    if isinstance(names, str):
        raise BadInput(f"names has to be a list with a name for each player, not {names!r}")
    if players is None:
        players = max(game.min_players, len(names or ()))
    if not game.min_players <= _whole(players, "players") <= game.max_players:
        raise BadInput(f"{game.title} is for {player_range(game)}, not {players}")
    if abs(seed := _whole(seed, "the seed")) > LARGEST_SEED:
        raise BadInput("the seed has to fit in 64 bits")
    if game.needs_physics and not physics:
        raise BadInput(f"{game.title} has no rules-only mode, since physics is its referee")
    for what, given in (("names", names), ("bots", bots)):
        if given and len(given) != players:
            raise BadInput(f"{players} players need {players} {what}, not {len(given)}")
    typed = names or [""] * players
    seated = tuple(_name(name) or seat.name for name, seat in zip(typed, game.seats, strict=False))
    for first, second in itertools.combinations(seated if game.legacy else (), 2):
        if same_name(first, second):
            raise BadInput(f"{game.title} knows its players by name, and two are called {first!r}")
    chosen = read_options(game.options, options or {}, game.title)
    bots = tuple(bots or [None] * players)
    return Terms(game, seated, seed, chosen, bool(physics), bots, game.rules_version)


def as_arguments(terms: Terms) -> dict[str, Any]:
    """What `agree` takes, besides the game, to reach these terms again."""
    return {
        "seed": terms.seed,
        "options": msgspec.structs.asdict(terms.options),
        "physics": terms.physics,
        "names": list(terms.names),
        "bots": list(terms.bots),
    }


def inheritance(terms: Terms) -> dict[str, Any]:
    """The fields of the terms that come from a campaign or a challenge."""
    fields = ("legacy", "number", "chapter", "link", "preset")
    return {name: getattr(terms, name) for name in fields}


def portable(terms: Terms) -> Callable[[], Terms]:
    """Gives the same terms in another process. A game itself cannot be pickled."""
    return partial(_agree_again, source_of(terms.game), as_arguments(terms), inheritance(terms))


def _agree_again(source: str, arguments: dict[str, Any], inherited: dict[str, Any]) -> Terms:
    return replace(agree(load_game(source), **arguments), **inherited)


def same_name(a: str, b: str) -> bool:
    return (
        unicodedata.normalize("NFKC", a).casefold() == unicodedata.normalize("NFKC", b).casefold()
    )


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def player_range(game: Game[Any]) -> str:
    fewest, most = game.min_players, game.max_players
    return f"{most} players" if fewest == most else f"{fewest} to {most} players"


def particulars(game: Game[Any]) -> str:
    """As on a box: "2 players, 20-30 min, light"."""
    facts = [player_range(game)]
    if game.minutes:
        facts.append("\u2013".join(map(str, dict.fromkeys(game.minutes))) + " min")
    if game.weight:
        facts.append(game.weight)
    if game.legacy:
        facts.append("legacy")
    return ", ".join(facts)


def _whole(number: Any, what: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise BadInput(f"{what} has to be a whole number, not {number!r}") from None


def _name(typed: str) -> str:
    name = " ".join(str(typed).split())
    if len(name) > LONGEST_NAME:
        raise BadInput(f"a name may have {LONGEST_NAME} characters, and {name[:20]!r}... has more")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadInput(f"the name {name!r} holds a character that cannot be shown")
    return name
