"""The flow of a game: a stack of frozen steps, which is over when the stack is empty.

A step changes the state and returns the steps to take next, first one first. Every seat can see
the stack, so secrets belong in the state.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.rules.reading import Reading, Settling
from tabletop.rules.state import State
from tabletop.rules.telling import HEADING, MAJOR

S = TypeVar("S", bound=State)


class Step(Struct, Generic[S], frozen=True, tag=True, tag_field="step", forbid_unknown_fields=True):
    """The base of Action, Ask, Chance, Settle, Tell, Pause and Glide."""


Steps = Sequence[Step[Any]]
"""What a step returns: the steps to take next, first one first."""


class Secret(Struct, frozen=True, forbid_unknown_fields=True):
    """A move that only `seats` see. Everyone else is told `cover`."""

    seats: tuple[int, ...]
    cover: str


class Action(Step[S], frozen=True):
    """Something that happens with nobody asked."""

    def run(self, state: S) -> Steps:
        """Change the state, and return the steps to take next."""
        raise NotImplementedError


class Tell(Step[Any], frozen=True):
    """Says to everyone what has happened, in the log and over the table.

    Write a sentence in the past tense, with `who(seat)` for a seat.
    """

    text: str

    @classmethod
    def major(cls, text: str) -> "Tell":
        """News that the recap never leaves out, such as a death."""
        return cls(MAJOR + text)

    @classmethod
    def heading(cls, text: str) -> "Tell":
        """Begins a part of the log, such as "Round 3"."""
        return cls(HEADING + text)


class Pause(Step[Any], frozen=True):
    """Shows the table as it stands, with what has been told, before the same move goes on."""


class Glide(Step[Any], frozen=True):
    """Shows the pieces that are laid elsewhere travelling there, as when a board is tilted.

    Pieces whose poses changed alike move as one, and loose ones ride along from where they lie.
    """

    seconds: float = 1.0


class Clock(Struct, frozen=True):
    """Time to answer in. It pauses while other questions are asked, and restarts on a new name."""

    name: str
    seconds: float


TIME_UP = "time up"
"""The move that the window plays when a clock runs out."""


UNEXPLAINED = "That is not one of the moves on offer."


class Question(Step[S], frozen=True):
    """A step that is answered by a move."""

    def play(self, state: S, move: str) -> Steps:
        """Carry out a move, which is known to be legal."""
        raise NotImplementedError

    def accepts(self, state: S, move: str) -> bool:
        """Whether a move that is not listed is legal, as one with free text may be."""
        return False

    def why_not(self, state: S, move: str) -> str:
        """The rule that forbids a move, in the player's words. The move may be any text."""
        return UNEXPLAINED

    def secret(self, state: S, move: str) -> Secret | None:
        """Who sees the move, if not everyone does."""
        return None

    def reveals(self, state: S, move: str) -> bool:
        """Whether an open move shows anyone a hidden fact. The window does not undo those."""
        return False


class Ask(Question[S], frozen=True):
    """A question to a seat."""

    seat: int

    last_resort: ClassVar[str] = "discard"
    """The one move on offer when `moves` has none, or physics has refused them all."""

    def prompt(self, state: S) -> str:
        """The question in the player's words, as shown above the table."""
        raise NotImplementedError

    def moves(self, state: S) -> Sequence[str]:
        """The legal moves, as text. A Choose works them out from its kinds."""
        raise NotImplementedError

    def parse(self, move: str) -> Any:
        """The Move that the text spells, legal or not, if the question has kinds of move."""
        return None

    def label(self, state: S, move: str) -> str:
        """A legal move in the player's words, for its button or caption."""
        return move[:1].upper() + move[1:]

    def tell(self, state: S, move: str) -> str:
        """What the log says of a move after the mover's name, as in "took the honey"."""
        return ""

    def confide(self, state: S, move: str) -> str:
        """The same, for those who may see a secret move."""
        return self.tell(state, move)

    def is_private(self, state: S) -> bool:
        """Whether the seat needs its secrets to answer. If not, the screen is not handed over."""
        return True

    def clock(self, state: S) -> Clock | None:
        """If there is one, TIME_UP has to be among the moves."""
        return None

    def out_of_turn(self, state: S, seat: int) -> "Ask[S] | None":
        """The question that another seat may answer first. This one is then asked again."""
        return None

    def automatic(self, state: S) -> str:
        """A move for the window to play unasked, such as the one sensible way to pay, or ""."""
        return ""

    def unless_forced(self, state: S) -> Steps:
        """This question, or else what follows from its only answer, which is played at once.

        With no answer, nothing follows.
        """
        moves = self.moves(state)
        return (self,) if len(moves) > 1 else self.play(state, moves[0]) if moves else ()


class OpenAsk(Ask[S], frozen=True):
    """A question that needs no secret to answer, in a game that has some."""

    def is_private(self, state: S) -> bool:
        return False


class Chance(Question[S], frozen=True):
    """A draw or a roll."""

    told: ClassVar[str] = ""
    """The log's sentence for it. It needs none if a Tell follows at once."""

    def tell(self, state: S, move: str) -> str:
        """The same, where `told` cannot give it. Of a secret, `move` may be only the cover."""
        return self.told

    def weights(self, state: S) -> Mapping[str, float]:
        """Each possible move, with a positive weight in proportion to its odds."""
        raise NotImplementedError


class Settle(Step[S], frozen=True):
    """A question to the table: let time pass, and say what happened. Skipped without physics."""

    def settling(self, state: S) -> Settling:
        """How time is to pass, and which pieces are set going."""
        raise NotImplementedError

    def read(self, state: S, reading: Reading) -> Steps:
        """Write what happened into the state, and return the steps to take next."""
        raise NotImplementedError


def steps_from(returned: Steps | Step[Any] | None, method: Callable[..., object]) -> Steps:
    if returned is None or isinstance(returned, Step):
        raise blamed(method, "has to return a list of the steps to take next, or [] for none")
    return returned


def blamed(method: Callable[..., object], fault: str) -> BadInput:
    code = method.__code__
    return BadInput(f"{code.co_filename}:{code.co_firstlineno}: {method.__qualname__} {fault}")
