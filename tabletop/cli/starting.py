"""What every command that starts a game takes: a game or a save, its terms, and a move file."""

import dataclasses
import functools
import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from tabletop.bots import make_bot
from tabletop.cli.model_flags import is_model
from tabletop.common.errors import BadInput
from tabletop.inputs.textfiles import read_stream, read_text
from tabletop.match import campaign_link, campaigning, catalog, challenges, notation, saving
from tabletop.match.referee import Referee
from tabletop.match.scripts import LARGEST_MOVE_FILE, play_script
from tabletop.match.terms import Link, Terms, agree
from tabletop.store.campaigns import Campaign

Source = Annotated[
    str, typer.Argument(metavar="GAME|SAVE", help="A game's id or folder, or a saved game.")
]
Players = Annotated[int | None, typer.Option(metavar="N", help="[default: the fewest]")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seeds the draws and the bots.")]
Names = Annotated[str | None, typer.Option(metavar="A,B", help="The players' names, by seat.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="See 'tabletop games'. May be repeated."),
]
GameFolder = Annotated[
    Path | None,
    typer.Option(
        "--game",
        metavar="FOLDER",
        help="The folder of a saved game that does not ship with Tabletop.",
        callback=lambda folder: folder and catalog.load_game(folder) and folder,
    ),
]
CampaignFile = Annotated[
    Path | None,
    typer.Option(
        "--campaign",
        metavar="FILE",
        help="Play a legacy game's next game in this campaign. "
        "With a save: where its campaign is now, or a new file for a branch.",
    ),
]
ChallengeName = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE", help="A set-up's file, or a challenge: see 'tabletop challenges'."
    ),
]
RulesOnly = Annotated[bool, typer.Option("--rules-only", help="Leave physics out.")]
Moves = Annotated[
    str | None,
    typer.Option(metavar="FILE|-", help="Moves to play first: one a line, or comma-separated."),
]

_ADVICE = {
    Link.AWAY: " Keep it with --save, or say where the campaign is with --campaign FILE.",
    Link.APART: " To make a branch of it, name a new file with --campaign.",
}


