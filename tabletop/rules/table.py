"""How a game's state becomes pieces, and how moves become movements of a hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.model.joints import Joint
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose, Vec2, Vec3
from tabletop.rules.annotations import Annotation, Count
from tabletop.rules.forms import Key
from tabletop.rules.moves import Carry, Choose
from tabletop.rules.placing import Put
from tabletop.rules.reading import Reading, Settling
from tabletop.rules.setup import Setup
from tabletop.rules.steps import Ask, S
from tabletop.rules.supplies import Contents, Supply, tally


class Gesture(Struct, frozen=True):
    """Put `piece` at `to`, or just touch it if there is no `to`.

    Several moves that touch one spot are offered as a menu.
    """

    piece: str
    to: Pose | None = None
    spot: Vec3 | None = None
    """The place that one points at to choose it. By default, straight below the piece's origin."""
    area: tuple[Vec3, ...] = ()
    """A level outline round the spot, such as a cell or a line on a card, that lights up."""
    is_button: bool = False
    """Whether the move has a button as well."""
    flick: Vec2 | None = None
    """Then send the piece off this way. The length, up to 1, is the share of full strength."""


class Spot(Struct, frozen=True):
    """Where on the table a place is, for a move's Touch or Carry."""

    pose: Pose | None = None
    """Of a piece that is put there."""
    point: Vec3 | None = None
    """What one points at to choose it. By default, straight below the piece's origin."""
    area: tuple[Vec3, ...] = ()
    """A level outline round the point, such as a cell or a line on a card, that lights up."""


class Laid(Struct, frozen=True):
    """A Piece with its key, its description and its check."""

    key: Key | str
    """Its text is the piece's id."""
    component: Component
    pose: Pose
    mobility: Literal["loose", "fixed", "held"] = "loose"
    via: tuple[Pose, ...] = ()
    throw: int = 0
    about: str | Callable[[], str] = ""
    """What to say while the pointer rests on it. Give a function if the words are costly."""
    about_point: Callable[[Vec3], str] | None = None
    """The same for a board or a mat, where the words depend on the point."""
    check: Callable[[Reading, Piece], None] | None = None
    """What physics has to confirm of it after each move, as `kit.lies()` does."""
    joints: tuple[Joint, ...] = ()

    @classmethod
    def of(
        cls,
        piece: Piece,
        key: Key | None = None,
        about: str | Callable[[], str] = "",
        check: Callable[[Reading, Piece], None] | None = None,
    ) -> "Laid":
        """From a ready-made piece, such as one of `kit.stack`. A key gives it another id."""
        place = (piece.component, piece.pose, piece.mobility, piece.via, piece.throw)
        return cls(key or piece.id, *place, about, check=check, joints=piece.joints)

    @property
    def piece(self) -> Piece:
        """As physics and the renderer take it."""
        place = (self.component, self.pose, self.mobility, self.via, self.throw)
        return Piece(str(self.key), *place, self.joints)


def plain_pieces(laid: Iterable[Laid | Piece]) -> list[Piece]:
    return [each.piece if isinstance(each, Laid) else each for each in laid]


