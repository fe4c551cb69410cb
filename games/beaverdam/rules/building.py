"""The ways to build: a stake, a log, and on the lake board Ramp's wedge."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from msgspec import structs

from tabletop.model import Pose, Vec2
from tabletop.rules import Ask, Carry, Choose, Ground, Move, Put, Steps, Unlisted, counted

from .board import BUILDING_AREA
from .keys import Site, TreeKey, WedgeKey
from .room import (
    HIGHEST_LOG,
    Forbidden,
    Room,
    balls_of,
    lying,
    room_of,
    top_of,
    upright,
    wedge_pose,
)
from .spots import likely_spots, open_ground
from .state import RAMP_HILLSIDE_TREES, TREES_FOR_A_TEAM, Beaverdam, Wedge
from .water import flowing

SLANTS = (-30, 0, 30)

_LANDING = structs.replace(flowing(seconds=1), rest_speed=6)


class Holding(Choose[Beaverdam], frozen=True):
    """The base of a question to a seat that has a tree in its hand."""

    tree: int


class Placing(Move[Beaverdam, Any], frozen=True):
    """A move that is allowed if the piece fits."""

    def fit(self, state: Beaverdam, ask: Any, room: Room) -> Pose:
        """Where on the board it puts the piece, or else it raises Forbidden."""
        raise NotImplementedError

    def objection(self, state: Beaverdam, ask: Ask[Beaverdam]) -> str:
        return _objection(self, state, ask, room_of(state))

    @classmethod
    def legal(cls, state: Beaverdam, ask: Ask[Beaverdam]) -> Iterable[Self]:
        room = room_of(state)
        return [m for m in cls.candidates(state, ask) if not _objection(m, state, ask, room)]

    @classmethod
    def attempts(
        cls, state: Beaverdam, ask: Ask[Beaverdam], piece: object, place: None
    ) -> Iterable[Self]:
        is_in_hand = cls is not SetWedge or piece == WedgeKey(ask.seat)
        return cls.candidates(state, ask) if is_in_hand else ()


class Stake(Placing, frozen=True):
    form = "stake {hole}"
    button = "Stake it in hole {hole}"
    told = "staked the tree in hole {hole}"
    folds = True
    hole: str

    @classmethod
    def candidates(cls, state: Beaverdam, ask: Holding) -> Iterable[Self]:
        return map(cls, (*state.lane_of(ask.seat).holes, *state.board.steering_holes))

    def fit(self, state: Beaverdam, ask: Holding, room: Room) -> Pose:
        holes, steering = state.lane_of(ask.seat).holes, state.board.steering_holes
        if self.hole == state.trees[ask.tree].home:
            raise Forbidden("A tree cannot go back in the hole that it came from (G3).")
        if self.hole in steering:
            _mind_the_ramps_limit(state, ask.seat)
            return room.stake(ask.tree, steering[self.hole])
        if self.hole in state.board.holes:
            rows = f"{min(steering)[0]} to {max(steering)[0]}"
            raise Forbidden(f"Above the lanes, a tree is staked only in rows {rows} (G3).")
        _mind_the_teams_limit(state)
        if self.hole not in holes:
            raise Forbidden(f"Your lane's holes are s1 to s{len(holes)} (G3).")
        return room.stake(ask.tree, holes[self.hole])

    def spot(self, state: Beaverdam, seat: int) -> Vec2:
        return state.lane_of(seat).holes.get(self.hole) or state.board.holes[self.hole]

    def play(self, state: Beaverdam, ask: Holding) -> Steps:
        return _build(state, ask, "stake", upright(state, ask.tree, self.spot(state, ask.seat)))

    def gesture(self, state: Beaverdam, ask: Holding) -> Carry:
        spot = self.spot(state, ask.seat)
        return Carry(TreeKey(ask.tree), Site(upright(state, ask.tree, spot), spot))

    def reason(self, state: Beaverdam, ask: Holding) -> str:
        if self.hole in state.board.holes:
            return "It stands in the water's way, where it can also hold up a log."
        lane = state.lane_of(ask.seat)
        if stakes := _stakes_between(state, lane.left, lane.right):
            return f"It makes {stakes + 1} stakes in your lane for logs to rest against."
        return "Your lane has no stake yet for a log to rest against."


class LayLog(Put[Beaverdam, Holding], frozen=True):
    form = "log {x} {y} {degrees}"
    folds = True

    @classmethod
    def ground(cls, state: Beaverdam, ask: Holding) -> Ground:
        outline = open_ground(state.board, state.lane_of(ask.seat))
        return Ground(TreeKey(ask.tree), state.board.pose, outline, HIGHEST_LOG, _LANDING)

    @classmethod
    def candidates(cls, state: Beaverdam, ask: Holding) -> Iterable[Self]:
        ground = cls.ground(state, ask)
        spots = likely_spots(state, ask.seat, ask.tree)
        return [cls(x, y, degrees) for x, y, degrees in spots if ground.holds(x, y)]

    @classmethod
    def legal(cls, state: Beaverdam, ask: Holding) -> Iterable[Self]:
        room = room_of(state)
        return [m for m in cls.candidates(state, ask) if not _objection(m, state, ask, room)]

    def pose(self, state: Beaverdam, ask: Holding) -> Pose:
        return lying(state, ask.tree, (self.x, self.y), self.degrees)

    def fit(self, state: Beaverdam, ask: Holding, room: Room) -> Pose:
        if self.y < BUILDING_AREA:
            _mind_the_teams_limit(state)
        else:
            _mind_the_ramps_limit(state, ask.seat)
        room.free_log(ask.tree, state.lane_of(ask.seat), pose := self.pose(state, ask))
        return pose

    def objection(self, state: Beaverdam, ask: Holding) -> str:
        return super().objection(state, ask) or _objection(self, state, ask, room_of(state))

    def objection_once_down(self, state: Beaverdam, ask: Holding, lies: Pose) -> str:
        is_too_high = top_of(balls_of(state.limbs(ask.tree)[:1], lies)) > HIGHEST_LOG
        return "A log may not lie higher than the walls (G3)." if is_too_high else ""

    def play(self, state: Beaverdam, ask: Holding) -> Steps:
        return _build(state, ask, "log", self.pose(state, ask), self.y)

    def label(self, state: Beaverdam, ask: Holding) -> str:
        return f"Lay it {self._in_words()}"

    def tell(self, state: Beaverdam, ask: Holding) -> str:
        return f"laid the tree {self._in_words()}"

    def _in_words(self) -> str:
        slant = (self.degrees + 90) % 180 - 90
        how = f"slanting {abs(slant)}\u00b0"
        where = "in the building area" if self.y < BUILDING_AREA else "on the hillside"
        return f"{where}, {how if slant else 'straight across'}"

    def reason(self, state: Beaverdam, ask: Holding) -> str:
        if self.y > BUILDING_AREA:
            return "Water that meets a slanting log runs along it, and off its lower end."
        x = balls_of(state.limbs(ask.tree), self.pose(state, ask))[:, 0]
        share = (x.max() - x.min()) / state.lane_of(ask.seat).width
        stakes = _stakes_between(state, x.min(), x.max())
        held = f", with {counted(stakes, 'stake')} below it" if stakes else ""
        return f"It lies across {share:.0%} of your lane{held}."


class Lay(Placing, Unlisted[Beaverdam, Holding], frozen=True):
    """A short way to write a log at one of a lane's sites."""

    form = "lay {site} {slant}"
    told = "laid the tree as a log at site {site}"
    folds = True
    site: str
    slant: int

    def fit(self, state: Beaverdam, ask: Holding, room: Room) -> Pose:
        lane = state.lane_of(ask.seat)
        _mind_the_teams_limit(state)
        if self.site not in lane.sites or self.slant not in SLANTS:
            sites = ", ".join(lane.sites)
            raise Forbidden(f"A log takes a site ({sites}) and -30, 0 or 30 degrees (G3).")
        return room.log_at_site(ask.tree, lane, lane.sites[self.site], self.slant)

    def play(self, state: Beaverdam, ask: Holding) -> Steps:
        return _build(state, ask, "log", self.fit(state, ask, room_of(state)))

    def gesture(self, state: Beaverdam, ask: Holding) -> Carry | None:
        if (spot := state.lane_of(ask.seat).sites.get(self.site)) is None:
            return None
        try:
            pose = self.fit(state, ask, room_of(state))
        except Forbidden:
            pose = lying(state, ask.tree, spot, self.slant)
        return Carry(TreeKey(ask.tree), Site(pose, spot))

    def label(self, state: Beaverdam, ask: Holding) -> str:
        how = f"turned {self.slant}\u00b0" if self.slant else "straight"
        return f"Lay it at site {self.site}, {how}"


