"""El Tiroteo: the map, the train, moving, harvesting, drinking and the end."""

from collections import Counter

import pytest
from tiroteo_scenes import CARD, GAME, Scene

from games.el_tiroteo.rules import turn
from games.el_tiroteo.rules.board import CELLS, DISTANCE, STOCKS, TERRAIN, TOWN
from games.el_tiroteo.rules.characters import ENEMIES, FACTIONS, FOUNDERS
from games.el_tiroteo.rules.components import BUILDINGS, EVENTS, ITEMS, kind_of
from games.el_tiroteo.rules.drinking import Drink
from games.el_tiroteo.rules.legacy import Frontier, Poster
from games.el_tiroteo.rules.round import BeginRound, EndRound
from games.el_tiroteo.rules.turn import BeginTurn, Ride
from tabletop import Match, load_game, make_bot
from tabletop.testing import news_of, pieces_of, played, question_of, state_of

FRIENDS = ("Lawman Drifter", "Prospector Drifter")
FOUR = ("Lawman Drifter", "Lawman Rider", "Lawman Hand", "Lawman Hunter")
STORE = "draw mule-1, draw mule-2, draw spurs"
every_count = pytest.mark.parametrize("players", [2, 3, 4, 5])


@every_count
def test_check_1_set_up(players):
    match = Match(load_game(GAME), players, physics=False, manual_chance=True)
    for character in FOUNDERS[3::4][:players]:
        match.play(f"draw {character.card}")
    state = state_of(match)
    assert [sum(kind) for kind in zip(*state.regions, strict=True)] == [30, 39, 18, 18]
    assert (state.well, match.scores()) == (10, [0] * players)
    assert [(f.cell, f.weapon_name, f.shots) for f in state.figures[:players]] == [
        (TOWN, "revolver", 6)
    ] * players
    assert all(kind_of(move.split()[1]) in ITEMS for move in match.legal_moves())


def test_the_rings_and_the_deck_are_as_printed():
    assert Counter(zip(DISTANCE[TOWN], TERRAIN, strict=True)) == {
        (0, "Town"): 1,
        (1, "Spring"): 3,
        (1, "Creek"): 3,
        (2, "Prairie"): 6,
        (2, "Forest"): 6,
        (3, "Mine"): 6,
        (3, "Desert"): 12,
    }
    kinds = [kind_of(card) for card in Frontier().deck()]
    assert [sum(k in group for k in kinds) for group in (EVENTS, ITEMS, BUILDINGS)] == [14, 16, 10]
    assert (len(kinds), len({character.calling for character in FOUNDERS})) == (60, 20)


def test_cards_passed_over_go_under_the_deck_and_come_up_in_that_order():
    match = played(GAME, f"draw rain-1, draw bank, draw {CARD['Outlaw Hand']}")
    assert state_of(match).under == ["rain-1", "bank"]
    scene = Scene(*FRIENDS)
    scene.state.store = ["mule-1", "mule-2", "spurs"]
    scene.state.deck, scene.state.under = [], ["hotel", "bank"]
    scene.state.train = ["", "rifle", "church"]
    scene.begin(BeginRound())
    assert (scene.state.train, scene.state.under) == (["hotel", "bank", "rifle"], ["church"])


def arriving(*cards, **terms):
    scene = Scene(*FRIENDS, **terms)
    scene.state.round = 0
    return scene.begin(BeginRound()).play(", ".join([STORE, *(f"draw {c}" for c in cards)]))


def test_a_passenger_steps_down_armed_unless_three_are_in_town():
    scene = arriving(
        CARD["Outlaw Hand"], CARD["Apache Hand"], "bank", strangers=("Lawman Hand", "Lawman Rider")
    )
    assert scene.state.train == ["", CARD["Apache Hand"], "bank"]
    assert (scene[4].card, scene[4].cell, scene[4].shots) == (CARD["Outlaw Hand"], TOWN, 2)


@pytest.mark.parametrize(
    ("first", "second", "well"), [("rain-1", "rain-2", 14), ("heat-wave-1", "heat-wave-2", 0)]
)
def test_weather_changes_the_well_and_leaves_its_space_empty(first, second, well):
    state = arriving(first, "bank", second).state
    assert (state.well, state.train, state.under) == (well, ["", "bank", ""], [first, second])


