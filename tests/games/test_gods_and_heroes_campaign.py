"""Making the world of Gods and Heroes, and what lasts from game to game."""

from collections import Counter
from itertools import combinations

import pytest
from gods_worlds import GAME, Scene, at, play_until

from games.gods_and_heroes.rules.board import (
    BEARINGS,
    CELL_NAMES,
    TRIANGLES,
    cells_of,
    land_of,
    plus,
)
from games.gods_and_heroes.rules.components import FORMS, placings, terrain_of
from games.gods_and_heroes.rules.settling import first_sites, settlers
from games.gods_and_heroes.rules.state import NOBODY, Annals, Tuning
from games.gods_and_heroes.rules.what_lasts import Inscribe
from tabletop import Campaign, Match, make_bot
from tabletop.testing import play, refused, state_of

SEVEN_FORMS = [
    "lake a1 a2 a3 b2 b3 b4",
    "river a4 a5 a6 a7",
    "wood c1 c2 c3",
    "grove c4 c5 c6",
    "range d1 d2 d3 d4",
    "ridge d5 d6 d7",
    "dunes f1 f2",
]
QUICK = {"naming": False, "rounds": 1}
every_count = pytest.mark.parametrize("players", range(2, 7))


def new(players=None, options=QUICK, **terms):
    return Match(GAME, players, options=options, physics=False, **terms)


def painted(players):
    """Everyone has seven forms down, and seat 0 is to move."""
    match = new(players)
    for form in SEVEN_FORMS:
        for seat in range(players):
            assert match.to_move == seat
            refused(match, "finish", "7 forms")
            match.play(f"paint {form}")
    return match


def game_of(path, names, **terms):
    return new(names=list(names), campaign=Campaign.open(path / "world"), **terms)


def is_playing(state):
    return state.round > 0


def test_check_1_the_forms_cover_35_of_54_triangles():
    covered = Counter()
    for index, form in enumerate(FORMS):
        [size] = {mask.bit_count() for mask in placings(index)}
        covered[form.terrain] += size
    assert len(TRIANGLES) == 54
    assert covered == {"water": 10, "forest": 10, "mountain": 9, "desert": 6}


def test_g1_forms_turn_and_mirror_inside_the_hex_and_never_overlap():
    assert len(placings(0)) == 19  # a hexagon round each inner corner of the lattice
    assert len(placings(7)) == (54 * 3 - 18) // 2  # a pair across each inner edge
    match = new(2)
    assert {"paint river a1 a2 a3 a4", "paint river a2 a3 a4 a5"} <= set(match.legal_moves())
    play(match, "paint river a1 a2 a3 a4, auto")
    refused(match, "paint dunes a4 a5", "overlap")
    refused(match, "paint river f1 f2 f3 f4", "already down")
    refused(match, "paint dunes a7 b1", "would cover")
    assert Counter(terrain_of(state_of(match).lands[0].painting)) == {"water": 4, "field": 50}


def test_g1_neighbours_share_an_edge_across_borders_too():
    world = Scene().state.world
    assert {CELL_NAMES[cell] for cell in world.neighbours[at("1a2")]} == {"1a1", "1a3", "2f2"}
    assert Counter(map(len, world.neighbours.values())) == {2: 36, 3: 126}


def test_g2_finishing_takes_all_four_terrains():
    match = new(2)
    for form in [*SEVEN_FORMS[:6], "crag f1 f2"]:
        play(match, f"paint {form}, paint {form}")
    refused(match, "finish", "four terrains")


def test_g2_a_god_is_finished_when_no_form_fits():
    state = state_of(play(new(2), "auto, auto"))
    assert sorted(state.finished) == [0, 1]
    for land in state.lands:
        left = [form for form, mask in enumerate(land.painting) if not mask]
        assert all(mask & sum(land.painting) for form in left for mask in placings(form))


def test_r2_the_slowest_creator_joins_first_and_check_1_a_third_hex_touches_two():
    match = painted(3)
    play(match, "paint crag f3 f4, finish, finish, finish")
    for seat, move in ((0, "join centre 0"), (2, "join 1 n 3")):
        assert match.to_move == seat
        match.play(move)
    refused(match, "join 1 s 0", "at least two")
    assert match.legal_moves() == [f"join 1 {way} {n}" for way in ("ne", "nw") for n in range(6)]
    terrain = state_of(play(match, "join 1 ne 1")).world.terrain
    assert [terrain[at(cell)] for cell in ("1a1", "3f7", "3a7", "2d1")] == [
        *("water", "water", "desert", "water")
    ]


