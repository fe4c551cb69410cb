"""Which games a playtest plays."""

import dataclasses
import itertools
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from tabletop.bots import play_seated_bot
from tabletop.bots.policies import PolicyBot, Rule
from tabletop.common.errors import BadInput, CheckFailed
from tabletop.match import catalog
from tabletop.match.campaigning import bequest
from tabletop.match.referee import Referee
from tabletop.match.terms import Terms, agree, as_arguments
from tabletop.playtest.census import Choices, count_gifts, verbs_by_seat
from tabletop.playtest.records import Record, record_of
from tabletop.rules.options import Options
from tabletop.rules.steps import Ask

MOST_VARIANTS = 24
LONGEST_GAME = 100_000
FRESH = 1_000_000
"""Where the seeds for confirming begin, beyond any that a search uses."""
MOST_COUNTED = 1000
"""The games of a variant whose every choice is counted, which takes much memory."""


@dataclass(frozen=True)
class Fixture:
    """A game or a campaign to play, as plain data that can go to another process or machine."""

    source: str
    arguments: dict[str, Any]
    length: int = 1
    """The number of games, each on the next seed, unless the campaign ends sooner."""
    takes_census: bool = False
    given_up_after: int | None = None
    """Moves, after which a game is recorded as unfinished. Only its result is then of interest."""

    def play(self) -> list[Record]:
        first, records, legacy = agree(catalog.load_game(self.source), **self.arguments), [], None
        for earlier in range(self.length):
            terms = dataclasses.replace(
                first, seed=first.seed + earlier, legacy=legacy, number=earlier + 1
            )
            if terms.conclusion():
                break
            opens_with = self._command(first, earlier)
            try:
                with catalog.blaming():
                    referee, record = self._play_out(terms, opens_with)
            except (BadInput, CheckFailed) as error:
                raise type(error)(f"{error}\nTo watch it: {opens_with}") from None
            records.append(record)
            if not record.is_finished:
                break
            legacy = bequest(referee)
        return records

    def _play_out(self, terms: Terms, opens_with: str) -> tuple[Referee, Record]:
        referee = Referee.start(terms)
        census = [Choices() for _ in terms.names] if self.takes_census else []
        met: set[Rule] = set()
        has_differed = False
        while isinstance(ask := referee.question, Ask):
            if self.given_up_after and referee.now > self.given_up_after:
                break
            if referee.now > LONGEST_GAME:
                raise CheckFailed(f"The game has not ended after {LONGEST_GAME:,} moves.")
            before, moves = referee.now, referee.legal_moves()
            if isinstance(bot := play_seated_bot(referee), PolicyBot):
                met |= bot.met
                has_differed |= bot.has_differed
            if census and len(moves) > 1:
                census[ask.seat].count(referee, ask, list(moves), before)
        if census:
            count_gifts(referee, census)
        record = record_of(referee, opens_with, follows_lead=not self.given_up_after)
        extras: dict[str, Any] = {
            "census": census,
            "rules_met": frozenset(met),
            "has_differed": has_differed,
        }
        if census or self.given_up_after:
            extras["verbs"] = verbs_by_seat(referee)
        return referee, structs.replace(record, **extras)

    def _command(self, first: Terms, earlier: int) -> str:
        """That opens a game in the window, after replaying the campaign's earlier ones."""
        words = [self.source, "--players", str(first.players)]
        words += ["--bots", ",".join(map(str, first.bots))]
        for setting in changed_options(first.options):
            words += ["--option", setting]
        words += [] if first.physics else ["--rules-only"]
        words += ["--campaign", f"replay-{first.seed}-{earlier + 1}.campaign"] if earlier else []
        verbs = enumerate(["run"] * earlier + ["play"], start=first.seed)
        return " && ".join(
            shlex.join(["tabletop", verb, words[0], "--seed", str(seed), *words[1:]])
            for seed, verb in verbs
        )


@dataclass(frozen=True)
class Variant:
    """A revision of the game with one value for each option. Its terms hold the first seed."""

    label: str
    terms: Terms

    def has_rivals(self) -> bool:
        state, _ = self.terms.game.start(self.terms.setup())
        return self.terms.players > 1 and not state.is_team_game

    def fixtures(self, games: int, rotate: bool, length: int) -> Iterator[Fixture]:
        for number in range(games):
            bots = _rotated(self.terms.bots, number if rotate else 0)
            fixture = self.fixture(number * length, bots, length)
            yield dataclasses.replace(fixture, takes_census=number * length < MOST_COUNTED)

    def gap_fixtures(self, games: int) -> Iterator[Fixture]:
        """One strong seat among random ones; or where nobody has a rival, all of each in turn."""
        terms = self.terms
        has_rivals = self.has_rivals()
        for number in range(games):
            if not has_rivals:
                yield self.fixture(number // 2, [("strong", "random")[number % 2]] * terms.players)
            else:
                seats = ["strong"] + ["random"] * (terms.players - 1)
                yield self.fixture(number, _rotated(seats, number))

    def fixture(self, number: int, bots: Sequence[str | None], length: int = 1) -> Fixture:
        terms = dataclasses.replace(self.terms, seed=self.terms.seed + number, bots=tuple(bots))
        return Fixture(catalog.source_of(terms.game), as_arguments(terms), length)


def _rotated(seats: Sequence[str | None], steps: int) -> list[str | None]:
    return [seats[(seat - steps) % len(seats)] for seat in range(len(seats))]


def changed_options(options: Options) -> list[str]:
    usual = type(options)()
    values = ((name, getattr(options, name)) for name in options.__struct_fields__)
    return [f"{name}={value}" for name, value in values if value != getattr(usual, name)]


def variants(revisions: Sequence[Terms], choices: Mapping[str, Sequence[str]]) -> list[Variant]:
    """Every combination of the options' values, in each revision."""
    combinations = (
        (r, values) for r in revisions for values in itertools.product(*choices.values())
    )
    chosen = list(itertools.islice(combinations, MOST_VARIANTS + 1))
    if len(chosen) > MOST_VARIANTS:
        raise BadInput(f"a playtest compares at most {MOST_VARIANTS} variants")
    made = []
    for terms, values in chosen:
        options = dict(zip(choices, values, strict=True))
        words = [f"{name}={value}" for name, value in options.items() if len(choices[name]) > 1]
        if len(revisions) > 1:
            words.insert(0, f"{terms.game.folder.name} (rules {terms.rules_version})")
        varied = dataclasses.replace(terms, options=agree(terms.game, options=options).options)
        made.append(Variant(", ".join(words), varied))
    return made
