"""No city is out of every hero's reach, wherever the gods paint and settle."""

from random import Random

import pytest
from gods_worlds import Scene, at, stock
from msgspec import structs

from games.gods_and_heroes.rules.battle import Attack
from games.gods_and_heroes.rules.board import cells_of, members
from games.gods_and_heroes.rules.components import BLANK, FORMS, fits, placings, with_form
from games.gods_and_heroes.rules.deeds import Act
from games.gods_and_heroes.rules.moving import ends
from games.gods_and_heroes.rules.state import NOBODY, City
from tabletop import make_bot
from tabletop.testing import play, refused, state_of

DESERT = "c5 c6 c7 b5"
"""The Desert form, with c6 in its middle."""
NAMES = [form.name for form in FORMS]


def oasis(seat=1):
    scene = Scene(desert=DESERT).city("1c6", seat, 1)
    state = scene.state
    assert {state.world.terrain[near] for near in state.world.neighbours[at("1c6")]} == {"desert"}
    return scene


def test_a_city_in_the_middle_of_the_desert_is_taken_from_its_edge():
    match = oasis().hero("ajax", "1c2", 0, 3).match()
    refused(match, "move ajax 1c5", "cannot stop")
    state = state_of(play(match, "move ajax 1c4, attack 1c6, roll 3 3"))
    assert (state.city(at("1c6")).seat, state.hero("ajax").cell) == (0, at("1c6"))


def test_a_beaten_attacker_stays_at_the_edge():
    match = play(oasis().hero("ajax", "1c4", 0, 1).match(), "stay ajax, attack 1c6, roll 1 6")
    assert state_of(match).hero("ajax").cell == at("1c4")


def test_trade_and_negotiation_cross_desert_too():
    match = oasis(NOBODY).hero("ajax", "1c4").hero("dido", "1c8").owning(food=1).match()
    play(match, "stay ajax, trade 1c6, take iron, stay dido, negotiate 1c6, roll 6")
    assert (stock(match), state_of(match).city(at("1c6")).seat) == ({"iron": 1}, 0)


def test_nothing_else_is_done_across_desert_or_across_other_ground():
    scene = Scene(desert="c5 c6").hero("ajax", "1c4", 0, 3).hero("bran", "1c7", 1).city("1c2", 1)
    match = play(scene.owning(food=9, lumber=9, stone=9).match(), "stay ajax")
    refused(match, "attack 1c7", "edge")
    refused(match, "found 1c6", "edge")
    refused(match, "attack 1c2", "more than desert")


@pytest.mark.parametrize("bot", ["greedy", "strong:4"])
def test_a_bot_storms_a_city_in_the_desert(bot):
    match = oasis().hero("ajax", "1c2", 0, 5).match()
    for _ in range(2):
        match.play(make_bot(bot).choose(match))
    assert "attack 1c6" in match.history


def can_be_attacked(painting, site):
    """By the slowest hero, with a boat, that marches from another hex for as long as it likes."""
    scene = Scene().hero("ajax", "2c6", 0, 1)
    state, hero = scene.state, scene.state.heroes[0]
    state.lands = (structs.replace(state.lands[0], painting=painting), *state.lands[1:])
    state.cities, hero.has_boat = [City(site, "Oasis", "B", True, 1)], True
    steps, seen, edge = state.world.steps_from(site), set(), {hero.cell}
    while edge:
        hero.cell = min(edge, key=lambda cell: (steps[cell], cell))
        if Attack(site) in Attack.legal(state, Act(0, "ajax")):
            return True
        seen.add(hero.cell)
        edge = (edge | set(ends(state, hero))) - seen
    return False


@pytest.mark.parametrize("name", ["desert", "dunes", "lake"])
def test_every_site_on_every_placing_of_a_form_can_be_attacked(name):
    form = NAMES.index(name)
    for mask in placings(form):
        for site in members(mask) if name != "lake" else set(cells_of(0)) - set(members(mask)):
            assert can_be_attacked(with_form(BLANK, form, mask), site), (name, mask, site)


@pytest.mark.slow
def test_every_site_can_be_attacked_however_desert_and_dunes_are_heaped_up():
    desert, dunes, rng = NAMES.index("desert"), NAMES.index("dunes"), Random(0)
    neighbours = Scene().state.world.neighbours
    for mask in placings(desert):
        start = with_form(BLANK, desert, mask)
        rim = {near for cell in members(mask) for near in neighbours[cell]}
        for more in fits(start, dunes):
            if rim.intersection(members(more)):
                painting = with_form(start, dunes, more)
                for form in (NAMES.index("range"), NAMES.index("ridge")):
                    painting = with_form(painting, form, rng.choice(fits(painting, form)))
                near = {n for cell in members(mask | more) for n in (cell, *neighbours[cell])}
                for site in near.intersection(cells_of(0)):
                    assert can_be_attacked(painting, site), (painting, site)