def test_r3_a_capital_stands_on_dry_land_at_home_under_an_unused_letter():
    match = painted(2)
    play(match, "finish, finish, join centre 0, join 2 n 0")
    refused(match, "found 2a1", "water")
    refused(match, "found 1e5", "your own hex")
    play(match, "found 2b5, letter q")
    play(match, "found 1c9")
    refused(match, "letter q", "belongs to Orange")
    assert len(match.legal_moves()) == 25
    assert [city.letters for city in state_of(play(match, "letter z")).cities] == ["Q", "Z"]


@every_count
def test_g3_g6_a_first_game_is_set_up(players):
    match = new(players, seed=players)
    state = play_until(match, is_playing)
    centres = {land.centre for land in state.lands}
    assert len(centres) == max(3, players)
    assert all(sum(plus(c, step) in centres for step in BEARINGS.values()) >= 2 for c in centres)
    assert sum(not land.god for land in state.lands) == (players == 2)
    assert (match.to_move, match.scores()) == (state.order[0], [3] * players)
    for seat in range(players):
        capital = state.capital(seat)
        assert [hero.cell for hero in state.heroes_of(seat)] == [capital.cell] * 3
        assert state.troops_at(capital.cell) == 2
    assert list(state.players[state.order[-1]].stock.values()) == [2, 2, 2, 0, 0, 0]


def test_g6_the_draft_snakes_from_the_lowest_score_and_reuses_heroes(tmp_path):
    first = game_of(tmp_path, "ABC", options={"rounds": 4})
    used = {hero.card for hero in play_until(first).heroes}
    second, pickers = game_of(tmp_path, "ABCD"), []
    state = play_until(second, lambda state: state.phase == "draft")
    while second.legal_moves()[0].startswith("draft"):
        pickers.append(second.to_move)
        second.play(second.legal_moves()[0])
    order = state.order
    assert order[0] == 3
    assert [first.scores()[seat] for seat in order[1:]] == sorted(first.scores())
    assert pickers == [*order, *order[::-1], *order[:-1]]  # the last card needs no question
    assert used < {hero.card for hero in state.heroes}
    towns = [(city.seat, city.troops) for city in state.cities if not city.is_capital]
    assert set(towns) == {(NOBODY, 1)}


def test_r9_r10_letters_and_upgrades_are_written():
    scene = Scene().city("1c1", 0, 2, "AB").city("1c5", 1).city("1c9", letters="B")
    scene.hero("ajax", "1c1", letters="B", raised=(0, 2, 0)).hero("dido", "1c1").hero("bran", "1c1")
    scene.state.capital(1).seat = 0
    match = scene.match(Inscribe())
    assert "raise ajax tactics" in match.legal_moves()
    play(match, "raise ajax speed")
    refused(match, "raise ajax diplomacy", "different heroes")
    state, legacy = state_of(play(match, "raise dido diplomacy")), Annals()
    assert match.to_move is None
    state.bequeath(legacy)
    assert [city.letters for city in legacy.cities] == ["A", "B", "C", "ABA", "B", "B"]
    assert {(city.seat, city.troops) for city in legacy.cities} == {(NOBODY, 0)}
    assert {card: (legend.raised, legend.letters) for card, legend in legacy.legends.items()} == {
        "ajax": ((1, 2, 0), "BA"),
        "dido": ((0, 0, 1), "A"),
        "bran": ((0, 0, 0), "A"),
    }


def test_g5_under_the_house_rule_an_upgrade_with_no_room_is_lost():
    scene = Scene().hero("ajax", "1c1", raised=(5, 2, 5)).hero("dido", "1c1")
    scene.state.tuning = Tuning(naming=False, stat_caps=True)
    match = scene.match(Inscribe())
    refused(match, "raise ajax tactics", "above 5")
    assert {move.split()[1] for move in match.legal_moves()} == {"dido"}
    play(match, "raise dido speed")
    assert match.to_move is None


def test_check_7_a_newcomer_matches_the_emptiest_hex():
    scene = Scene()
    for cell in ("1a1", "1a7", "1c6", "2e5", "3a1", "3a7", "3f1", "3f7"):
        scene.city(cell)
    scene.state.finished = [0]
    kinds = [type(step).__name__ for step in settlers(scene.state)]
    assert kinds == ["Capital", "Letter", "Town", "Town"]


def test_g4_a_newcomer_crowds_other_cities_only_when_no_site_is_left():
    scene = Scene()
    while len(sites := first_sites(scene.state, 0)) < 54 - len(scene.state.cities) + 2:
        scene.city(CELL_NAMES[sites[0]])
    cells = [city.cell for city in scene.state.cities]
    assert all(scene.state.world.steps_from(a)[b] >= 3 for a, b in combinations(cells, 2))
    assert len(cells) > 2 + 6
    assert set(sites) == set(cells_of(0)) - set(cells)


