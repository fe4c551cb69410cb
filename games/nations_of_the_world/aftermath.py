"""After the last round: the scores, and the stickers that change the box for good."""

from tabletop.rules import Action, Chance, OpenAsk, Steps, Tell

from . import scoring
from .box import AGENDAS, KINDS, RESOURCES, SHIFT_SPACES, SHIFTS, SMALLEST_DECK, title
from .state import Assembly, Stage

SKIP = "skip"


def scarcest(state: Assembly, seat: int) -> list[str]:
    """The resources that a nation ended with least of."""
    counts = {kind: state.nations[seat].hand.cards.count(kind) for kind in RESOURCES}
    return [kind for kind, count in counts.items() if count == min(counts.values())]


def scorer_of(state: Assembly, score: int) -> int:
    tied = (seat for seat in state.seats if state.final[seat] == score)
    return min(tied, key=lambda seat: (state.influence(seat), state.nations[seat].mat))


class Reckon(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        state.clear_board()
        hands, news = state.hands(), [f"The game is over: {state.ending()}."]
        for seat, nation in enumerate(state.nations):
            nation.hand.show(nation.hand.cards)
            done, needed = scoring.progress(state, seat, hands)
            state.fulfilled += [seat] * (done >= needed)
            parts = scoring.breakdown(state, seat, hands)
            sources = ", ".join(f"{points} for {part}" for part, points in parts.items() if points)
            news.append(f"{state.name(seat)} scores {sources or 'nothing'}.")
        state.final, state.stage, state.ballots = state.scores(), "icons", {}
        best = max(state.final)
        state.world.annals.append(f"{' & '.join(map(state.name, state.winners()))}, {best}")
        winner, lowest = scorer_of(state, best), scorer_of(state, min(state.final))
        in_mat_order = sorted(state.seats, key=lambda seat: state.nations[seat].mat)
        return (
            *map(Tell, news),
            *map(Evolve, in_mat_order),
            Present("agenda"),
            Adopt(lowest),
            Present("shift"),
            PickShift(winner),
            PickShift(winner),
            StickShift(lowest),
            Restock(),
        )


class Present(Action[Assembly], frozen=True):
    """Lays a sheet of stickers on the board."""

    sheet: Stage

    def run(self, state: Assembly) -> Steps:
        state.stage = self.sheet
        return ()


class Evolve(OpenAsk[Assembly], frozen=True):
    def prompt(self, state: Assembly) -> str:
        kinds = " or ".join(map(title, scarcest(state, self.seat)))
        return f"{state.name(self.seat)} may evolve, for good: drag {kinds} onto one of its icons."

    def moves(self, state: Assembly) -> list[str]:
        slots, kinds = enumerate(state.mat(self.seat).slots, 1), scarcest(state, self.seat)
        return [f"evolve {n} {k}" for n, layers in slots for k in kinds if k != layers[-1]] + [SKIP]

    def label(self, state: Assembly, move: str) -> str:
        if move == SKIP:
            return "Keep my icons"
        _, slot, kind = move.split()
        old, points = state.world.icons(state.nations[self.seat].mat)[int(slot) - 1]
        return f"{title(kind)} scores {points} in place of {title(old)}"

    def play(self, state: Assembly, move: str) -> Steps:
        if move == SKIP:
            return ()
        change = f"{state.name(self.seat)} evolves: {self.label(state, move)}."
        _, slot, kind = move.split()
        state.mat(self.seat).slots[int(slot) - 1].append(kind)
        return (Tell(state.record(change)),)

    def why_not(self, state: Assembly, move: str) -> str:
        kinds, kind = scarcest(state, self.seat), move.rpartition(" ")[2]
        if kind in RESOURCES and kind not in kinds:
            return f"It has to be one that you held least of: {' or '.join(map(title, kinds))}."
        return f"Cover an icon with a different one, as in {self.moves(state)[0]}, or skip."


class Adopt(OpenAsk[Assembly], frozen=True):
    def prompt(self, state: Assembly) -> str:
        return f"{state.name(self.seat)} scored least, so it may drag a new Agenda onto its mat."

    def moves(self, state: Assembly) -> list[str]:
        return [f"adopt {agenda}" for agenda in state.world.spare_agendas()] + [SKIP]

    def label(self, state: Assembly, move: str) -> str:
        if move == SKIP:
            return f"Keep {title(state.agenda(self.seat))}"
        return f"{title(move)}: {AGENDAS[move.split()[1]]}"

    def play(self, state: Assembly, move: str) -> Steps:
        if move == SKIP:
            return ()
        old, new = state.agenda(self.seat), move.split()[1]
        state.mat(self.seat).agendas.append(new)
        change = f"{state.name(self.seat)} gives up {title(old)} for {title(new)}."
        return (Tell(state.record(change)),)

    def why_not(self, state: Assembly, move: str) -> str:
        return f"Adopt a spare Agenda ({', '.join(state.world.spare_agendas())}), or skip."


class PickShift(OpenAsk[Assembly], frozen=True):
    def prompt(self, state: Assembly) -> str:
        which = "a second Global Shift" if state.picked else "two Global Shifts"
        return f"{state.name(self.seat)} won. Touch {which}; the lowest scorer will stick one on."

    def moves(self, state: Assembly) -> list[str]:
        return [f"pick {s}" for s in state.world.spare_shifts() if s not in state.picked]

    def label(self, state: Assembly, move: str) -> str:
        return f"{title(move)}: {SHIFTS[move.split()[1]]}"

    def play(self, state: Assembly, move: str) -> Steps:
        state.picked.append(move.split()[1])
        return ()

    def why_not(self, state: Assembly, move: str) -> str:
        return "Pick a Shift that is neither on the board nor picked already."


class StickShift(OpenAsk[Assembly], frozen=True):
    def prompt(self, state: Assembly) -> str:
        first, second = map(title, state.picked)
        return f"Drag {first} or {second} to a Global Shift space. It may cover an older one."

    def moves(self, state: Assembly) -> list[str]:
        return [f"stick {s} {space + 1}" for s in state.picked for space in range(SHIFT_SPACES)]

    def label(self, state: Assembly, move: str) -> str:
        _, shift, space = move.split()
        layers = state.world.shifts[int(space) - 1]
        return f"{title(shift)} {f'replaces {title(layers[-1])}' if layers else 'begins'}"

    def play(self, state: Assembly, move: str) -> Steps:
        change = f"Global Shift: {self.label(state, move)}."
        _, shift, space = move.split()
        state.world.shifts[int(space) - 1].append(shift)
        state.picked, state.stage = [], "over"
        return (Tell(state.record(change)),)

    def why_not(self, state: Assembly, move: str) -> str:
        return f"Stick one of the winner's two in space 1, 2 or 3, as in {self.moves(state)[0]}."


class Restock(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        missing = SMALLEST_DECK - sum(state.world.stock().values())
        if missing <= 0:
            return ()
        change = f"Discoveries bring the deck back to {SMALLEST_DECK} cards."
        return (Tell(state.record(change)), *[Discover()] * missing)


class Discover(Chance[Assembly], frozen=True):
    def weights(self, state: Assembly) -> dict[str, float]:
        return {f"discover {kind}": 1 for kind in KINDS}

    def play(self, state: Assembly, move: str) -> Steps:
        kind = move.split()[1]
        state.world.discoveries.append(kind)
        state.deck[kind] += 1
        state.deck_size += 1
        return ()

    def why_not(self, state: Assembly, move: str) -> str:
        return "A discovery is a card of any kind, as in discover oil."
