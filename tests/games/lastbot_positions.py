"""Positions of Last 'Bot Standing, arranged by hand."""

import pytest

from games.last_bot_standing.arena import FACINGS, FLOOR, GRID, cell_named, with_square
from games.last_bot_standing.blueprints import price_of
from games.last_bot_standing.robots import Fitting, Robot
from games.last_bot_standing.state import Trap
from games.last_bot_standing.turns import Resume
from tabletop import IllegalMove, Match, load_game, make_bot
from tabletop.match.positions import Position, freeze
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee, advance
from tabletop.match.stage import Stage
from tabletop.match.terms import agree

GAME = load_game("last-bot-standing")
NAMES = ["Ann", "Bob", "Cy", "Dee"]
BYSTANDERS = ["j10 west wheels optical", "a10 east wheels optical"]


def state_of(match):
    return referee_of(match).state


def robot_of(match, seat=0):
    return state_of(match).robots[seat]


def square(match, name):
    return state_of(match).terrain[cell_named(name)]


def place_of(match, seat=0):
    robot = robot_of(match, seat)
    return f"{GRID.names[robot.cell]} {FACINGS[robot.facing]}"


def play(match, moves):
    for move in moves.split(", "):
        match.play(move)
    return match


def refused(match, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        match.play(move)


def robot(words):
    """Such as "a1 east wheels saw=3", where 3 is damage. By default it is light all through."""
    place, facing, *parts = words.split()
    made = Robot(place.upper(), cell=cell_named(place), facing=FACINGS.index(facing))
    for kind in ("chassis", "battery"):
        parts += [f"light-{kind}"] * (kind not in words)
    for part, _, damage in (part.partition("=") for part in parts):
        made.fit(part, Fitting(int(damage or 0)))
    made.value = price_of(made.parts)
    made.power_up()
    return made


def arena(*robots, round=2, traps=None, physics=False, **squares):
    """Ann's turn, on a bare floor but for the squares given. Bystanders make the seats up to 3."""
    robots = [*robots, *BYSTANDERS[: max(0, 3 - len(robots))]]
    terms = agree(GAME, len(robots), physics=physics, names=NAMES[: len(robots)])
    state, _ = GAME.start(terms.setup())
    state.robots, state.order = [robot(words) for words in robots], list(range(len(robots)))
    state.phase, state.round, state.terrain = "fighting", round, FLOOR * len(GRID.cells)
    state.traps = {cell_named(name): Trap(kind, 1) for name, kind in (traps or {}).items()}
    for name, kind in squares.items():
        state.terrain = with_square(state.terrain, cell_named(name), kind)
    stage = Stage(GAME.table, [], {}, None) if physics else None
    stack, bodies, told = advance(state, (Resume(),), stage)
    return match_of(Referee(terms, [Position(freeze(state), stack, bodies, news=told)], 0, True))


def edited(match, change):
    """The match, after a function has changed its state."""
    referee = referee_of(match)
    change(referee.state)
    old = referee.position
    referee.positions[referee.now] = Position(freeze(referee.state), old.steps, old.bodies)
    referee.go_to(referee.now)
    return match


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
