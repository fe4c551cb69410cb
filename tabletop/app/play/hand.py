"""Turns pointing into moves, for any game, from the gestures that its table declares."""

import math

import numpy as np

from tabletop.app.play.aims import Aim
from tabletop.app.play.places import Grips, MovePlace, height_of_origin
from tabletop.app.play.pointing import ON_THE_DOT, misses_of, sharing_a_spot, within_snap
from tabletop.app.play.putting import STEP, Putter
from tabletop.app.play.sorted_moves import SortedMoves
from tabletop.geometry.meshes import Floats
from tabletop.geometry.picking import Picker
from tabletop.match.barred import Barred, name_of
from tabletop.match.referee import Referee
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose, Vec2, Vec3
from tabletop.render.camera import Camera, Size
from tabletop.rules.placing import Put
from tabletop.rules.state import State
from tabletop.rules.table import Gesture

_REACH = 50.0  # mm beyond which the hand means no place at all
_NEAR_MISS = 8.0  # mm by which the pointer may miss a thin piece


class Hand(SortedMoves):
    def __init__(self, referee: Referee, pieces: list[Piece], known: State | None = None) -> None:
        super().__init__(referee, pieces, known)
        self._picker = Picker(pieces)
        self.held: Piece | None = None
        self.grips: Grips | None = None
        self.putter: Putter | None = None
        """It takes the place of `grips` while the held piece is to be put down freely."""
        self._flips = 0
        self.aim: Aim | None = None
        self.rivals: list[MovePlace] = []
        """The legal places that the hand might mean, likeliest first."""
        self._ray: tuple[Floats, Floats] | None = None
        self.is_bound = len(self._puts) == 1 and not self._touches and not self.flicker
        """There is only one piece to play, so it is in hand from the start."""
        if self.is_bound:
            self.pick_up(next(iter(self._puts)))

    def offers(self) -> list[MovePlace]:
        """What to mark: places for the held piece, or else the pieces that can be played."""
        if self.held:
            return self.grips.places if self.grips else []
        handles = [MovePlace.of("", Gesture(name), self._pieces[name]) for name in self._puts]
        return [*self._touches, *handles]

    def every_place(self) -> list[MovePlace]:
        """All that a legal move may need pointed at, whatever is held."""
        handles = [MovePlace.of("", Gesture(name), self._pieces[name]) for name in self._puts]
        puts = [place for places in self._puts.values() for place in places]
        for name, putters in self._putters.items():
            puts += [MovePlace("", name, Pose(), at) for each in putters for at in each.outline]
        return [*self._touches, *puts, *([] if self.is_bound else handles)]

    @property
    def choices(self) -> list[str]:
        """The legal moves that touch the spot aimed at."""
        return [rival.move for rival in self.rivals if rival.move and rival.to is None]

    @property
    def asks_first(self) -> bool:
        """Whether a click opens a menu. A stray click on the held piece must play nothing."""
        return len(self.choices) > 1 or self.is_on_itself

    @property
    def is_on_itself(self) -> bool:
        """Whether it is aimed at a move that is made by touching the piece that it holds."""
        return bool(self.held and self.choices and self.rivals[0].piece == self.held.id)

    def sequel(self, move: str) -> str:
        """The move that follows this one, as the hand is aimed, or ""."""
        return next((rival.then for rival in self.rivals if rival.move == move), "")

    @property
    def spot(self) -> Vec3 | None:
        return self.rivals[0].spot if self.rivals else None

    def barred_here(self) -> list[Barred]:
        """What else a touch of the spot aimed at might mean, one of a kind, but is not allowed."""
        place, found = self.rivals[0], {}
        allowed = {type(self._ask.parse(move)) for move in self.choices}
        for move in (each.move for each in self._attempts(place.piece, place.spot) if not each.to):
            kind = type(parsed := self._ask.parse(move))
            if parsed and move not in self._legal and kind not in allowed:
                found[kind] = Barred(name_of(kind), self._referee.why_not(move, self._ask), move)
        return list(found.values())

    def reach_for(self, name: str) -> None:
        """Aim at a piece by its id, as at a card that is shown again elsewhere."""
        self.put_back()
        self.point(None)
        if self.held is None:
            offers = [offer for offer in self.offers() if offer.piece == name]
            self.rivals = offers or self.shortcuts.on(name)
            self._aim_at_a_touch(self._attempts(name, self._pieces[name].pose.position))

    def pick_up(self, name: str) -> None:
        self.held = self._pieces[name]
        self._hold_by(None if self._puts[name] else self._putters[name][0])

    def put_back(self) -> None:
        if self.flicker:
            self.flicker.let_go()
        if not self.is_bound:
            self.held = self.grips = self.putter = None
            self._aim_again()

    def can_pick_up(self, name: str) -> bool:
        return name in self._puts

    def under(self, ray: tuple[Floats, Floats]) -> str:
        return self._picker.pick(*ray)[0]

    @property
    def can_turn(self) -> bool:
        grips = self.grips
        return bool(self._free_ways or (grips and (grips.turns() or grips.tipped_to_turn())))

    @property
    def can_flip(self) -> bool:
        if self.grips:
            return bool(self._free_ways or self.grips.flips())
        return bool(self.held and (self._puts[self.held.id] or len(self._free_ways) > 1))

    def turn(self, anticlockwise: bool, is_fine: bool = False) -> None:
        if self.putter:
            self.putter.turn((1 if is_fine else STEP) * (1 if anticlockwise else -1))
            self._aim_again()
        elif self.grips and (turns := self.grips.turns()):
            self._regrip(turns[0 if anticlockwise else -1])
        elif self.grips and (tipped := self.grips.tipped_to_turn()):
            self._regrip(tipped)
        elif self._free_ways:
            self._hold_by(self._free_ways[0])
        elif self.flicker:
            self.flicker.turn(anticlockwise)

    def flip(self) -> None:
        """Through the sides that its listed places call for, and then each free way."""
        free, flips = self._free_ways, self.grips.flips() if self.grips else []
        if self.held and self.putter:
            later = free[free.index(self.putter) + 1 :]
            self._hold_by(later[0] if later else None if self._puts[self.held.id] else free[0])
        elif free and self._flips >= len(flips):
            self._hold_by(free[0])
        elif flips:
            self._flips += 1
            self._regrip(flips[0])

    def point(self, ray: tuple[Floats, Floats] | None) -> None:
        self._ray, self.aim, self.rivals = ray, None, []
        if ray and self.putter:
            self.aim = self.putter.aim if self.putter.point(*ray) else None
        elif ray and self.held:
            self._aim_held(self.held, *ray)
        elif ray:
            self._aim_empty(*ray)

    def advise(self, move: str | None) -> None:
        """No pointer could hit a free placing exactly, so this one draws the hand to it."""
        for putter in self._free_ways:
            putter.advised = self._ask.parse(move) if move else None

    def suggest(self, move: str) -> None:
        """Hold and aim the piece so that Enter would play the move."""
        if self.flicker and (shot := self.shot_of(move)):
            self.put_back()
            self.point(None)
            self.flicker.suggest(shot)
        elif isinstance(put := self._ask.parse(move), Put):
            for putter in (p for ps in self._putters.values() for p in ps if p.kind is type(put)):
                self.held, self._ray, putter.put = self._pieces[str(putter.ground.piece)], None, put
                self._hold_by(putter)
        elif (place := self.place_of(move)) and (place.to or place in self._touches):
            self.put_back()
            if place.to:
                self.pick_up(place.piece)
            if self.grips and place.to:
                self.grips.face(place.to)
            self._ray, self.rivals = None, [place]
            self._aim_at(place)

    @property
    def alternatives(self) -> int:
        """How many legal places the hand might mean, besides the one that it is aimed at."""
        if self.held and self.choices:
            return 0
        return sum(self.aim is None or rival.move != self.aim.move for rival in self.rivals)

    def next_rival(self) -> None:
        """Turning the piece if need be."""
        if not self.alternatives:
            return
        if self.aim and self.aim.move == self.rivals[0].move:
            self.rivals = self.rivals[1:] + self.rivals[:1]
        if self.grips and self.rivals[0].to:
            self.grips.face(self.rivals[0].to)
        self._aim_at(self.rivals[0])

    def spots_if_turned(self) -> set[Vec3]:
        """Where the held piece can go only in another grip."""
        every = self._puts[self.held.id] if self.held and self.grips else []
        return {place.spot for place in every} - {offer.spot for offer in self.offers()}

    def step(self, heading: Vec2, camera: Camera, size: Size, is_fine: bool = False) -> None:
        """To the nearest offer in a direction on the screen, as an arrow key does."""
        if self.putter:
            self.putter.step(heading, (1 if is_fine else STEP) * bool(self.aim), camera, size)
            self._ray, self.aim = None, self.putter.aim
            return
        if self.flicker and not self.held:
            self.point(None)
            self.flicker.step(heading, camera, size)
            return
        offers = self.offers()
        if not offers:
            return
        pixels = camera.project(np.array([offer.spot for offer in offers]), size)
        if not self.rivals:
            self._choose(offers[int(np.linalg.norm(pixels * 2 - size, axis=1).argmin())])
            return
        away = pixels - camera.project(np.array([self.rivals[0].spot]), size)
        ahead, aside = away @ heading, np.abs(away @ heading[::-1])
        if (ahead > 2).any():
            self._choose(offers[int(np.where(ahead > 2, ahead + 2 * aside, np.inf).argmin())])

    def next_offer(self, by: int) -> None:
        """In an order that comes to them all, even those that lie one behind another."""
        firsts = {(offer.piece, offer.spot): offer for offer in reversed(self.offers())}
        if keys := list(reversed(firsts)):
            now = (self.rivals[0].piece, self.rivals[0].spot) if self.rivals else None
            self._choose(firsts[keys[(keys.index(now) + by) % len(keys) if now in keys else 0]])

    def _aim_at(self, place: MovePlace) -> None:
        piece = self._pieces[place.piece]
        if place.move and place.move not in self._legal:
            objection = self._referee.why_not(place.move, self._ask)
            self.aim = Aim(piece, place.to or piece.pose, None, objection, place.area, place.move)
        else:
            self.aim = Aim(piece, place.to or piece.pose, place.move or None, "", place.area)

    def _aim_empty(self, start: Floats, direction: Floats) -> None:
        name, depth = self._picker.pick(start, direction)
        offers = self.offers()
        misses = misses_of(offers, start, direction, math.inf) if offers else np.array([math.inf])
        nearest = [offers[n] for n in np.argsort(misses, kind="stable")[: len(offers)]]
        on_piece = [offer for offer in nearest if offer.piece == name and not offer.area]
        within = [offer for offer in nearest if offer.covers(start, direction)]
        attempts = self._attempts(name, tuple(start + direction * depth))
        if misses.min() < ON_THE_DOT:
            self.rivals = sharing_a_spot(nearest)
        elif not (on_piece or within) and (quick := self.shortcuts.at(name, start, direction)):
            self.rivals = quick
        elif on_piece or within or any(not attempt.to for attempt in attempts):
            self.rivals = sharing_a_spot(on_piece or within)
        elif misses.min() < _NEAR_MISS:
            self.rivals = sharing_a_spot(nearest)
        elif len(self._puts) == 1 and not self._putters:  # the one piece need not be fetched
            [places] = self._puts.values()
            self.rivals = within_snap(places, start, direction, depth)[:1]
        self._aim_at_a_touch(attempts)

    def _aim_at_a_touch(self, attempts: list[MovePlace]) -> None:
        if touches := self.rivals or [place for place in attempts if place.to is None]:
            self._aim_at(touches[0])

    def _aim_held(self, held: Piece, start: Floats, direction: Floats) -> None:
        assert self.grips is not None
        _, depth = self._picker.pick(start, direction, past=held.id)
        point: Vec3 = tuple((start + direction * depth).tolist())
        near = within_snap(self._puts[held.id], start, direction, depth)
        self.rivals = sorted(near, key=self.grips.suits, reverse=True)
        if self.rivals and self.grips.suits(self.rivals[0]):
            self._aim_at(self.rivals[0])
            return
        quick = self.shortcuts.at(self.under((start, direction)), start, direction)
        if quick := [
            p for p in quick if self.is_bound or held.id in (p.piece, self._carriers.get(p.move))
        ]:
            self.rivals = quick
            self._aim_at(quick[0])
            return
        is_forced = self.is_bound and len(self.grips.places) == 1
        attempts = [] if is_forced else self._attempts(held.id, point)
        places = self.grips.places + [place for place in attempts if self.grips.suits(place)]
        misses = misses_of(places, start, direction, depth)
        if is_forced or misses.min() < _REACH:
            place = places[int(misses.argmin())]
            if place.move in self._legal:
                self.rivals.insert(0, place)
            self._aim_at(place)
        else:
            facing = self.grips.facing
            pose = Pose(point, facing.rotation).moved(z=height_of_origin(held, facing))
            self.aim = Aim(held, pose)

    @property
    def _free_ways(self) -> list[Putter]:
        return self._putters.get(self.held.id, []) if self.held else []

    def _hold_by(self, putter: Putter | None) -> None:
        """With none, it is held for its listed places."""
        assert self.held is not None
        self.putter, self._flips = putter, 0
        self.grips = None if putter else Grips(self._puts[self.held.id], self.held.pose)
        if putter:
            self.rivals = []
        self._aim_again()

    def _regrip(self, facing: Pose) -> None:
        assert self.grips is not None
        self.grips.facing = facing
        self._aim_again()

    def _aim_again(self) -> None:
        if self._ray is None and self.putter:
            self.aim = self.putter.aim
        elif self._ray is None and self.rivals:
            self._choose(self.rivals[0])
        else:
            self.point(self._ray)

    def _choose(self, near: MovePlace) -> None:
        """Aim without a pointer, at this offer or else the nearest."""
        self._ray = None
        self.rivals = sorted(
            self.offers(), key=lambda offer: (math.dist(offer.spot, near.spot), offer != near)
        )
        if not self.held:
            self.rivals = sharing_a_spot(self.rivals)
        self._aim_at(self.rivals[0])