class Discard(Move[Beaverdam, Holding], frozen=True):
    """The last resort, which is offered when nothing else is. In Ramp it is a free choice."""

    form = "discard"
    button = "Discard it"
    greyed = None
    told = "discarded the tree"
    folds = True

    def objection(self, state: Beaverdam, ask: Holding) -> str:
        return "" if state.has_log_ramps else "A tree is discarded only when it fits nowhere (G4)."

    def play(self, state: Beaverdam, ask: Holding) -> Steps:
        state.trees[ask.tree].use = "discarded"
        return []


class SetWedge(Placing, frozen=True):
    form = "wedge {site}"
    button = "Set the wedge at site {site}"
    greyed = None
    told = "set the wedge"
    folds = True
    site: str

    @classmethod
    def candidates(cls, state: Beaverdam, ask: Ask[Beaverdam]) -> Iterable[Self]:
        return map(cls, state.lane_of(ask.seat).sites if state.has_wedges else ())

    def fit(self, state: Beaverdam, ask: Ask[Beaverdam], room: Room) -> Pose:
        lane = state.lane_of(ask.seat)
        if not has_wedge(state, ask.seat):
            raise Forbidden("Only Ramp on the lake board has wedges, one for each player (G9).")
        if self.site not in lane.sites:
            raise Forbidden(f"Your lane's sites are {', '.join(lane.sites)} (G9).")
        return room.wedge(lane, lane.sites[self.site])

    def play(self, state: Beaverdam, ask: Ask[Beaverdam]) -> Steps:
        state.wedges.append(Wedge(ask.seat, self.fit(state, ask, room_of(state))))
        return []

    def gesture(self, state: Beaverdam, ask: Ask[Beaverdam]) -> Carry:
        lane = state.lane_of(ask.seat)
        return Carry(WedgeKey(ask.seat), Site(wedge_pose(lane), lane.sites[self.site]))