class Table(Generic[S]):
    """A game's pieces. Write `laid_pieces`, and `locate` if any move carries a piece."""

    bearing: float = 0
    """Degrees anticlockwise from due south, from which the window first looks at the table."""
    pitch: float | None = None
    """Degrees above the table for that first look, if walls would hide the play from a seat."""
    is_explained_at_first: bool = False
    """Whether the window starts with what `explain` draws, for a table that is unclear without."""

    def laid_pieces(self, state: S) -> Iterable[Laid | Piece]:
        """Every piece in sight. One whose pose is unchanged stays where physics left it."""
        return ()

    def locate(self, state: S, piece: Any, place: Any) -> Spot | None:
        """Where a Touch or a Carry of the piece with this key ends. None leaves only a button."""
        return Spot()

    def place_at(self, state: S, piece: Any, point: Vec3) -> Any:
        """The place, in the game's own terms, that a hand with this piece means at this point."""
        return None

    def lay_out(self, state: S) -> list[Piece]:
        """The same as `laid_pieces`, without their keys, descriptions and checks."""
        return plain_pieces(self.laid_pieces(state))

    def inventory(self, state: S, setup: Setup[Any]) -> Iterable[Supply]:
        """Everything in the box, for exports and rulebooks, given the state just after set-up.

        Write it if the opening table leaves something out, or shows a deck as one block.
        """
        return tally(piece.component for piece in self.lay_out(state))

    def spares(self) -> Iterable[Component]:
        """Components that layouts may name, besides those that an ordinary game shows."""
        return ()

    def focus(self, state: S) -> Sequence[Vec3]:
        """Points that the window keeps in view. With none, it shows every piece."""
        return ()

    def focus_for(self, state: S, ask: Ask[S]) -> Sequence[Vec3]:
        """The same while a person answers this question. The window adds its moves' places."""
        return self.focus(state)

    def explain(self, state: S) -> Iterable[Annotation] | None:
        """What the Explain view draws of heights and insides. With None, it counts the stacks."""
        return None

    def explain_move(self, state: S, ask: Ask[S], move: str) -> Iterable[Annotation]:
        """What to draw while the hand is aimed at a legal move, such as its targets."""
        return ()

    def counts(self, state: S, poses: Mapping[str, Pose]) -> Iterable[Count]:
        """Numbers to show over the table, from where each piece in sight is, by its id.

        It is asked ten times a second while pieces move, with the state from before the move.
        """
        return ()

    def gesture(self, state: S, ask: Ask[S], move: str) -> Gesture | None:
        """How a hand makes a legal move or an attempt. A move with none becomes a button."""
        parsed = ask.parse(move) if isinstance(ask, Choose) else None
        if isinstance(parsed, Put) and (ground := parsed.ground(state, ask)):
            pose, point = parsed.pose(state, ask), ground.frame.point((parsed.x, parsed.y, 0))
            return Gesture(str(ground.piece), ground.frame @ pose, point)
        if parsed is None or (meant := parsed.gesture(state, ask)) is None:
            return None
        place, flick = (meant.to, meant.flick) if isinstance(meant, Carry) else (meant.at, None)
        if (spot := self.locate(state, meant.piece, place)) is None:
            return None
        if isinstance(meant, Carry) and spot.pose is None and flick is None:
            raise BadInput(f"{type(self).__name__}.locate has to give a pose for {move!r}")
        to = spot.pose if isinstance(meant, Carry) else None
        return Gesture(str(meant.piece), to, spot.point, spot.area, meant.is_button, flick)

    def attempts(self, state: S, ask: Ask[S], piece: str, point: Vec3) -> Iterable[str]:
        """Moves, legal or not, that a hand with this piece at this point might mean.

        The window uses them to say why a place is forbidden.
        """
        if not isinstance(ask, Choose):
            return ()
        key = laid.key if (laid := self._laid_as(state, piece)) else piece
        place = self.place_at(state, key, point)
        return [str(move) for kind in ask.kinds for move in kind.attempts(state, ask, key, place)]

    def flick(self, state: S, ask: Ask[S], start: Vec3, way: Vec2) -> str:
        """The move nearest to a flick from any point, with `way` as a Gesture's `flick` is.

        It is asked when some legal move's gesture is a flick.
        """
        raise BadInput(f"{type(self).__name__} has a gesture that flicks, so it needs a flick()")

    def describe(self, state: S, piece: str, point: Vec3) -> str:
        """What to say of a piece while the pointer rests on it at this point."""
        if (laid := self._laid_as(state, piece)) is None:
            return ""
        if laid.about_point:
            return laid.about_point(point)
        return laid.about if isinstance(laid.about, str) else laid.about()

    def hand(self, state: S, seat: int) -> Sequence[str] | None:
        """The ids of the seat's cards, to show again below the table. None if nobody has a hand."""
        return None

    def contents(self, state: S, seat: int | None) -> Iterable[Contents]:
        """Piles that players can look through, from the state as that seat sees it.

        Hands, and cards and tokens that are laid one on another, are found without it. Write it
        for a bag, or for a deck of which more is known than the table shows.
        """
        return ()

    def timers(self, state: S, left: float) -> Sequence[Piece]:
        """Pieces, to replace others by id, as they look with this share of a Clock left."""
        return ()

    def settling(self, state: S) -> Settling:
        """How pieces settle after a move that has no Settle step of its own."""
        return Settling()

    def check(self, state: S, reading: Reading) -> None:
        """Test the table as a whole after a move, before each piece's own check.

        Raise IllegalMove if physics refuses the move, and CheckFailed if the pieces do not stand
        as the state says.
        """

    def _laid_as(self, state: S, piece: str) -> Laid | None:
        laid = (each for each in self.laid_pieces(state) if isinstance(each, Laid))
        return next((each for each in laid if str(each.key) == piece), None)
