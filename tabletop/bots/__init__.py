"""Computer players. They decide from a seat's view, and never see the match itself."""

from tabletop.bots.base import Bot, play_turn
from tabletop.bots.policies import Policy, PolicyBot
from tabletop.bots.simple import GreedyBot, RandomBot
from tabletop.bots.strong import StrongBot
from tabletop.common.errors import BadInput
from tabletop.match.public import match_of
from tabletop.match.referee import Referee

_PLAIN = {"random": RandomBot, "greedy": GreedyBot}
_EFFORTS = {"easy": 1 / 50, "medium": 1 / 8, "strong": 1}

BOTS = (*_PLAIN, *_EFFORTS)


def make_bot(name: str, seed: int = 0) -> Bot:
    """A bot by its name. "strong:500" searches with 500 simulations a move.

    "greedy+never attack" is held to a policy.

    >>> from tabletop import Match, load_game, make_bot
    >>> match = Match(load_game("stapel"), physics=False)
    >>> make_bot("greedy").choose(match) in match.legal_moves()
    True
    """
    plain, plus, policy = str(name).partition("+")
    if plus:
        return PolicyBot(seed, make_bot(plain, seed), Policy.read(policy))
    kind, colon, budget = (part.strip() for part in str(name).lower().partition(":"))
    if kind not in BOTS:
        raise BadInput(f"there is no bot {name!r}; the bots are {', '.join(BOTS)}")
    if not colon:
        return _PLAIN[kind](seed) if kind in _PLAIN else StrongBot(seed, effort=_EFFORTS[kind])
    if kind != "strong" or not budget.isdecimal() or len(budget) > 9 or not int(budget):
        raise BadInput(f"a budget is a number of simulations, as in strong:500, not {name!r}")
    return StrongBot(seed, int(budget))


def play_seated_bot(referee: Referee, seconds: float | None = None, seed: int | None = None) -> Bot:
    """One move by the bot in the seat to move, which is returned.

    It is seeded from the match and the move's number alone, so the window, `run` and `playtest`
    all play the same game from the same seed, wherever they take it up.
    """
    assert isinstance(referee.to_move, int)
    base = referee.terms.seed if seed is None else seed
    bot = make_bot(str(referee.terms.bots[referee.to_move]), base * 1_000_003 + referee.moves_made)
    play_turn(bot, match_of(referee), seconds)
    return bot