def has_wedge(state: Beaverdam, seat: int) -> bool:
    return state.has_wedges and all(wedge.lane != seat for wedge in state.wedges)


def _objection(move: Placing | LayLog, state: Beaverdam, ask: Any, room: Room) -> str:
    try:
        move.fit(state, ask, room)
    except Forbidden as rule:
        return str(rule)
    return ""


def _mind_the_teams_limit(state: Beaverdam) -> None:
    if state.is_team_game and state.built_in_area >= TREES_FOR_A_TEAM:
        raise Forbidden(f"Only {TREES_FOR_A_TEAM} trees may go into the dam (G8).")


def _mind_the_ramps_limit(state: Beaverdam, seat: int) -> None:
    built = sum(tree.steers_for == seat for tree in state.trees)
    if state.has_log_ramps and built >= RAMP_HILLSIDE_TREES:
        raise Forbidden(f"In Ramp, you may put only {built} trees on the hillside (G9).")


def _build(
    state: Beaverdam, ask: Holding, use: Literal["stake", "log"], pose: Pose, y: float | None = None
) -> Steps:
    """`y` is that of the tree's middle, if its foot is elsewhere."""
    tree = state.trees[ask.tree]
    tree.use, tree.pose = use, pose
    if (pose.position[1] if y is None else y) < BUILDING_AREA:
        state.built_in_area += 1
    else:
        tree.steers_for = ask.seat
    return []


def _stakes_between(state: Beaverdam, left: float, right: float) -> int:
    """In the building area."""
    return sum(left < x < right and y < BUILDING_AREA for x, y in state.standing().values())