def test_rain_brings_a_water_for_each_player():
    scene = Scene(*FOUR).begin(BeginRound()).play(f"{STORE}, draw rain-1, draw bank")
    assert scene.state.well == 14


def test_stampede_strike_and_dust_storm():
    scene = arriving("stampede-1", "strike-1", "dust-storm-1")
    assert [sum(kind) for kind in zip(*scene.state.regions, strict=True)] == [30, 39, 24, 24]
    assert scene.state.regions[CELLS["f4"]] == [2, 2, 3, 0]
    scene.refuses("go g4", "can move 2")


@every_count
def test_the_first_seat_rotates(players):
    match, bot = Match(load_game(GAME), players, 3, physics=False), make_bot("random")
    firsts = {}
    while state_of(match).round <= players + 1:
        firsts.setdefault(state_of(match).round, state_of(match).now.seat)
        match.play(bot.choose(match))
    assert list(firsts.values()) == [*range(players), 0]


@pytest.mark.parametrize(("faction", "reach", "left"), [("Lawman", 5, 0), ("Caballero", 7, 1)])
def test_check_3_horses_add_movement(faction, reach, left):
    scene = Scene(f"{faction} Drifter", "Lawman Hand").put(0, "a4", horse=2).begin()
    assert turn.reach(scene.state, 0) == reach
    assert ("go g4" in scene.legal, "go a4" in scene.legal) == (reach > 5, True)
    assert scene.play("go f4")[0].goods[2] == left


@pytest.mark.parametrize(
    ("calling", "cell", "face", "kinds"),
    [
        ("Lawman Drifter", "f4", 5, {"horse", "wood", "water"}),
        ("Lawman Drifter", "f4", 4, {"wood", "water"}),
        ("Lawman Drifter", "f4", 3, {"water"}),
        ("Lawman Drifter", "f4", 2, set()),
        ("Lawman Drifter", "g4", 5, {"horse"}),
        ("Lawman Drifter", "g4", 6, {"horse", "metal"}),
        ("Prospector Drifter", "g4", 5, {"horse", "metal"}),
    ],
)
def test_check_2_what_a_die_may_take(calling, cell, face, kinds):
    scene = Scene(calling, "Lawman Hand").begin().play(f"go {cell}, roll {face} 1")
    assert {move[5:] for move in scene.legal if move.startswith("take")} == kinds


def test_each_die_takes_one_token_that_is_still_there():
    scene = Scene("Lawman Hand", "Lawman Rider").begin().play("go f4, roll 6 5 5 3")
    scene.play("take horse, take horse").refuses("take horse", "no horse")
    scene.play("take wood").refuses("take wood", "no die of 4").play("take water")
    assert (scene[0].goods, scene.state.regions[CELLS["f4"]]) == ([1, 1, 2, 0], [1, 1, 0, 0])
    assert scene.asks("Ride", 1)


def test_the_whole_haul_is_the_richest_that_fits():
    scene = Scene("Lawman Hand", "Lawman Rider").put(0, wood=5).begin()
    assert scene.play("go f4, roll 6 5 5 3, take all")[0].goods == [0, 6, 2, 0]


def test_an_apache_may_re_roll_one_1_in_a_harvest():
    scene = Scene("Apache Drifter", "Apache Hand").begin().play("go f4, roll 4 1")
    assert scene.legal == ["reroll 1", "keep"]
    assert scene.play("reroll 1, roll 6, take all")[0].goods == [0, 1, 1, 0]
    scene = Scene("Apache Drifter", "Apache Hand").begin().play("go f4, roll 4 2")
    assert scene.legal == ["take wood", "take water", "done"]


def test_lasting_items_raise_their_stats():
    scene = Scene(*FRIENDS).put(0, "a4", ["mule-1", "tools-1", "spurs", "rifle"]).begin()
    assert (scene[0].strength, scene[0].load) == (9, 3)
    scene.refuses("go f4", "can move 4").play("go e4").refuses("roll 1 1", "3 faces")


def test_excess_goes_to_the_bank_or_under_the_deck():
    scene = Scene(*FRIENDS).put(0, items=["bandages-1", "rifle"], water=5).begin()
    scene.play("go e2, roll 4 4, take wood, take wood")
    assert scene.legal == ["drop water", "drop wood", "drop bandages-1"]
    scene.play("drop bandages-1, drop water")
    assert (scene[0].goods, scene.state.under) == ([4, 2, 0, 0], ["bandages-1"])


