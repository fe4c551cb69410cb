"""What every game has to do, so that the window, bots, saves and figures can rely on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tabletop.common.errors import TabletopError
from tabletop.conformance import (
    challenges,
    moves,
    playing,
    scoring,
    secrets,
    showing,
    teaching,
    telling,
)
from tabletop.conformance.subject import GameUnderTest
from tabletop.learning.guides import guide_file
from tabletop.match.catalog import fault_of
from tabletop.match.challenges import files_of
from tabletop.match.public import Match
from tabletop.match.secrecy import keeps_secrets
from tabletop.rulebook.aids import aid_file
from tabletop.rules.game import Game, kinds_of

Check = Callable[[GameUnderTest], None]

CHECKS: dict[Check, str] = {
    playing.ends: "Random games end, at every number of players",
    playing.stands: "Every move stands under physics",
    playing.replays: "It goes alike without physics",
    playing.resumes: "It carries on alike from a save",
    playing.retraces: "Undo and redo retrace it",
    playing.refuses: "An illegal move is explained, and changes nothing",
    moves.lists_what_is_allowed: "The legal moves are those with no objection",
    moves.tells_others: "Others are told of every move, and of no secret",
    playing.suits_bots: "Bots choose legal moves, and repeat themselves",
    playing.lasts: "A second game starts from what the first left",
    secrets.samples: "What is hidden from a seat can be imagined again",
    secrets.leaks_nothing: "A secret draw leaves no trace for other seats",
    telling.is_in_words: "The log is sentences, with no notation",
    telling.keeps_secrets: "The log tells no secret",
    scoring.has_a_goal: "It says how to win",
    scoring.adds_up: "The score's parts add up, and the best score wins",
    showing.speaks: "It has words for every question, move and piece",
    showing.is_in_reach: "Every legal move has a gesture or a button",
    showing.prints: "Its colours, icons and pictures can be printed",
    showing.keeps_its_box: "Its box is the same at the end",
    showing.has_rules: "It has rules, true figures and seats that differ",
    teaching.guide_holds: "Its guided game follows the rules",
    teaching.aid_fits: "Its player aid fits on one screen",
    challenges.can_be_started: "Its challenges and its arranging can be started",
}
_NEEDED_BY_THE_REST = (playing.ends, playing.stands)


@dataclass(frozen=True)
class Verdict:
    claim: str
    fault: str = ""
    match: Match | None = None
    """As it stood at the fault."""
    then: str | None = None
    """The move that was being tried there."""


def checks_for(game: Game[Any]) -> list[Check]:
    """Without those of things that the game does not have."""
    applies: dict[Check, bool] = {
        playing.ends: not game.needs_physics,
        playing.replays: not game.needs_physics,
        teaching.guide_holds: guide_file(game) is not None,
        teaching.aid_fits: aid_file(game) is not None,
        challenges.can_be_started: bool(files_of(game) or game.arranging),
        playing.lasts: game.legacy is not None,
        moves.lists_what_is_allowed: bool(kinds_of(game)),
        moves.tells_others: bool(kinds_of(game)),
        telling.keeps_secrets: keeps_secrets(game),
        secrets.samples: keeps_secrets(game),
        secrets.leaks_nothing: keeps_secrets(game),
    }
    return [check for check in CHECKS if applies.get(check, True)]


def examine(subject: GameUnderTest) -> Iterator[Verdict]:
    for check in checks_for(subject.game):
        claim = CHECKS[check]
        subject.look_at(None)
        try:
            check(subject)
        except Exception as error:
            words = str(error) if isinstance(error, TabletopError) else repr(error)
            yield Verdict(claim, fault_of(error) or words, subject.match, subject.move)
            if check in _NEEDED_BY_THE_REST:
                return
        else:
            yield Verdict(claim)