@dataclass(frozen=True)
class Start:
    source: str
    players: Players = None
    seed: Seed = None
    names: Names = None
    settings: Settings = None
    campaign: CampaignFile = None
    challenge: ChallengeName = None
    game: GameFolder = None
    is_to_play: bool = False
    """Rather than to look at, which a campaign allows even after its end."""

    @property
    def is_save(self) -> bool:
        if catalog.names_a_game(self.source) or os.path.isdir(self.source):
            return False
        return os.path.exists(self.source) or bool(set(self.source) & set("./\\"))

    @property
    def is_layout(self) -> bool:
        """Or a prototype's folder, a bare sheet or a bare model."""
        if catalog.names_a_game(self.source):
            return False
        if self.source.strip().lower().endswith(".toml"):
            return not os.path.isdir(self.source)
        from tabletop.prototypes import is_prototype  # which a game has no need to load

        return is_model(self.source) or is_prototype(self.source)

    def or_set_up(self) -> "Start":
        """A set-up's file may stand in place of its game."""
        path = Path(self.source)
        if self.challenge or catalog.names_a_game(self.source) or not challenges.is_challenge(path):
            return self
        game = challenges.read_challenge(path).terms.game
        return dataclasses.replace(self, source=catalog.source_of(game), challenge=self.source)

    def terms(self, physics: bool = True) -> Terms:
        self._check_for_rules()
        game = catalog.load_game(self.source)
        names = split_list(self.names) if self.names else None
        terms = agree(
            game, self.players, self.seed or 0, read_settings(self.settings), physics, names
        )
        if self.challenge is not None:
            terms = self._challenged(terms, challenges.find_challenge(game, self.challenge).terms)
        if self.campaign is None:
            return terms
        if game.legacy is None:
            raise BadInput(f"--campaign is for legacy games, and {game.title} is not one")
        take_up = campaigning.join if self.is_to_play else campaigning.inherit
        return take_up(Campaign.open(self.campaign), terms)

    def referee(self, physics: bool = True, bots: str | None = None) -> Referee:
        """A new game waits at its first draw, in case a move file names it."""
        self._check_for_rules()
        if not self.is_save:
            return Referee.start(with_bots(self.terms(physics), bots), manual_chance=True)
        referee = saving.read(Path(self.source))
        fixed = {
            "--players": self.players,
            "--option": self.settings,
            "--challenge": self.challenge,
            "--campaign": None if referee.terms.chapter else self.campaign,
            "--names": self.names if referee.game.legacy else None,
        }
        for flag, given in fixed.items():
            if given not in (None, []):
                raise BadInput(f"{self.source}: {flag} cannot change a game that has started")
        if warning := self._reconnect(referee):
            print(warning, file=sys.stderr)
        old = referee.terms
        names = split_list(self.names) if self.names else old.names
        checked = agree(old.game, old.players, physics=physics and old.physics, names=names)
        referee.amend(names=checked.names, physics=checked.physics)
        return referee

    def _challenged(self, asked: Terms, fixed: Terms) -> Terms:
        """A par holds for one task, but the flags may vary a set-up that has none."""
        changes = {
            "--players": asked.players > 1,
            "--seed": self.seed is not None,
            "--option": bool(self.settings),
            "--campaign": self.campaign is not None,
        }
        for flag in (flag for flag, is_given in changes.items() if is_given):
            if fixed.par is not None:
                raise BadInput(f"{self.challenge}: {flag} cannot change a challenge")
        given = challenges.chosen_options(fixed) | read_settings(self.settings)
        options = agree(asked.game, options=given).options
        seed = fixed.seed if self.seed is None else self.seed
        return dataclasses.replace(asked, seed=seed, options=options, preset=fixed.preset)

    def _check_for_rules(self) -> None:
        if self.is_layout:
            kind = "a layout" if self.source.lower().endswith(".toml") else "a prototype"
            kind = "a model" if is_model(self.source) else kind
            raise BadInput(f"{self.source}: {kind} has no rules; open it with 'tabletop sandbox'")

    def _reconnect(self, referee: Referee) -> str:
        warning = campaign_link.reconnect(referee, Path(self.source))
        if not self.is_to_play:
            return ""
        if self.campaign and os.path.lexists(self.campaign):
            return campaign_link.move_to(referee, Campaign(self.campaign))
        if self.campaign and referee.terms.link is Link.AWAY:
            raise BadInput(f"{self.campaign}: there is no such campaign")
        if self.campaign:
            campaign_link.branch(referee, self.campaign)
            return f"This game goes on in a new branch, {self.campaign}."
        return warning and warning + _ADVICE.get(referee.terms.link, "")


def starts_a_game(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the flags that lie between a Start's first and last fields."""
    flags = list(inspect.signature(Start).parameters.values())[1:-1]
    own = list(inspect.signature(command).parameters.values())[1:]

    @functools.wraps(command)
    def with_flags(**given: Any) -> None:
        chosen = {flag.name: given.pop(flag.name) for flag in flags}
        command(Start(given["source"] or "", **chosen), **given)

    with_flags.__signature__ = inspect.Signature(own + flags)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {each.name: each.annotation for each in own + flags}
    return with_flags


def read_settings(settings: list[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"--option takes KEY=VALUE, not {setting!r}")
        options[key.strip()] = value
    return options


def split_list(text: str) -> list[str]:
    return [item.strip() for item in text.replace(";", ",").split(",")]


def with_bots(terms: Terms, bots: str | None, allow_humans: bool = False) -> Terms:
    if bots is None:
        return terms
    names, seats = split_list(bots.lower()), terms.players
    if len(names) not in (1, seats):
        raise BadInput(f"--bots takes one name for all seats, or {seats}; not {len(names)}")
    seated = tuple(None if allow_humans and name == "human" else name for name in names)
    for name in seated:
        if name is not None:
            make_bot(name)
    return dataclasses.replace(terms, bots=seated * (seats // len(names)))


def play_move_file(referee: Referee, file: str | None) -> None:
    if file == "-":
        text = read_stream(sys.stdin.buffer, "standard input", LARGEST_MOVE_FILE)
    else:
        text = read_text(Path(file), LARGEST_MOVE_FILE) if file is not None else ""
    name = "standard input" if file == "-" else file
    play_script(referee, ((f"{name}:{line}", move) for line, move in notation.read_moves(text)))
