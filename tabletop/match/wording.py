"""How a match stands, in words for its players."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tabletop.match.positions import freeze, thaw
from tabletop.match.referee import Referee
from tabletop.match.secrecy import keeps_secrets
from tabletop.rules import listed
from tabletop.rules.game import scores_in
from tabletop.rules.state import State
from tabletop.rules.steps import Ask
from tabletop.rules.telling import possessive, who

_GUESSES = 8


def status_line(referee: Referee) -> str:
    question = referee.question
    if isinstance(question, Ask):
        return f"{referee.terms.names[question.seat]} to move. {question.prompt(referee.state)}"
    return "Chance is to move." if question else f"{outcome(referee)}."


def preview(referee: Referee, move: str, viewer: int | None) -> str:
    """The move's label, with the scores that it would leave if the rules say that they change."""
    ask = referee.question
    if not isinstance(ask, Ask):
        return move
    known = referee.seen_by(viewer)
    label = ask.label(known, move)
    if referee.game.needs_physics or viewer != ask.seat:
        return label
    guesses = range(_GUESSES if keeps_secrets(referee.game) else 1)
    scores, *others = {_scores_after(referee, ask, known, move, Random(n)) for n in guesses}
    now = _points(referee, known)
    if others or scores == now:
        return label
    changed = [seat for seat, score in enumerate(now) if score != scores[seat]]
    shown = changed if len(scores) > 2 else range(len(scores))
    names = [referee.terms.names[seat] for seat in shown]
    return f"{label}  \u2192  {scores_line(names, [scores[seat] for seat in shown])}"


def _scores_after(
    referee: Referee, ask: Ask[Any], known: State, move: str, rng: Random
) -> tuple[int, ...]:
    """As the mover would see them, with a guess in place of each secret."""
    state = thaw(referee.game, freeze(known))
    state.imagine(rng)
    ask.play(state, move)
    state.hide_from(ask.seat)
    return _points(referee, state)


def _points(referee: Referee, state: State) -> tuple[int, ...]:
    return tuple(score.points for score in scores_in(referee.game, state))


def scores_line(names: Sequence[str], scores: Sequence[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def whose(name: str) -> str:
    return possessive(name)


def outcome_as_news(referee: Referee) -> str:
    """For the log, with its seats marked."""
    if own := _outcome_of_a_preset(referee):
        return f"{own}."
    winners = [who(seat) for seat in referee.winners()]
    if len(winners) < 2:
        return f"{winners[0]} won." if winners else "The game was lost."
    how = "won together" if referee.state.is_team_game else "shared the win"
    return f"{listed(winners)} {how}."


def _outcome_of_a_preset(referee: Referee) -> str:
    if referee.is_conceded:
        return ""
    if referee.terms.is_arranging and referee.game.arranging:
        return f"The {referee.game.arranging.name} is ready"
    return "" if referee.terms.par is None else "Par met" if referee.winners() else "Par missed"


def outcome(referee: Referee) -> str:
    if own := _outcome_of_a_preset(referee):
        return own
    winners = [referee.terms.names[seat] for seat in referee.winners()]
    if not winners:
        return "The game is lost"
    if len(winners) == 1:
        is_a_side = winners[0] == referee.game.seats[referee.winners()[0]].name
        return f"{winners[0]} {'win' if is_a_side and winners[0].endswith('s') else 'wins'}"
    together = listed(winners)
    return f"{together} win together" if referee.state.is_team_game else f"{together} share the win"
