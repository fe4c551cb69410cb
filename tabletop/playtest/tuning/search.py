"""Asks Optuna for settings, plays them, and plays the best few again."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import msgspec
import optuna

from tabletop.common.errors import BadInput
from tabletop.match import catalog
from tabletop.playtest.plan import FRESH, Fixture, Variant
from tabletop.playtest.running import Runner, empty_group
from tabletop.playtest.summary import GameGroup
from tabletop.playtest.tuning import space as spaces
from tabletop.playtest.tuning.results import Trial, Tuning, settings
from tabletop.playtest.tuning.targets import Target
from tabletop.rules.options import Value, read_options

_AT_ONCE = 4  # settings. It is fixed, so that the search is the same on any number of workers.
_FEWEST_GAMES = 8
_EXPLORING = 0.45  # of the budget
_SEMI_FINALISTS, _FINALISTS = 6, 3
_PER_CHANGE = 0.05  # of a miss, so that an option is changed only where that helps
_MOST_REPEATS = 60  # settings in a row that are not new, after which there are taken to be no more
_MOST_SETTINGS = 500


@dataclass
class Tuner:
    runner: Runner
    base: Variant
    targets: Sequence[Target]
    games: int
    """For confirming. A setting is first tried on a third as many."""
    rotate: bool
    length: int

    def tune(
        self, typed: Mapping[str, Sequence[str]], budget: int
    ) -> tuple[Tuning | None, list[Variant]]:
        """Also the variants before and after, on seeds that the search has not used."""
        space, fixed = spaces.space_of(self.base.terms.game, typed)
        options = read_options(self.base.terms.game.options, fixed, self.base.terms.game.title)
        self.base = Variant("before", replace(self.base.terms, options=options))
        self._groups: dict[tuple[str, ...], GameGroup] = {}
        self._trials: dict[tuple[str, ...], Trial] = {}
        self._refused: dict[tuple[str, ...], str] = {}
        end, first = self.runner.done + budget, max(_FEWEST_GAMES, self.games // 3)
        most = min(_MOST_SETTINGS, max(2, round(budget * _EXPLORING) // first))
        self._explore(space, most, first)
        if not self._trials:
            if self.runner.was_interrupted:
                return None, []
            raise BadInput(
                f"the game refused every setting, as {next(iter(self._refused.values()))}"
            )
        self._play_on(_SEMI_FINALISTS, (end - self.runner.done) // 4)
        self._polish(space, (end - self.runner.done) * 3 // 4)
        self._play_on(_FINALISTS, end - self.runner.done)
        trials = self._ranked()
        tuned = self._variant(trials[0].options, ", ".join(settings(trials[0].options)))
        fresh = [
            Variant(v.label, replace(v.terms, seed=v.terms.seed + FRESH * self.length))
            for v in (self.base, tuned)
        ]
        return Tuning(self.targets, trials, list(self._refused.values())), fresh

    def _ranked(self) -> list[Trial]:
        """Those that have got furthest come first."""
        usual = self._usual()

        def cost(trial: Trial) -> float:
            return trial.miss + _PER_CHANGE * sum(v != usual[k] for k, v in trial.options.items())

        return sorted(self._trials.values(), key=lambda trial: (-trial.games, cost(trial)))

    def _usual(self) -> dict[str, Value]:
        return msgspec.structs.asdict(self.base.terms.options)

    def _play_on(self, count: int, games: int) -> None:
        best = self._ranked()[:count]
        if len(best) > 1:
            more = min(2 * self.games, max(0, games) // len(best))
            self._play([trial.options for trial in best], best[0].games + more)

    def _polish(self, space: spaces.Space, games: int) -> None:
        """Steps to a better neighbour of the best, for as long as there is one."""
        end, best = self.runner.done + games, None
        while best is not (best := self._ranked()[0]):
            near = spaces.neighbours(best.options, spaces.nearest(self._usual(), space), space)
            for options in near:
                key = tuple(settings(options))
                if self.runner.done + best.games <= end and self._accepts(key, options):
                    self._play([options], best.games)
                    if self._ranked()[0] is not best:
                        break

    def _explore(self, space: spaces.Space, most: int, games: int) -> None:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        seed = self.base.terms.seed % 2**32
        sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=max(_AT_ONCE, most // 4))
        study, repeats = optuna.create_study(sampler=sampler), 0
        study.enqueue_trial(spaces.nearest(self._usual(), space))
        # Optuna returns to a good setting again and again; after that, any new one will do.
        at_random = optuna.samplers.RandomSampler(seed)
        while len(self._trials) < most and repeats < _MOST_REPEATS:
            asked: list[tuple[optuna.Trial, tuple[str, ...]]] = []
            new: dict[tuple[str, ...], dict[str, Value]] = {}
            while len(new) < min(_AT_ONCE, most - len(self._trials)) and repeats < _MOST_REPEATS:
                study.sampler = at_random if repeats > 2 * _AT_ONCE else sampler
                trial = study.ask(space)
                options = spaces.rounded(trial.params, space)
                asked.append((trial, key := tuple(settings(options))))
                repeats += 1
                if key not in self._trials and key not in new and self._accepts(key, options):
                    new[key], repeats = options, 0
            self._play(list(new.values()), games)
            if self.runner.was_interrupted:
                return
            for trial, key in asked:
                study.tell(trial, self._trials[key].miss if key in self._trials else math.inf)

    def _accepts(self, key: tuple[str, ...], options: Mapping[str, Value]) -> bool:
        """A game may object to a combination, when its options are made or when it is set up."""
        try:
            with catalog.blaming():
                self._variant(options, "").has_rivals()
        except (BadInput, ValueError) as error:
            self._refused[key] = f"{', '.join(key)}: {error}"
        return key not in self._refused

    def _variant(self, options: Mapping[str, Value], label: str) -> Variant:
        terms = self.base.terms
        values = self._usual() | dict(options)
        chosen = msgspec.convert(values, terms.game.options)
        return Variant(label, replace(terms, options=chosen))

    def _play(self, choices: Sequence[dict[str, Value]], games: int) -> None:
        """Brings each up to so many games, on the same seeds."""
        wanted: dict[tuple[str, ...], tuple[dict[str, Value], list[Fixture]]] = {}
        for options in choices:
            key, variant = tuple(settings(options)), self._variant(options, "")
            done = self._trials[key].games if key in self._trials else 0
            if fixtures := list(variant.fixtures(games, self.rotate, self.length))[done:]:
                self._groups.setdefault(key, empty_group(variant))
                wanted[key] = options, [replace(each, takes_census=False) for each in fixtures]
        batch = [fixture for _, fixtures in wanted.values() for fixture in fixtures]
        results = iter(self.runner.play(batch, len(batch)).values())
        if self.runner.was_interrupted or not batch:
            return
        for key, (options, fixtures) in wanted.items():
            group = self._groups[key]
            group.records += chain.from_iterable(islice(results, len(fixtures)))
            readings = [target.measure(group) for target in self.targets]
            self._trials[key] = Trial(options, games, readings)
        for target in self.targets:
            target.check_name(self._groups.values())
