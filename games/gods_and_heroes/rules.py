"""The course of a game: rounds, turns, and each hero's move and deed."""

from tabletop.rules import Action, Ask, Setup, Steps, Tell, counted, listed

from .asking import land_name
from .creation import NextPainter
from .dealings import Partner
from .deeds import DEEDS, Deed
from .draft import Muster
from .gathering import gather
from .heroes import Hero
from .legends import Inscribe
from .state import RESOURCES, WONDER_BLOCKS, YIELDS, Age, Annals, Player, Tuning
from .travel import ends, escorts, objection_to_move, set_escort
from .world import CELL_NAMED, CELL_NAMES, MOST_LANDS, Land


def start(setup: Setup[Tuning]) -> tuple[Age, Steps]:
    past: Annals = setup.legacy
    tuning = setup.options
    state = Age(tuning, setup.seed, [], past.lands, past.cities, past.legends, past.victors)
    for seat, name in enumerate(setup.names):
        stock = {kind: tuning.stock * (kind in YIELDS.values()) for kind in RESOURCES}
        gods = [land.god for land in state.lands]
        player = Player(name, setup.is_bot[seat], stock, is_new=name not in gods)
        if not player.is_new:
            player.land = gods.index(name)
        elif len(state.lands) < MOST_LANDS:
            player.land = len(state.lands)
            state.lands += (Land(name, name=land_name(state)),)
            state.painters.append(seat)
        state.players.append(player)
    return state, (NextPainter(), Muster(), NextRound())


class NextRound(Action[Age], frozen=True):
    def run(self, state: Age) -> Steps:
        if state.round == state.tuning.rounds or len(state.wonder) == WONDER_BLOCKS:
            return (Inscribe(),)
        state.phase = "play"
        state.round += 1
        return (*(Dawn(seat) for seat in state.order), self)


class Dawn(Action[Age], frozen=True):
    seat: int

    def run(self, state: Age) -> Steps:
        state.may_swap, state.traded = True, []
        for hero in state.heroes_of(self.seat):
            hero.is_ready, hero.points = True, hero.speed
        return (*gather(state, self.seat), Resume(self.seat))


class Resume(Action[Age], frozen=True):
    seat: int

    def run(self, state: Age) -> Steps:
        has_more = state.may_swap or any(hero.is_ready for hero in state.heroes_of(self.seat))
        return (Turn(self.seat),) if has_more else ()


class Turn(Ask[Age], frozen=True):
    def prompt(self, state: Age) -> str:
        if any(hero.is_ready for hero in state.heroes_of(self.seat)):
            return "Pick up a hero and put it on a lit triangle, or touch its card to act in place."
        return "Your heroes have all acted. Offer a swap, or end your turn."

    def moves(self, state: Age) -> list[str]:
        moves = []
        for hero in state.heroes_of(self.seat):
            if hero.is_ready:
                moves += [f"move {hero.card} {CELL_NAMES[cell]}" for cell in ends(state, hero)]
                moves.append(f"stay {hero.card}")
        return [*moves, *["swap"] * state.may_swap, "end"]

    def label(self, state: Age, move: str) -> str:
        match move.split():
            case ["move", card, name]:
                hero, cell = state.hero(card), CELL_NAMED[name]
                city, cost = state.city_at(cell), ends(state, hero)[cell]
                place = city.name if city else f"this {state.world.terrain[cell]}"
                return f"{hero.name} to {place}: {cost} of {hero.points} points"
            case ["stay", card]:
                return f"{state.hero(card).name} acts without moving"
        return "Offer a swap" if move == "swap" else "End turn"

    def play(self, state: Age, move: str) -> Steps:
        match move.split():
            case ["move", card, name]:
                hero = state.hero(card)
                origin, cell = hero.cell, CELL_NAMED[name]
                hero.points -= ends(state, hero)[cell]
                hero.cell = cell
                escort = Escort(self.seat, card, origin)
                steps = escort.unless_forced(state) if state.city_at(origin) else ()
                return (*steps, Arrive(card, True), Resume(self.seat))
            case ["stay", card]:
                return (Arrive(card, False), Resume(self.seat))
            case ["swap"]:
                state.may_swap = False
                return (*Partner(self.seat).unless_forced(state), Resume(self.seat))
        for hero in state.heroes_of(self.seat):
            hero.is_ready = False
        return ()

    def why_not(self, state: Age, move: str) -> str:
        own = {hero.card: hero for hero in state.heroes_of(self.seat)}
        match move.split():
            case ["move" | "stay", card, *_] if card not in own:
                return f"That hero is not yours. You have {listed(card.title() for card in own)}."
            case ["move" | "stay", card, *_] if not own[card].is_ready:
                return f"{own[card].name} has acted this turn."
            case ["move", card, name] if CELL_NAMED.get(name) in state.world.terrain:
                return objection_to_move(state, own[card], CELL_NAMED[name])
            case ["swap"]:
                return "You may offer one swap a turn."
        return "Write move HERO TRIANGLE, stay HERO, swap or end."


