"""Checks of a game's challenges, and of arranging its set-up."""

from tabletop.conformance.subject import GameUnderTest, require
from tabletop.match.challenges import challenges_of, to_arrange
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.rules.steps import Ask


def can_be_started(subject: GameUnderTest) -> None:
    """By the rules alone, which is quick. `testing.solves` plays a solution through."""
    game = subject.game
    for challenge in challenges_of(game):
        _, steps = game.start(challenge.terms.setup())
        require(steps, f"{challenge.path.name} is over as soon as it starts.")
    if game.arranging:
        referee = Referee.start(to_arrange(agree(game, physics=game.needs_physics)))
        is_asked = isinstance(referee.question, Ask) and referee.to_move == 0
        require(is_asked, "Arranging.start has to ask seat 0 first.")
