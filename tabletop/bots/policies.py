"""Bots that are held to a policy, such as "never attack + always buy hover"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tabletop.bots import distances, kinds
from tabletop.bots.base import Bot
from tabletop.bots.simple import rate_moves
from tabletop.common.errors import BadInput
from tabletop.match.public import View, trial_of
from tabletop.match.view_history import has_kept_the_turn, moves_by_seat, narrowed, returns_to_here
from tabletop.rules.steps import Ask

OPEN, ALWAYS, FLEE, CHASE, NEVER = HOWS = ("open", "always", "flee", "chase", "never")
"""In the order in which they narrow the choice."""

_BETWEEN_RULES = re.compile(rf"\s\+\s|\+\s*(?=(?:{'|'.join(HOWS)})\b)|[,;]")
_LONGEST_TURN = 60  # moves, after which the plain bot finishes it
_MOST_RETURNS = 8  # to one position, after which an obsession gives way


class Rule(NamedTuple):
    how: str
    kind: str

    def __str__(self) -> str:
        return f"{self.how} {'by ' * (self.how in (FLEE, CHASE))}{self.kind}"


class Policy(tuple[Rule, ...]):
    """Its rules are in a fixed order, so that it has one spelling."""

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> "Policy":
        return cls(sorted(set(rules), key=lambda rule: (HOWS.index(rule.how), rule.kind)))

    @staticmethod
    @lru_cache(maxsize=256)
    def read(text: str) -> "Policy":
        rules = []
        for part in _BETWEEN_RULES.split(text.lower()):
            how, *kind = kinds.words_in(part) or ("",)
            kind = kind[1:] if how in (FLEE, CHASE) and kind[:1] == ["by"] else kind
            if how not in HOWS or not kind:
                raise BadInput(
                    "a policy is never, always, open, flee by or chase by, and then a kind of "
                    f"move, as in 'never attack + always buy hover'; not {part.strip()!r}"
                )
            rules.append(Rule(how, " ".join(kind)))
        return Policy.of(rules)

    def __str__(self) -> str:
        return " + ".join(map(str, self))


class PolicyBot(Bot):
    """Plays the plain bot's move if the policy allows, or else its choice of those allowed."""

    def __init__(self, seed: int, plain: Bot, policy: Policy) -> None:
        super().__init__(seed)
        self._plain, self._policy = plain, policy
        self.met: set[Rule] = set()
        """The rules whose kind has been on offer."""
        self.has_differed = False
        """Whether it has passed over the plain bot's move."""

    def _decide(self, view: View, deadline: float) -> str:
        wish = self._plain._decide(view, deadline)
        if has_kept_the_turn(view, _LONGEST_TURN):
            return wish
        allowed = self._without_circling(view, self._allowed(view), wish)
        if wish in allowed:
            return wish
        self.has_differed = True
        if len(allowed) == 1:
            return allowed[0]
        try:
            return self._plain._decide(narrowed(view, allowed), deadline)
        except (LookupError, ValueError, StopIteration):  # the game's rating needs the whole list
            worths = dict(zip(view.legal_moves(), rate_moves(view, self._rng), strict=True))
            return max(allowed, key=worths.__getitem__)

    def _allowed(self, view: View) -> list[str]:
        """A rule that would leave no move is passed over."""
        trial = trial_of(view)
        allowed = legal = view.legal_moves()
        ask = trial.steps[0]
        assert isinstance(ask, Ask)
        for rule in self._policy:
            if on_offer := kinds.moves_of_kind(rule.kind, trial.game, trial.state, ask, legal):
                self.met.add(rule)
            if not (matching := [*filter(set(allowed).__contains__, on_offer)]):
                continue
            if rule.how == NEVER:
                allowed = _without(allowed, matching)
            elif rule.how in (FLEE, CHASE):
                steps = distances.best_steps(view, matching, away=rule.how == FLEE)
                allowed = allowed if steps is None else steps or _without(allowed, matching)
            elif rule.how == ALWAYS or not _has_opened(view, matching[0]):
                allowed = matching
        return allowed

    def _without_circling(self, view: View, allowed: list[str], wish: str) -> list[str]:
        """Where the policy has led back to this position, it tries another move from here.

        It changes what undid an obsession before it gives the obsession up.
        """
        obsessions = [rule for rule in self._policy if rule.how == ALWAYS]
        if not obsessions and wish in allowed:
            return allowed
        tried, since = returns_to_here(view)
        if not tried:
            return allowed
        named = trial_of(view).game.named_kinds
        obsessed = [any(r.kind in named or _is_a(move, r) for r in obsessions) for move in since]
        if wish in allowed and not any(obsessed):
            return allowed  # the plain bot would have come back too
        if untried := [move for move in allowed if move not in tried]:
            return untried
        if len(tried) < _MOST_RETURNS and any(obsessed) and not all(obsessed):
            return allowed
        return _without(view.legal_moves(), tried)


def _without(moves: list[str], unwanted: Iterable[str]) -> list[str]:
    barred = set(unwanted)
    return [move for move in moves if move not in barred] or moves


def _is_a(move: str, rule: Rule) -> bool:
    return kinds.is_of_kind(*(kinds.wording_of_text(text).words for text in (move, rule.kind)))


def _has_opened(view: View, opening: str) -> bool:
    verb = kinds.wording_of_text(opening).words[0]
    own = (move for seat, move in moves_by_seat(view) if seat == view.seat)
    return any(kinds.wording_of_text(move).words[0] == verb for move in own)
