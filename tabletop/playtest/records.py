"""What a report needs to know about one game."""

import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from tabletop.bots.policies import Rule
from tabletop.match.notes import notes_on
from tabletop.match.positions import thaw
from tabletop.match.referee import Referee
from tabletop.playtest.census import Choices

STAGES = 20
"""The equal parts of a game, by its players' moves, at which the leader is noted."""


class Note(Struct, frozen=True):
    number: int
    move: str
    text: str


class Record(Struct, frozen=True, kw_only=True):
    seed: int
    names: list[str]
    bots: list[str | None]
    rules_version: int
    is_team_game: bool
    is_finished: bool
    scores: list[int]
    winners: list[int]
    moves: int
    """Chance's included, as in `Match.history`."""
    ending: str
    lead_changes: int
    kinds_used: frozenset[str]
    seconds: float
    """The time taken in the window."""
    notes: list[Note]
    number: int
    """In its campaign."""
    tallies: dict[str, float]
    opens_with: str
    """The command that opens this game in the window."""
    leaders: tuple[int | None, ...]
    """The sole leader at the start and at the end of each stage."""
    turns: tuple[int, ...]
    """The turns that each seat had begun by then, on average."""
    seats_moved: int
    digest: int
    """Of its moves, to tell whether two bots played the same game."""
    census: Sequence[Choices] = ()
    """By seat, if one was taken."""
    verbs: Sequence[Counter[str]] = ()
    """How often each seat's moves began with each word, forced or not. Only probing needs it."""
    rules_met: frozenset[Rule] = frozenset()
    has_differed: bool = False
    """Whether a policy changed any move."""

    def result(self, seat: int) -> float:
        """Its share of the win, which a team does not split."""
        return float(bool(self.winners)) if self.is_team_game else self.share(seat)

    def share(self, seat: int) -> float:
        return 1 / len(self.winners) if seat in self.winners else 0.0


def record_of(referee: Referee, opens_with: str, follows_lead: bool = True) -> Record:
    """Following the lead scores every position, which can be a tenth of a game's cost."""
    terms, played = referee.terms, referee.played()
    leaders = [
        _leader(thaw(referee.game, position.state).scores()) if follows_lead else None
        for position in referee.positions[:1] + played
    ]
    ends = [n for n, position in enumerate(played) if isinstance(position.by, int)] + [len(played)]
    movers = [played[n].by for n in ends[:-1]]
    turns = [0, *accumulate(int(a != b) for a, b in pairwise([None, *movers]))]
    if len(set(movers)) == 1:
        turns = list(range(len(ends)))
    stages = [len(movers) * stage // STAGES for stage in range(STAGES + 1)]
    is_finished = referee.to_move is None
    return Record(
        seed=terms.seed,
        names=list(terms.names),
        bots=list(terms.bots),
        rules_version=terms.rules_version,
        is_team_game=referee.state.is_team_game,
        is_finished=is_finished,
        scores=list(referee.state.scores()),
        winners=referee.winners(),
        moves=len(played),
        ending=referee.ending() if is_finished else "unfinished",
        lead_changes=sum(a != b for a, b in pairwise(s for s in leaders[1:] if s is not None)),
        leaders=tuple(leaders[ends[stage]] for stage in stages),
        turns=tuple(-(-turns[stage] // terms.players) for stage in stages),
        digest=zlib.crc32("\n".join(p.move for p in played).encode(errors="replace")),
        seats_moved=len(set(movers)),
        kinds_used=frozenset(p.move.split()[0] for p in played if isinstance(p.by, int)),
        seconds=sum(position.seconds for position in played),
        notes=[
            Note(number, position.move, text)
            for number, position in enumerate(referee.positions[: referee.now + 1])
            if position.note
            for text in notes_on(position).values()
        ],
        number=terms.number,
        tallies=referee.state.tallies() if is_finished and not referee.is_conceded else {},
        opens_with=opens_with,
    )


def _leader(scores: Sequence[int]) -> int | None:
    return scores.index(top) if scores.count(top := max(scores)) == 1 else None
