"""Positions of Last 'Bot Standing, arranged by hand."""

from games.last_bot_standing.rules.board import FACINGS, FLOOR, GRID, with_square
from games.last_bot_standing.rules.components import Fitting, Robot, price_of
from games.last_bot_standing.rules.state import Trap
from games.last_bot_standing.rules.turn import Resume
from tabletop import Match, load_game, make_bot
from tabletop.testing import arrange, state_of

GAME = load_game("last-bot-standing")
NAMES = ["Ann", "Bob", "Cy", "Dee"]
BYSTANDERS = ["j10 west wheels optical", "a10 east wheels optical"]


def robot_of(match, seat=0):
    return state_of(match).robots[seat]


def square(match, name):
    return state_of(match).terrain[GRID.named(name)]


def place_of(match, seat=0):
    robot = robot_of(match, seat)
    return f"{GRID.names[robot.cell]} {FACINGS[robot.facing]}"


def robot(words):
    """Such as "a1 east wheels saw=3", where 3 is damage. By default it is light all through."""
    place, facing, *parts = words.split()
    made = Robot(place.upper(), cell=GRID.named(place), facing=FACINGS.index(facing))
    for kind in ("chassis", "battery"):
        if kind not in words:
            parts.append(f"light-{kind}")
    for part, _, damage in (part.partition("=") for part in parts):
        made.fit(part, Fitting(int(damage or 0)))
    made.value = price_of(made.parts)
    made.power_up()
    return made


def arena(*robots, round=2, traps=None, physics=False, options=None, **squares):
    """Ann's turn, on a bare floor but for the squares given. Bystanders make the seats up to 3."""
    robots = [*robots, *BYSTANDERS[: max(0, 3 - len(robots))]]
    match = new_game(len(robots), physics=physics, manual_chance=True, options=options or {})
    state = state_of(match)
    state.robots, state.order = [robot(words) for words in robots], list(range(len(robots)))
    state.phase, state.round, state.terrain = "fighting", round, FLOOR * len(GRID.cells)
    state.traps = {GRID.named(name): Trap(kind, 1) for name, kind in (traps or {}).items()}
    for name, kind in squares.items():
        state.terrain = with_square(state.terrain, GRID.named(name), kind)
    return arrange(match, Resume(), benches=[])


def until_turn_of(match, seat):
    """Everyone ends their turn, until this seat's next one."""
    while match.to_move == seat:
        match.play("end")
    while match.to_move != seat:
        match.play("end")
    return match


def new_game(players=3, seed=0, **terms):
    terms = {"names": NAMES[:players], "physics": False} | terms
    return Match(GAME, seed=seed, **terms)


def played_out(match, bot="greedy", seed=0):
    player = make_bot(bot, seed)
    while match.to_move is not None:
        match.play(player.choose(match))
    return match
