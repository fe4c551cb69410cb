"""Checks of what teaches a game."""

from typing import Any

from tabletop.conformance.subject import GameUnderTest
from tabletop.learning import guides
from tabletop.learning.rehearsal import rehearse
from tabletop.rulebook import aids
from tabletop.rules.game import Game


def guide_holds(subject: GameUnderTest) -> None:
    rehearse(guides.read_guide(subject.game))


def aid_fits(subject: GameUnderTest) -> None:
    aids.read_aid(subject.game)


def wanted_from(game: Game[Any]) -> list[str]:
    """What the game runs without, but a newcomer would miss."""
    supplied = {
        f"Write {guides.FILE}, a guided first game.": guides.guide_file(game),
        f"Write {aids.FILE}, a player aid.": aids.aid_file(game),
        "Give Game its minutes and weight, for the shelf.": game.minutes and game.weight,
    }
    return [advice for advice, is_there in supplied.items() if not is_there]
