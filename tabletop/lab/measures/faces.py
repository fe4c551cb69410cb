"""Which faces come up, what they add up to, and whether that depends on how the dice began."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.lab import figures
from tabletop.lab.figures import PERCENT, Figure, Findings, Gauge, Trial, Values, numbers, written
from tabletop.lab.measures.base import Measure, Subject, Zones
from tabletop.lab.measures.fairness import SIGNIFICANT, chance_of, fairness, p_is
from tabletop.lab.run import Run
from tabletop.lab.sides import COCKED, even_odds, lies_on_its_edge, side_up, sides_of
from tabletop.model import Component, Piece

MOST_DICE = 50

_SAME, _OPPOSITE, _OTHER = "the same", "the opposite", "another"
_MOST_TOTALS = 300


class FaceUp(Measure, frozen=True, kw_only=True):
    KEY: ClassVar[str] = "face"

    memory: bool = True
    """Whether to compare each face with the one that began on top."""

    def check(self, subject: Subject) -> None:
        if len(subject.pieces) > MOST_DICE:
            raise BadInput(f"the lab reads up to {MOST_DICE} faces, not {len(subject.pieces)}")
        for die in subject.pieces:
            if solid_of(die.component).is_ball:
                raise BadInput(f"{die.id} is a ball, and has no face to land on")

    def _keys(self, count: int) -> list[tuple[str, str]]:
        """Of each die's face, and of the one that it began with."""
        ends = [f" {n + 1}" for n in range(count)] if count > 1 else [""]
        return [(self.key + end, self.keyed("start") + end) for end in ends]

    def read(self, run: Run, zones: Zones) -> Trial:
        values, faults, dice = Values(), [], [run.piece(name) for name in self.piece]
        keys = self._keys(len(dice))
        for die, (key, start) in zip(dice, keys, strict=True):
            end = run.end(die.id)
            values[key] = COCKED if die.id in run.cocked else side_up(die.component, end)
            # On glass a drum rolls for minutes, and to leave it out would skew the odds.
            if run.is_moving(die.id) and not lies_on_its_edge(die.component, end):
                values[key] = None
            if run.is_moving(die.id):
                faults.append(run.still_moving(die.id))
            elif values[key] == COCKED:
                faults.append(f"{die.id} lands cocked")
            if self.memory:
                values[start] = side_up(die.component, run.released.get(die.id, die).pose, False)
        if _can_be_added(dice):
            worths = [_worths(d).get(str(values[k])) for d, (k, _) in zip(dice, keys, strict=True)]
            known = [worth for worth in worths if worth is not None]
            values[self.keyed("total")] = sum(known) if len(known) == len(dice) else None
        return Trial(values, "; ".join(faults[:3]))

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        words = ("bias", "p", "cocked", "same", "memory", "total")
        shares = (f"{self.key} shares {n}" for n in range(len(subject.pieces) + 1))
        gauge = Gauge("the odds", (*map(self.keyed, words), *shares))
        # To test every face of every die would only multiply the false alarms.
        gauges = {self._keys(len(subject.pieces))[0][0]: gauge}
        if _can_be_added(subject.pieces):
            gauges[self.keyed("total")] = gauge._replace(unit="", amount=0.1, share=0.02)
        return gauges

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        keys = self._keys(len(subject.pieces))
        alike: dict[object, list[tuple[Piece, str, str]]] = {}
        for die, (key, start) in zip(subject.pieces, keys, strict=True):
            alike.setdefault(tuple(even_odds(die.component).items()), []).append((die, key, start))
        parts = [self._odds(dice, trials, len(alike) > 1) for dice in alike.values()]
        if self.memory:
            parts += self._memory([die for dice in alike.values() for die in dice], trials)
        if _can_be_added(subject.pieces):
            parts.append(self._totals(subject.pieces, trials))
        tables = (part for part in parts if part.shares)
        keyed = {id(part): f"{self.key} shares {n}" for n, part in enumerate(tables)}
        return figures.joined(
            [structs.replace(part, shares_key=keyed.get(id(part), "")) for part in parts], "\n"
        )

    def _odds(
        self, dice: list[tuple[Piece, str, str]], trials: Sequence[Trial], is_one_of_many: bool
    ) -> Findings:
        first = dice[0][0]
        ends = [trial.values[key] for trial in trials for _, key, _ in dice]
        faces = [str(end) for end in ends if end not in (COCKED, None)]
        even = even_odds(first.component)
        answer, shares, gap, chance = fairness(
            faces, even, "rolls" if dice[1:] else "throws", "face"
        )
        if len(ends) == len(faces) == 1:
            answer = f"One throw, which ends with {faces[0]} up, says nothing of the odds."
        if unstopped := ends.count(None):
            answer += f" {unstopped:,} are still moving at the end, and are not counted."
        found = {
            "bias": Figure("Largest gap from even odds", gap, PERCENT),
            "p": Figure("p, for a fair die", chance),
            "cocked": figures.rate("Cocked", [end == COCKED for end in ends]),
        }
        which = f" ({first.id})" if is_one_of_many else ""
        is_first = dice[0][1] in (self.key, f"{self.key} 1")
        found = {
            self.keyed(key if is_first else key + which): structs.replace(
                figure, label=self.labelled(figure.label) + which
            )
            for key, figure in found.items()
        }
        answer = f"{first.id}: {answer}" if is_one_of_many else answer
        return Findings(answer, found, self.labelled("Face up") + which, shares, even)

    def _memory(
        self, dice: list[tuple[Piece, str, str]], trials: Sequence[Trial]
    ) -> Iterator[Findings]:
        """Held against what the dice's own odds would give, so that bias is not taken for it."""
        seen: list[str] = []
        due: dict[str, float] = defaultdict(float)
        are_starts_alike = True
        for die, key, start in dice:
            ends = ((str(t.values[start]), t.values[key]) for t in trials)
            pairs = [(began, str(end)) for began, end in ends if end not in (COCKED, None)]
            starts, own = Counter(began for began, _ in pairs), Counter(end for _, end in pairs)
            odds = {face: count / len(pairs) for face, count in own.items()}
            odds = odds if len(starts) > 1 else even_odds(die.component)
            are_starts_alike &= len(starts) < 2
            seen += (_kinship(die.component, *pair) for pair in pairs)
            for began, count in starts.items():
                for face, share in odds.items():
                    due[_kinship(die.component, began, face)] += count * share
        if len(seen) < 2:
            return
        odds = {kin: count / len(seen) for kin, count in due.items()}
        shares, chance = figures.rates(seen, (_SAME, _OPPOSITE)), chance_of(seen, odds)
        kin = max(shares, key=lambda k: abs((shares[k].value or 0) - odds.get(k, 0)))
        is_remembered = chance is not None and chance < SIGNIFICANT
        face = "the face that began on top" if kin == _SAME else "the face that began underneath"
        told = (
            f"{face} ends on top {shares[kin]} of the time, against "
            f"{written(odds.get(kin, 0), PERCENT)} by chance."
        )
        if chance is None:
            answer = "There are too few to tell whether the outcome remembers the start."
        elif is_remembered:
            answer = f"The outcome remembers the start (p {p_is(chance)}): {told}"
            if are_starts_alike:
                answer += ' A biased die would look the same; start = "any face" tells them apart.'
        else:
            answer = f"No memory of the start shows (p {p_is(chance)}): {told}"
        same = structs.replace(shares[_SAME], label=self.labelled("Ends as it began"))
        remembers = Figure(self.labelled("p, for no memory of the start"), chance)
        yield Findings(answer, {self.keyed("same"): same, self.keyed("memory"): remembers})

    def _totals(self, dice: Sequence[Piece], trials: Sequence[Trial]) -> Findings:
        totals = numbers(trials, self.keyed("total"))
        mean = figures.mean(self.labelled("Mean total"), totals, "", -math.inf)
        odds = {0: 1.0}
        for die in dice:
            worths, further = _worths(die), defaultdict[int, float](float)
            for face, share in even_odds(die.component).items():
                for total, before in odds.items():
                    further[total + worths[face]] += before * share
            if len(odds := further) > _MOST_TOTALS:
                return Findings(f"The total averages {mean}.", {self.keyed("total"): mean})
        fair = sum(total * share for total, share in odds.items())
        expected = {str(total): odds[total] for total in sorted(odds)}
        return Findings(
            f"The total averages {mean}, against {fair:.4g} for fair dice.",
            {self.keyed("total"): mean},
            self.labelled("Total"),
            figures.rates([str(round(total)) for total in totals], expected),
            expected,
        )


def _can_be_added(dice: Sequence[Piece]) -> bool:
    return len(dice) > 1 and all(die.component.faces for die in dice)


def _worths(die: Piece) -> dict[str, int]:
    return {face.label or str(face.value): face.value for face in die.component.faces}


@lru_cache(maxsize=4096)
def _kinship(component: Component, began: str, ended: str) -> str:
    if began == ended:
        return _SAME
    normals = dict(sides_of(component))
    a, b = normals.get(began), normals.get(ended)
    if not a or not b:  # a coin's edge
        return _OTHER
    cosine = sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)
    return _OPPOSITE if cosine < -0.99 else _OTHER
