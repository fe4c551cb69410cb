"""The engine behind Match: takes a move through the rules and physics, and keeps the record."""

import copy
import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import structs

from tabletop.common.errors import BadInput, CheckFailed, IllegalMove
from tabletop.match import chance, notation
from tabletop.match.flow import advance
from tabletop.match.positions import Position, Stack, freeze, thaw
from tabletop.match.secrecy import audience_for
from tabletop.match.spectators import Spectator
from tabletop.match.stage import Allowance, Stage
from tabletop.match.terms import Terms
from tabletop.model.motion import Body, Motion, standing
from tabletop.model.pieces import Piece
from tabletop.rules.placing import Put
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, Chance, Question, blamed, steps_from
from tabletop.rules.telling import SILENT, who
from tabletop.store.saves import Actor


class Skipped(NamedTuple):
    """What came before a referee's first position. Draws and bots depend on nothing more."""

    moves: int = 0
    draws: int = 0


def resignation(seat: int) -> str:
    """The `move` of the position at which a seat resigned."""
    return f"resign {seat}"


class Referee:
    """Anyone may read its fields, but only this package writes them."""

    def __init__(
        self, terms: Terms, positions: list[Position], now: int, manual_chance: bool
    ) -> None:
        self.terms = terms
        self.game = terms.game
        self.positions = positions
        """Every position so far, then those that have been undone."""
        self.manual_chance = manual_chance
        self.viewer: int | None = None
        """The seat through whose eyes `motions` are recorded. None is an onlooker."""
        self.allowance: Allowance | None = None
        self.spectator: Spectator | None = None
        self.skipped = Skipped()
        self.go_to(now)

    @classmethod
    def start(
        cls, terms: Terms, manual_chance: bool = False, spectator: Spectator | None = None
    ) -> "Referee":
        arranging = terms.game.arranging if terms.is_arranging else None
        start = arranging.start if arranging else terms.game.start
        state, steps = start(terms.setup())
        audience = audience_for(terms.game, None, None)
        table = terms.game.table
        stage = Stage(table, [], {}, audience, spectator=spectator) if terms.physics else None
        stack, bodies, news = advance(state, tuple(steps_from(steps, start)), stage)
        referee = cls(terms, [Position(freeze(state), stack, bodies, news=news)], 0, manual_chance)
        referee.motions = stage.motions if stage else []
        if not manual_chance:
            referee.show_to(spectator)
            referee.roll_all()
            referee.show_to(None)
        return referee

    def go_to(self, now: int) -> None:
        self.now = now
        self.position = self.positions[now]
        self.state = thaw(self.game, self.position.state)
        self.refused: dict[str, str] = {}
        """Moves that physics has refused this turn, with its reasons."""
        self.motions: list[Motion] = []
        """How the pieces moved in the latest call of `play`, even if it was refused."""
        self._legal: Sequence[str] | None = None

    def start_afresh(self, steps: Stack) -> None:
        """Make `state`, however it was changed, the set-up. With no steps, the stack stays."""
        stack, _, news = advance(self.state, steps or self.position.steps, None)
        self.positions = [Position(freeze(self.state), stack, {}, news=news)]
        self.go_to(0)

    def move_body(self, piece: str, body: Body) -> None:
        bodies = self.position.bodies | {piece: body}
        self.position = self.positions[self.now] = structs.replace(self.position, bodies=bodies)

    def amend(self, **changes: Any) -> None:
        """Change terms that play does not depend on, such as who sits in each seat."""
        self.terms = dataclasses.replace(self.terms, **changes)

    def draw_by_hand(self) -> None:
        """From now on, draws are moves that wait to be played."""
        self.manual_chance = True

    def draw_by_seed(self) -> None:
        """From now on, draws make themselves, starting with any that are due."""
        self.manual_chance = False
        self.roll_all()

    def record_for(self, viewer: int | None) -> None:
        self.viewer = viewer

    def show_to(self, spectator: Spectator | None) -> None:
        """It is given the viewer's motions as they are worked out. Clones give it none."""
        self.spectator = spectator

    def limit_physics(self, allowance: Allowance) -> None:
        self.allowance = allowance

    def forget_motions(self) -> None:
        self.motions = []

    def clone(self) -> "Referee":
        twin = copy.copy(self)
        twin.spectator = None
        twin.positions = self.positions.copy()
        twin.state = thaw(self.game, self.position.state)
        twin.refused = self.refused.copy()
        return twin

    def at(self, index: int) -> "Referee":
        """A copy that stands at another position."""
        twin = self.clone()
        twin.go_to(index)
        return twin

    @property
    def question(self) -> Question[Any] | None:
        steps = self.position.steps
        return steps[0] if steps else None  # type: ignore[return-value]  # see advance

    @property
    def to_move(self) -> Actor | None:
        steps = self.position.steps
        if not steps:
            return None
        return steps[0].seat if isinstance(steps[0], Ask) else "chance"

    def legal_moves(self) -> Sequence[str]:
        if self._legal is None:
            question = self.question
            if isinstance(question, Ask):
                moves = question.moves(self.state)
                if self.refused:
                    moves = [move for move in moves if move not in self.refused]
                self._legal = moves or [question.last_resort]
            else:
                self._legal = list(self.chance_odds())
        return self._legal

    def chance_odds(self) -> dict[str, float]:
        question = self.question
        weights = question.weights(self.state) if isinstance(question, Chance) else {}
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items()}

    def winners(self) -> list[int]:
        """Never a seat that has resigned. If the rules name only those, the best of the rest."""
        if self.position.steps:
            return []
        if not (resigned := self.resigned()):
            if (par := self.terms.par) is not None:
                return [0] if self.state.scores()[0] >= par else []
            return self.state.winners()
        rest = [seat for seat in range(self.terms.players) if seat not in resigned]
        if self.is_conceded:
            return [] if self.state.is_team_game else rest
        named, scores = self.state.winners(), self.state.scores()
        best = [seat for seat in rest if scores[seat] == max(scores[other] for other in rest)]
        return named and ([seat for seat in named if seat in rest] or best)

    def resigned(self) -> list[int]:
        changes = {position.move for position in self.played() if position.by is None}
        return [seat for seat in range(self.terms.players) if resignation(seat) in changes]

    @property
    def is_conceded(self) -> bool:
        """Whether a resignation ended the game. Its state is then not that of a finished one."""
        return not self.position.steps and self.position.by is None and bool(self.resigned())

    def ending(self) -> str:
        return "by resignation" if self.is_conceded else self.state.ending()

    def played(self) -> list[Position]:
        return self.positions[1 : self.now + 1]

    @property
    def moves_made(self) -> int:
        return self.skipped.moves + self.now

    def count_to(self, index: int) -> Skipped:
        draws = [position.by for position in self.positions[1 : index + 1]].count("chance")
        return Skipped(self.skipped.moves + index, self.skipped.draws + draws)

    def annotate(self, index: int, **remarks: object) -> None:
        """Set the `note`, `seconds` or `secret` of a position."""
        self.positions[index] = structs.replace(self.positions[index], **remarks)
        self.position = self.positions[self.now]

    def seen_by(self, seat: int | None) -> State:
        state = thaw(self.game, self.position.state)
        state.hide_from(seat)
        return state

    def pieces(self, seat: int | None) -> list[Piece]:
        """The table as a seat sees it."""
        return standing(self.game.table.lay_out(self.seen_by(seat)), self.position.bodies)

    def play(self, move: str, seat: int | None = None) -> None:
        question, rest = self.question, self.position.steps[1:]
        if question is None:
            raise IllegalMove(f"{move}: The game is over.")
        if seat is not None and seat != self.to_move:
            question, rest = self._out_of_turn(move, seat), self.position.steps
            move = self._matched(move, question, question.moves(self.state))
        elif move not in self.legal_moves():
            move = self._matched(move, question, self.legal_moves())
        self.motions = []
        self._commit(question, move, rest)
        if not self.manual_chance:
            self.roll_all()

    def legal_move(self, typed: str) -> str:
        """The legal move that the text means, without playing it."""
        assert self.question is not None
        return self._matched(typed, self.question, self.legal_moves())

    def why_not(self, move: str, question: Question[Any]) -> str:
        """A seat's refusal is worded from what it knows, so that trying a move reveals nothing."""
        state = self.seen_by(question.seat) if isinstance(question, Ask) else self.state
        return self.refused.get(move) or question.why_not(state, move)

    def roll(self) -> None:
        """Make the draw that is due."""
        assert self.question is not None
        self._commit(self.question, self.next_draw(), self.position.steps[1:])

    def next_draw(self) -> str:
        question = self.question
        assert isinstance(question, Chance)
        number = self.count_to(self.now).draws
        weights = question.weights(self.state)
        if not weights:
            raise blamed(question.weights, "gave nothing to draw")
        fixed = (
            m for m in self.position.stacked if m in weights or question.accepts(self.state, m)
        )
        return next(fixed, None) or chance.draw(weights, self.terms.seed, number)

    def roll_all(self) -> None:
        while (steps := self.position.steps) and isinstance(steps[0], Chance):
            self.roll()

    def decisions(self) -> list[int]:
        """The index of each position at which a player or designer decided, undone or not."""
        return [n - 1 for n, p in enumerate(self.positions) if p.by not in (None, "chance")]

    def undo(self) -> bool:
        earlier = [index for index in self.decisions() if index < self.now]
        if earlier:
            self.go_to(earlier[-1])
        return bool(earlier)

    def redo(self) -> bool:
        last = len(self.positions) - 1
        if self.now == last:
            return False
        self.go_to(next((index for index in self.decisions() if index > self.now), last))
        if not self.manual_chance:
            self.roll_all()
        return True

    def _out_of_turn(self, move: str, seat: int) -> Ask[Any]:
        if seat not in range(self.terms.players):
            raise BadInput(f"there is no seat {seat!r} among {self.terms.players} players")
        question = self.question
        if isinstance(question, Ask) and (aside := question.out_of_turn(self.state, seat)):
            return aside
        raise IllegalMove(f"{move}: It is not {self.terms.names[seat]}'s turn.")

    def _matched(self, typed: str, question: Question[Any], legal: Sequence[str]) -> str:
        """The legal move that the text means."""
        if not isinstance(typed, str):
            raise IllegalMove(f"A move is text, such as {legal[0]!r}, not {typed!r}.")
        if len(typed) > notation.LONGEST_MOVE:
            raise IllegalMove(f"A move may have at most {notation.LONGEST_MOVE} characters.")
        if spelt := notation.spelling(typed, legal):
            return spelt
        move = notation.tidy(typed)
        if move not in self.refused and question.accepts(self.state, move):
            return move
        shown = " ".join(typed.split())
        shown = shown if shown and shown.isprintable() else repr(shown)
        raise IllegalMove(f"{shown}: {self.why_not(move, question)}")

    def _commit(self, question: Question[Any], move: str, rest: Stack) -> None:
        state, was = self.state, self.position
        # An edited table need not be one that the rules could reach, so physics cannot belie it.
        objections = (CheckFailed,) if isinstance(question, Ask) else (CheckFailed, IllegalMove)
        stage = self._stage(objections if was.is_edited else ())
        try:
            secret = question.secret(state, move)
            if self.spectator and isinstance(question, Ask) and not secret:
                self._announce(self.spectator, question, move)
            if stage and isinstance(question, Ask) and isinstance(put := question.parse(move), Put):
                following = stage.put_down(state, question, put, move)
            else:
                following = steps_from(question.play(state, move), question.play)
            steps, bodies, news = advance(state, (*following, *rest), stage)
        except BaseException as error:
            self.state, self._legal = thaw(self.game, was.state), None
            if isinstance(error, IllegalMove):
                self.refused[move] = str(error)
                raise IllegalMove(f"{move}: {error}") from None
            raise
        finally:
            if stage:
                self.motions = self.motions + stage.motions
        by: Actor = question.seat if isinstance(question, Ask) else "chance"
        stacked = was.stacked
        if move in stacked:
            stacked = stacked[: stacked.index(move)] + stacked[stacked.index(move) + 1 :]
        self._append(
            Position(
                freeze(state),
                steps,
                bodies,
                move,
                by,
                secret,
                0.0,
                "",
                news,
                was.is_edited,
                stacked,
            )
        )

    def _announce(self, spectator: Spectator, ask: Ask[Any], move: str) -> None:
        if (words := ask.tell(self.seen_by(self.viewer), move)) not in ("", SILENT):
            spectator.send(f"{who(ask.seat)} {words}.")

    def record_edit(self, words: str, steps: Stack, stacked: tuple[str, ...] | None = None) -> None:
        """Make a position of `state`, which a designer has changed, whatever physics says."""
        stage = self._stage((CheckFailed, IllegalMove), thaw(self.game, self.position.state))
        steps, bodies, news = advance(self.state, steps, stage)
        self.motions = stage.motions if stage else []
        stacked = self.position.stacked if stacked is None else stacked
        marks: dict[str, Any] = {"news": news, "is_edited": True, "stacked": stacked}
        self._append(Position(freeze(self.state), steps, bodies, words, "designer", **marks))

    def record_seating(self, words: str, news: tuple[str, ...], ends_game: bool = False) -> None:
        """Make a position of `state`, for a change of who plays."""
        was = self.position
        marks: dict[str, Any] = {"news": news, "is_edited": was.is_edited, "stacked": was.stacked}
        steps = () if ends_game else was.steps
        self._append(Position(freeze(self.state), steps, was.bodies, words, **marks))

    def _stage(
        self, overlooked: tuple[type[Exception], ...], before: State | None = None
    ) -> Stage | None:
        if not self.terms.physics:
            return None
        table, state = self.game.table, self.state if before is None else before
        audience, bodies = audience_for(self.game, self.viewer, state), self.position.bodies
        laid = table.lay_out(state)
        return Stage(table, laid, bodies, audience, self.allowance, overlooked, self.spectator)

    def _append(self, position: Position) -> None:
        self.position = position
        self.now += 1
        self.positions[self.now :] = (position,)
        self._legal = None
        if self.refused:
            self.refused = {}