def test_r12_a_newcomer_joins_and_an_absent_god_stays_on_the_map(tmp_path):
    before = play_until(game_of(tmp_path, ["Ann", "Bob"], options={"rounds": 5}))
    fewest = min(sum(land_of(city.cell) == land for city in before.cities) for land in (0, 1))
    state = play_until(game_of(tmp_path, ["Cy", "Ann"]), is_playing)
    assert [land.god for land in state.lands] == ["Ann", "Bob", "", "Cy"]
    theirs = [city for city in state.cities if land_of(city.cell) == 3]
    assert [(c.letters, c.seat) for c in theirs] == [("C", 0), *[("C", NOBODY)] * fewest]
    assert state.city(before.capital(1).cell).seat == NOBODY
    assert state.city(before.capital(0).cell).seat == 1


def test_with_nine_hexes_down_a_newcomer_adopts_a_letter(tmp_path):
    play_until(game_of(tmp_path, "ABCDEF"))
    match = game_of(tmp_path, "AGHIJ")
    play_until(match, lambda state: match.legal_moves()[0].startswith("adopt"))
    assert (match.to_move, match.legal_moves()) == (4, [f"adopt {letter}" for letter in "bcdef"])
    match.play("adopt c")
    state = play_until(match)
    assert (len(state.lands), state.letter(4), state.order[-1]) == (9, "C", 0)
    assert state_of(game_of(tmp_path, "JC")).players[1].land == -1


def test_typed_names_last(tmp_path):
    match = game_of(tmp_path, "AB", options={"rounds": 1})
    while match.to_move is not None:
        play_until(match, lambda state: match.legal_moves()[0].startswith("name"))
        if match.to_move is not None:
            match.play('name "Ünï 東京"')
    state = play_until(game_of(tmp_path, "AB"), is_playing)
    assert {thing.name for thing in (*state.lands[:2], *state.cities)} == {"Ünï 東京"}
    assert sum(hero.name == "Ünï 東京" for hero in state.heroes) == 4


def holds_always(state):
    """Check 8, and the limits of G8."""
    terrain = state.world.terrain
    for city in state.cities:
        assert terrain[city.cell] != "water"
        assert 0 <= city.troops <= 5
        assert not (state.round and city.is_capital) or len(city.letters) == 1
    for hero in state.heroes if state.round else ():
        city = state.city_at(hero.cell)
        assert city.seat == hero.seat if city else terrain[hero.cell] != "desert"
        assert hero.has_boat or terrain[hero.cell] != "water"
        assert 0 <= hero.troops <= 5
        assert {other.seat for other in state.heroes_at(hero.cell)} == {hero.seat}
    assert all(count >= 0 for player in state.players for count in player.stock.values())


@every_count
@pytest.mark.parametrize("bot", ["random", "greedy"])
@pytest.mark.slow
def test_check_8_holds_throughout_a_game(players, bot):
    state = play_until(new(players, {}, seed=players), holds_always, bot)
    assert state.round == 10 or len(state.wonder) == 6


@pytest.mark.slow
def test_check_8_holds_over_ten_games_reloaded_each_time(tmp_path):
    cities, hero_letters, raised = {}, 0, 0
    for number, names in enumerate(["ABC"] * 4 + ["DAB", "ABCD", "CD"] + ["ABC"] * 3, start=1):
        match = game_of(tmp_path, names, options={}, seed=number)
        start = play_until(match, is_playing)
        assert cities.items() <= {city.cell: city.letters for city in start.cities}.items()
        assert len(start.victors) == number - 1
        assert not start.wonder
        assert not any(hero.has_boat or hero.troops for hero in start.heroes)
        state = play_until(match, holds_always)
        cities = {city.cell: city.letters for city in state.cities}
        legends = (state.legends | {hero.card: hero.legend for hero in state.heroes}).values()
        hero_letters, raised = hero_letters + 3 * len(names), raised + 2 * len(names)
        assert sum(len(legend.letters) for legend in legends) == hero_letters
        assert sum(sum(legend.raised) for legend in legends) == raised
    assert len(Campaign.open(tmp_path / "world").results()) == 10
    assert max(len(set(letters)) for letters in cities.values()) > 1


@pytest.mark.slow
def test_g15_greedy_beats_random_play():
    for seed in range(6):
        match = new(2, {}, seed=seed)
        bots = {seed % 2: make_bot("greedy", seed), 1 - seed % 2: make_bot("random", seed)}
        while match.to_move is not None:
            match.play(bots[match.to_move].choose(match))
        assert match.winners() == [seed % 2]
