"""What a side can see at a glance: threats, prizes, and where its troops are wanted."""

from functools import lru_cache
from itertools import pairwise

from ..rules.attacking import evade_dice, menace
from ..rules.board import FIRST_OWNERS, PLANETS
from ..rules.carrying import drop_points
from ..rules.components import ARMOR, INFANTRY, KIND_OF, SEATS
from ..rules.levels import CELL_OF, Places, one_step_from
from ..rules.state import Skyward

Regions = list[tuple[Places, float]]
"""Sets of places, each with a worth. Where they overlap, the first counts."""

RISK = 0.06  # of a unit's stake, for each gun that can reach it
_MOST_GUNS = 6
_URGENCY = 0.6  # turns of flight that each conquest adds to the pull of the planets at stake
_OUTGUNNED, _NOT_NEEDED = 0.4, 1.5  # turns of flight that are worth avoiding such a landing
_FORCE = {INFANTRY: 1.0, ARMOR: 1.3}  # for each point of hull
_ODDS_WANTED = 1.5
_TROOPS_TO_SPARE_A_GUARD = 2


@lru_cache(maxsize=2048)
def ripples(goal: Places, allowed: Places) -> tuple[Places, ...]:
    """The places at each distance from a goal, itself first."""
    rings, unseen = [goal & allowed], allowed & ~goal
    while ring := one_step_from(rings[-1]) & unseen:
        rings.append(ring)
        unseen ^= ring
    return tuple(rings)


def distance(rings: tuple[Places, ...], place: int) -> int:
    bit = 1 << place
    for steps, ring in enumerate(rings):
        if ring & bit:
            return steps
    return len(rings)


class Situation:
    plans_strafes = False
    """Whether it weighs a move by where the ship could climb to after firing."""
    last_defender = 3.0
    """The added worth of clearing a planet on which it has troops."""

    def __init__(self, state: Skyward, seat: int) -> None:
        self.state, self.seat, self.chart = state, seat, state.chart
        self.friends, self.enemies = state.on_map(seat), state.on_map(1 - seat)
        self.barred, self.filled = state.held_by(1 - seat), state.filled()
        self.own_troops, self.enemy_troops = self._troops(self.friends), self._troops(self.enemies)
        """By planet."""

        self.dangers = self._dangers()
        """The places under at least one of the enemy's guns, at least two, and so on."""

        self.prizes = [
            (enemy, state.units[enemy].place, evade_dice(state, enemy), self._prize(enemy))
            for enemy in self.enemies
        ]
        """Each enemy, its place, its evade dice and the worth of a hit on it."""
        self.shortfalls = self._shortfalls()
        """By planet, the force that has yet to be landed there."""
        self.missions = self._missions()
        """For each loaded ship, the planet that it is bound for."""
        self.spare_troops = self._spare_troops()

    def force(self, troops: list[int]) -> float:
        return sum(_FORCE[KIND_OF[unit]] * self.state.hull_left(unit) for unit in troops)

    def beaches(self, planet: int) -> Places:
        """Where a ship can drop troops on it."""
        return drop_points(self.chart.surfaces[planet] & ~self.filled)

    def turns_to(self, planet: int, ship: int) -> float:
        kind = KIND_OF[ship]
        rings = ripples(drop_points(self.chart.surfaces[planet]), self.chart.open_to(kind))
        return distance(rings, self.state.units[ship].place) / kind.moves_from(
            self.state.units[ship].place
        )

    def guns_on(self, unit: int) -> int:
        return sum(zone >> self.state.units[unit].place & 1 for zone in self.dangers)

    def risks(self, unit: int) -> list[Regions]:
        """What the unit stands to lose by stopping in each place, in layers that add up."""
        at_stake = self.state.stake(unit)
        return [[(zone, -RISK * n * at_stake) for n, zone in enumerate(self.dangers, 1)][::-1]]

    def _dangers(self) -> list[Places]:
        """A strong unit counts as two guns."""
        zones = [0] * _MOST_GUNS
        for enemy in self.enemies:
            reach = menace(self.state, enemy)
            for _ in range(1 + (KIND_OF[enemy].strength > 2)):
                zones = [zone | reach & fewer for fewer, zone in pairwise((reach, *zones))]
        return zones

    def _troops(self, units: list[int]) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in PLANETS]
        for unit in units:
            if not KIND_OF[unit].is_ship:
                found[self.chart.planet_at[CELL_OF[self.state.units[unit].place]]].append(unit)
        return found

    def _prize(self, enemy: int) -> float:
        worth = self.state.stake(enemy)
        if KIND_OF[enemy].is_ship:
            return worth
        planet = self.chart.planet_at[self.state.cell(enemy)]
        is_contested = bool(self.own_troops[planet])
        return worth + self.last_defender * is_contested / len(self.enemy_troops[planet])

    def _shortfalls(self) -> dict[int, float]:
        wanted = {}
        for planet in PLANETS:
            own, enemy = self.own_troops[planet], self.enemy_troops[planet]
            if enemy or self.state.owners[planet] != self.seat:
                short = _ODDS_WANTED * self.force(enemy) + 0.5 - self.force(own)
                if short > 0:
                    wanted[planet] = short
        return wanted

    def _missions(self) -> dict[int, int]:
        missions, short = {}, self.shortfalls.copy()
        at_stake = [self.state.conquests(1 - seat) for seat in range(len(SEATS))]
        at_stake[self.seat] += 1  # defence comes first
        for ship in self.friends:
            facts = self.state.units[ship]
            if not facts.passengers or not short:
                continue
            cargo, delays = self.force(facts.passengers), {}
            for planet, wanted in short.items():
                delays[planet] = (
                    self.turns_to(planet, ship)
                    + _OUTGUNNED * max(0, wanted - cargo)
                    + _NOT_NEEDED * (wanted <= 0)
                    - _URGENCY * at_stake[FIRST_OWNERS[planet]]
                )
            missions[ship] = planet = min(delays, key=delays.__getitem__)
            short[planet] -= cargo
        return missions

    def _spare_troops(self) -> list[int]:
        """Those on quiet planets, less a guard while the enemy can still invade."""
        state = self.state
        invaders = [KIND_OF[unit] for unit in state.alive(1 - self.seat)]
        can_invade = any(k.carries for k in invaders) and not all(k.is_ship for k in invaders)
        afloat = sum(len(state.units[ship].passengers) for ship in self.missions)
        quiet = [
            troops
            for planet, troops in enumerate(self.own_troops)
            if not self.enemy_troops[planet] and state.owners[planet] == self.seat
        ]
        beyond_guards = [unit for troops in quiet for unit in troops[:-1]]
        if can_invade and afloat + len(beyond_guards) >= _TROOPS_TO_SPARE_A_GUARD:
            return beyond_guards
        return [unit for troops in quiet for unit in troops]
