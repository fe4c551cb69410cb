"""A round: one player's turn, the army phase and the uprising phase (R6)."""

from tabletop.rules import Action, Ask, Pause, Steps, Tell, counted, listed

from .actions import act, actions_on_offer, flag_walls
from .army import Draw
from .items import CUBES_OF, ITEMS, kinds_of, title
from .orders import CARDS_A_ROUND
from .refusals import objection
from .state import ACTIONS, GOAL, LAST_ROUND, Rising
from .streets import PLACES, UNITS, place_name, unit_name, wall_name
from .walls import layers

_HOW = {
    "move": "a place to move",
    "loot": "a shop to loot",
    "take": "a card to use",
    "build": "a card to use",
    "fight": "an enemy to fight",
}


class Turn(Ask[Rising], frozen=True):
    def prompt(self, state: Rising) -> str:
        ways = dict.fromkeys(_HOW[move.split()[0]] for move in actions_on_offer(state))
        if not ways:
            flag = "Raise the flag to score, or end" if flag_walls(state) else "End"
            return f"No actions left. {flag} your turn."
        left = [counted(state.actions, "action")] if state.actions else []
        left += [f"a free {state.free_action.capitalize()}"] if state.free_action else []
        return f"You have {listed(left)}. Click {listed(ways, 'or')}."

    def moves(self, state: Rising) -> list[str]:
        return [
            *actions_on_offer(state),
            *(f"drop {kind}" for kind in kinds_of(state.rebel.hand)),
            *(f"flag {PLACES[wall]}" for wall in flag_walls(state)),
            "end",
        ]

    def play(self, state: Rising, move: str) -> Steps:
        if move.startswith("flag"):
            state.change_rebel(self.seat, place=PLACES.index(move.removeprefix("flag ")))
            state.is_flag_up = True
            told = f"{state.rebel.name} raises the flag on {wall_name(state.rebel.place)}."
            return [Tell(told), Pause(), *_AFTER_A_TURN]
        return _AFTER_A_TURN if move == "end" else [*act(state, move), self]

    def label(self, state: Rising, move: str) -> str:
        def costing(action: str, words: str) -> str:
            return f"{words} ({'free' if action == state.free_action else '1 action'})"

        here = state.rebel.place
        match move.split():
            case ["move", place]:
                return costing("move", f"Move to {place_name(PLACES.index(place))}")
            case ["loot", _]:
                return costing("take", f"Loot the {title(ITEMS[state.shops[here]])}")
            case ["take", kind]:
                return costing("take", f"Pick up the {title(kind)}")
            case ["drop", kind]:
                return f"Drop the {title(kind)} here (free)"
            case ["build", kind, site]:
                wall = wall_name(PLACES.index(site))
                return costing("build", f"{title(kind)}: build {CUBES_OF[kind]} cubes on {wall}")
            case ["fight", foe, _, kind]:
                name = unit_name(here // 3, UNITS.index(foe))
                return costing("fight", f"Drive off {name} with the {title(kind)}")
            case ["flag", site]:
                points = layers(state.wall(PLACES.index(site)))
                return f"Raise the flag at {site.upper()} for {counted(points, 'point')}"
        return "End turn"

    def why_not(self, state: Rising, move: str) -> str:
        return objection(state, move)


class Uprising(Action[Rising], frozen=True):
    """The end of a round (R15, R16, G13, G14)."""

    def run(self, state: Rising) -> Steps:
        state.acting, state.is_under_attack = None, False
        if fallen := state.fallen_streets():
            state.result = "overrun"
            return [Tell(f"No complete barricade is left in {listed(fallen)}: the army is in.")]
        told = []
        if state.is_flag_up:
            points = layers(state.wall(state.rebel.place))
            state.track = min(GOAL, state.track + points)
            flies = f"The flag flies over {counted(points, 'complete layer')}"
            told.append(Tell(f"{flies}: the uprising stands at {state.track}."))
        if state.track == GOAL:
            state.result = "won"
            return [*told, Tell("All Paris rises!")]
        state.is_flag_up = False
        if state.round == LAST_ROUND:
            state.result = "too late"
            return [*told, Tell(f"Round {LAST_ROUND} is over, and the rising has failed.")]
        state.round += 1
        state.actions, state.has_used_ability = ACTIONS, False
        return [*told, Turn(state.seat)]


_AFTER_A_TURN = (*[Draw()] * CARDS_A_ROUND, Uprising())