class Escort(Ask[Age], frozen=True):
    card: str
    origin: int

    def prompt(self, state: Age) -> str:
        hero, city = state.hero(self.card), state.city(self.origin)
        return f"How many troops does {hero.name} lead out of {city.name}?"

    def moves(self, state: Age) -> list[str]:
        return [f"lead {troops}" for troops in escorts(state, state.hero(self.card), self.origin)]

    def label(self, state: Age, move: str) -> str:
        troops = int(move[-1])
        left = state.troops_at(self.origin) + state.hero(self.card).troops - troops
        return f"Lead {counted(troops, 'troop')}, leave {left}"

    def play(self, state: Age, move: str) -> Steps:
        set_escort(state, state.hero(self.card), self.origin, int(move[-1]))
        return ()

    def why_not(self, state: Age, move: str) -> str:
        return f"Choose how many troops go along: {' or '.join(self.moves(state))}."


class Arrive(Action[Age], frozen=True):
    card: str
    has_moved: bool

    def run(self, state: Age) -> Steps:
        hero = state.hero(self.card)
        may_go_on = bool(self.has_moved and hero.points and state.city_at(hero.cell))
        act = Act(hero.seat, self.card, may_go_on)
        if len(act.moves(state)) > 1:
            return (act,)
        hero.is_ready = False
        return (Tell(f"{hero.name} finds no deed to do."),)


def deed_of(move: str, hero: Hero) -> tuple[Deed, int] | None:
    """The deed that a move names, legal or not, and its cell."""
    verb, _, name = move.partition(" ")
    if move in DEEDS and not DEEDS[move].is_aimed:
        return DEEDS[move], hero.cell
    if verb in DEEDS and DEEDS[verb].is_aimed and name in CELL_NAMED:
        return DEEDS[verb], CELL_NAMED[name]
    return None


class Act(Ask[Age], frozen=True):
    card: str
    may_go_on: bool = False
    """Whether the hero has called at a city, where it can change troops, with points to spare."""

    def prompt(self, state: Age) -> str:
        can_found = any(move.startswith("found") for move in self.moves(state))
        hint = " To found a city, touch a lit triangle." * can_found
        return f"Choose one deed for {state.hero(self.card).name}.{hint}"

    def moves(self, state: Age) -> list[str]:
        hero = state.hero(self.card)
        around = (hero.cell, *state.world.neighbours[hero.cell])
        moves = [
            f"{verb} {CELL_NAMES[cell]}" if deed.is_aimed else verb
            for verb, deed in DEEDS.items()
            for cell in (around if deed.is_aimed else around[:1])
            if not deed.objection(state, hero, cell)
        ]
        return [*moves, *["onward"] * self.may_go_on, "rest"]

    def label(self, state: Age, move: str) -> str:
        hero = state.hero(self.card)
        if meant := deed_of(move, hero):
            return meant[0].label(state, hero, meant[1])
        return (
            "No deed" if move == "rest" else f"Move on, with {counted(hero.points, 'point')} left"
        )

    def play(self, state: Age, move: str) -> Steps:
        hero = state.hero(self.card)
        hero.is_ready = move == "onward"
        meant = deed_of(move, hero)
        return meant[0].do(state, hero, meant[1]) if meant else ()

    def why_not(self, state: Age, move: str) -> str:
        hero = state.hero(self.card)
        if not (meant := deed_of(move, hero)):
            return f"{hero.name} can do one of these: {', '.join(self.moves(state))}."
        deed, cell = meant
        if cell != hero.cell and cell not in state.world.neighbours[hero.cell]:
            return f"That does not share an edge with the triangle of {hero.name}."
        return deed.objection(state, hero, cell)