def test_metal_loads_for_free_until_there_is_a_gunsmith():
    scene = Scene(*FRIENDS).put(0, metal=2)
    scene[0].shots = 5
    scene.begin().play("load").refuses("load", "full")
    assert (scene[0].shots, scene[0].goods[3], scene.asks("Ride", 0)) == (6, 1, True)
    scene[0].shots = 0
    scene.build("gunsmith").begin().refuses("load", "Gunsmith")


def test_ammunition_and_bandages_are_torn_when_used():
    scene = Scene(*FRIENDS).put(0, items=["ammunition-1", "bandages-1"]).build("gunsmith")
    scene[0].shots, scene[0].hits = 1, 3
    scene.begin().play("use ammunition, use bandages")
    assert (scene[0].shots, scene[0].hits, scene[0].items) == (6, 1, [])
    assert scene.state.torn == ["ammunition-1", "bandages-1"]


@pytest.mark.parametrize(("number", "refills"), [(4, False), (5, True), (10, True)])
def test_regions_refill_after_every_fifth_round(number, refills):
    scene = Scene(*FRIENDS)
    scene.state.round, scene.state.regions[CELLS["f4"]] = number, [0, 1, 3, 0]
    stock = scene.begin(EndRound()).state.regions[CELLS["f4"]]
    assert stock == ([*STOCKS["Prairie"][:2], 3, 0] if refills else [0, 1, 3, 0])


def thirsty(well=4):
    scene = Scene(*FOUR, strangers=("Outlaw Hand", "Apache Hand"))
    for seat, cell in enumerate(("g4", "e4", "f4", "b4")):
        scene.put(seat, cell).state.players[seat].vp = seat
    scene.state.well = well
    return scene


def test_check_4_the_farthest_go_dry_and_one_dies():
    scene = thirsty()
    scene.state.posters = [Poster(scene.cards[3], "Ann", 1)]
    scene.begin(Drink()).refuses("vote {1}", "no water")
    assert (scene.state.dry, scene.state.well) == ([3, 0], 0)
    scene.play("vote {3}, vote {0}, vote {3}, vote {3}")
    assert (scene.match.scores(), scene.state.torn) == ([0, 0, 1, 2], [scene.cards[3]])
    assert (scene.state.posters, scene.state.graves[0].fate) == ([], "died of thirst")


def test_check_4_nobody_drinks_while_a_card_is_on_the_train():
    scene = thirsty()
    scene.state.train[1] = scene.take("bank")
    assert (scene.begin(Drink()).state.well, scene.match.scores()) == (4, [0, 1, 2, 3])


def test_own_water_is_drunk_first_and_the_town_is_served_before_strangers():
    scene = thirsty(well=2).put(0, water=2).put(3, "town")
    scene.state.round = 3
    assert (scene.begin(Drink()).state.dry, scene[0].goods[0]) == ([5, 1, 2], 1)


def test_turn_order_settles_equal_distances_and_one_left_dry_needs_no_vote():
    scene = thirsty().put(0, water=1)
    scene.state.round = 4
    assert scene.begin(Drink()).state.torn == [scene.cards[2]]


@pytest.mark.parametrize(("rolls", "dead"), [("roll 1", 1), ("roll 6, roll 5, roll 4", 0)])
def test_a_die_breaks_a_tied_vote(rolls, dead):
    scene = thirsty(well=2).begin(Drink()).play("vote {0}, vote {1}, vote {2}, vote {3}")
    assert scene.play(rolls).state.torn == [scene.cards[dead]]


def test_ballots_are_secret_and_only_totals_are_told():
    one, other = (thirsty().begin(Drink()).play(f"vote {{{n}}}") for n in (0, 3))
    for seat in range(4):
        differs = one.match.view(seat).to_dict() != other.match.view(seat).to_dict()
        assert differs == (seat == 0)
    assert pieces_of(one.match, 1) == pieces_of(other.match, 1)
    assert question_of(one.match).is_private(one.state)
    assert len({make_bot("strong:12").choose(scene.match) for scene in (one, other)}) == 1
    one.play("vote {3}, vote {3}, vote {3}"), other.play("vote {3}, vote {3}, vote {0}")
    assert one.match.view(2).to_dict() == other.match.view(2).to_dict()
    assert "3 votes" in news_of(one.match)


