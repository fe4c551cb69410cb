"""Before the first round: mats for the newcomers, and two cards each."""

from tabletop.rules import Action, Chance, OpenAsk, Secret, Setup, Steps, Tell, Write

from .box import KINDS, MAT_NUMBERS, PRINTS, SPACES, Variant
from .hands import Hand
from .rounds import Draw, Round
from .state import NO_MAT, Assembly, Nation
from .world import World

FIRST_HAND = 2


def start(setup: Setup[Variant]) -> tuple[Assembly, Steps]:
    world: World = setup.legacy
    owned = {mat.owner: number for number, mat in enumerate(world.mats)}
    nations = [
        Nation(name, is_bot, owned.get(name, NO_MAT), Hand())
        for name, is_bot in zip(setup.names, setup.is_bot, strict=True)
    ]
    deck, seating = world.stock(), list(range(setup.players))
    surfaced = dict.fromkeys(KINDS, 0)
    state = Assembly(setup.options, world, nations, seating, deck, sum(deck.values()), surfaced)
    state.board = [""] * SPACES
    return state, (Convene(),)


def newcomers(state: Assembly) -> list[int]:
    return [seat for seat in state.seats if state.nations[seat].mat == NO_MAT]


def free_mats(state: Assembly) -> list[int]:
    """Those that nobody owns or, once there are none, those of absent players."""
    in_use = {nation.mat for nation in state.nations}
    idle = [number for number in range(len(PRINTS)) if number not in in_use]
    return [number for number in idle if not state.world.mats[number].owner] or idle


class Convene(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        if waiting := newcomers(state):
            return (Lot() if len(waiting) > 1 else TakeMat(waiting[0]), self)
        state.stage = "rounds"
        return (*(Deal(seat) for seat in state.seats for _ in range(FIRST_HAND)), Round())


class Lot(Chance[Assembly], frozen=True):
    """Which newcomer chooses next."""

    def weights(self, state: Assembly) -> dict[str, float]:
        return {f"lot {seat + 1}": 1 for seat in newcomers(state)}

    def play(self, state: Assembly, move: str) -> Steps:
        return (TakeMat(int(move.split()[1]) - 1),)

    def why_not(self, state: Assembly, move: str) -> str:
        return f"The lot falls on a player with no mat: {', '.join(self.weights(state))}."


class TakeMat(OpenAsk[Assembly], frozen=True):
    def prompt(self, state: Assembly) -> str:
        return "Choose your nation, to keep from game to game. Point at a mat to read it."

    def moves(self, state: Assembly) -> list[str]:
        return [f"mat {PRINTS[number].word}" for number in free_mats(state)]

    def label(self, state: Assembly, move: str) -> str:
        return f"Speak for {state.world.mats[MAT_NUMBERS[move[4:]]].name}"

    def play(self, state: Assembly, move: str) -> Steps:
        nation = state.nations[self.seat]
        nation.mat = MAT_NUMBERS[move[4:]]
        state.mat(self.seat).owner = nation.player
        news = Tell(state.record(f"{nation.player} takes the mat of {state.name(self.seat)}."))
        return (news,) if nation.is_bot else (news, Rename(self.seat))

    def why_not(self, state: Assembly, move: str) -> str:
        if move.startswith("mat ") and move[4:] in MAT_NUMBERS:
            mat = state.world.mats[MAT_NUMBERS[move[4:]]]
            return f"{mat.name} belongs to {mat.owner}."
        return f"Take a free mat, as in {self.moves(state)[0]}."


class Rename(Write[Assembly], frozen=True):
    may_skip = True

    def prompt(self, state: Assembly) -> str:
        return f"Give {state.name(self.seat)} a new name, if you like."

    def is_private(self, state: Assembly) -> bool:
        return False

    def suggestion(self, state: Assembly) -> str:
        return state.name(self.seat)

    def write(self, state: Assembly, text: str) -> Steps:
        mat = state.mat(self.seat)
        old, mat.name = mat.name, text
        return (Tell(state.record(f"{old} is renamed {text}.")),) if text != old else ()


class Deal(Draw, frozen=True):
    to: int
    verb = "deal"

    def secret(self, state: Assembly, move: str) -> Secret | None:
        return None if state.is_under("open-books") else Secret((self.to,), "deal ?")

    def take(self, state: Assembly, kind: str) -> None:
        if state.is_under("open-books"):
            state.award(kind, self.to)
        else:
            state.nations[self.to].hand.deal(kind)
