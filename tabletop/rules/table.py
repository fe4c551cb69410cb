"""How a game's state becomes pieces, and how moves become movements of a hand."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from tabletop.errors import BadInput
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose, Vec2, Vec3
from tabletop.rules.reading import Reading, Settling
from tabletop.rules.steps import Ask, S
from tabletop.rules.supplies import Supply, tally

if TYPE_CHECKING:
    from tabletop.rules.game import Setup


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


class Table(Generic[S]):
    bearing: float = 0
    """Degrees anticlockwise from due south, from which the window first looks at the table."""

    def lay_out(self, state: S) -> list[Piece]:
        """Every piece in sight. One whose pose is unchanged stays where physics left it."""
        raise NotImplementedError

    def inventory(self, state: S, setup: "Setup[Any]") -> Iterable[Supply]:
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

    def gesture(self, state: S, ask: Ask[S], move: str) -> Gesture | None:
        """How a hand makes a legal move or an attempt. A move with none becomes a button."""
        return None

    def attempts(self, state: S, ask: Ask[S], piece: str, point: Vec3) -> Iterable[str]:
        """Moves, legal or not, that a hand with this piece at this point might mean.

        The window uses them to say why a place is forbidden.
        """
        return ()

    def flick(self, state: S, ask: Ask[S], start: Vec3, way: Vec2) -> str:
        """The move nearest to a flick from any point, with `way` as a Gesture's `flick` is.

        It is asked when some legal move's gesture is a flick.
        """
        raise BadInput(f"{type(self).__name__} has a gesture that flicks, so it needs a flick()")

    def describe(self, state: S, piece: str, point: Vec3) -> str:
        """What to say of a piece while the pointer rests on it at this point."""
        return ""

    def hand(self, state: S, seat: int) -> Sequence[str] | None:
        """The ids of the seat's cards, to show again below the table. None if nobody has a hand."""
        return None

    def timers(self, state: S, left: float) -> Sequence[Piece]:
        """Pieces, to replace others by id, as they look with this share of a Clock left."""
        return ()

    def settling(self, state: S) -> Settling:
        """How pieces settle after a move that has no Settle step of its own."""
        return Settling()

    def check(self, state: S, reading: Reading) -> None:
        """Raise IllegalMove if physics refuses the move, CheckFailed if it belies the state."""