def test_the_game_ends_after_the_turn_in_which_15_is_reached():
    scene = Scene(*FRIENDS).put(0, metal=1).put(1, metal=3)
    scene.state.players[0].vp, scene.state.players[1].vp, scene.state.well = 14, 14, 0
    scene.begin(BeginTurn(0), BeginTurn(1), Drink(), EndRound()).play("go town, sell, pay rest")
    assert scene.asks("Act", 0)
    assert (scene.play("done").match.scores(), scene.match.winners()) == ([15, 14], [0])
    assert scene.match.to_move is None


def test_15_reached_on_a_rivals_turn_ends_the_game_too():
    scene = Scene("Lawman Hand", "Outlaw Hand")
    scene.state.players[1].vp = 14
    scene.begin(BeginTurn(0), BeginTurn(1), Drink(), EndRound())
    scene.play("go town, challenge {1}, roll 1 1 1 1, roll 5 1 1 1")
    assert (scene.match.to_move, scene.match.winners()) == (None, [1])


def test_a_last_round_that_was_saved_under_the_first_rules_is_finished():
    scene = Scene(*FRIENDS, "Lawman Hand").put(1, metal=1)
    scene.state.players[0].vp, scene.state.players[1].vp, scene.state.is_last_round = 15, 14, True
    scene.begin(BeginTurn(1), BeginTurn(2)).play("go town, sell, pay rest, done")
    assert scene.asks("Ride", 2)


def test_the_house_rule_finishes_the_round_with_its_drinking():
    scene = Scene(*FRIENDS, finish_the_round=True).put(0, metal=1)
    scene.state.players[0].vp, scene.state.well = 14, 1
    scene.begin(BeginTurn(0), BeginTurn(1), Drink(), EndRound())
    scene.play("go town, sell, pay rest, done")
    assert (scene.match.scores(), scene.match.to_move) == ([15, 0], 1)
    scene.play(f"go g3, draw {CARD['Outlaw Hand']}")
    assert (scene.match.scores(), scene.match.winners()) == ([14, 0], [0])


@pytest.mark.parametrize(("wood", "winners"), [(2, [0]), (3, [0, 1]), (4, [1])])
def test_round_30_is_the_last_and_carried_worth_breaks_a_tie(wood, winners):
    scene = Scene(*FRIENDS).put(0, horse=2).put(1, wood=wood)
    scene.state.round = 30
    assert scene.begin(EndRound()).match.winners() == winners


def test_check_7_enmity_is_mutual():
    assert set(ENEMIES["Lawman"]) == {"Apache", "Outlaw"}
    for faction in FACTIONS:
        assert len(set(ENEMIES[faction]) - {faction}) == 2
        assert all(faction in ENEMIES[enemy] for enemy in ENEMIES[faction])


@every_count
@pytest.mark.parametrize("name", ["random", "greedy"])
def test_check_7_holds_throughout(players, name):
    match, bot = Match(load_game(GAME), players, players, physics=False), make_bot(name)
    box = sorted(Frontier().deck())
    while match.to_move is not None:
        state = state_of(match)
        cards = state.deck + state.under + state.drawn + state.train + state.store + state.torn
        cards += [p.plan for p in state.players] + [sticker.kind for sticker in state.stickers]
        cards += [card for figure in state.figures for card in (figure.card, *figure.items)]
        assert sorted(filter(None, cards)) == box
        assert all(0 <= f.shots <= f.weapon.capacity and min(f.goods) >= 0 for f in state.figures)
        assert all(state.figures[who].cell == TOWN for who in state.strangers())
        if isinstance(question_of(match), Ride):
            assert all(figure.room >= 0 for figure in state.figures)
        match.play(bot.choose(match))


def test_a_wounded_bot_with_a_full_pack_braves_the_town():
    scene = Scene("Lawman Drifter", "Lawman Hand", strangers=["Outlaw Hand"])
    scene.put(0, "f4", wood=1, horse=4, metal=1)[0].hits = 3
    assert make_bot("greedy").choose(scene.begin().match) == "go town"


def test_greedy_beats_random():
    for seed in range(4):
        match, bots = Match(load_game(GAME), 2, seed, physics=False), ("greedy", "random")
        while match.to_move is not None:
            match.play(make_bot(bots[match.to_move], len(match.history)).choose(match))
        assert match.winners() == [0]
