"""The army phase. In scenes, a street's far end is place 4."""

from collections import Counter

import pytest
from barricades_scenes import QUIET, army, places, scene, wall

from games.barricades.rules.components import ARMY_CARDS, card_name
from tabletop import Match, load_game
from tabletop.testing import log_of, news_of, play, played, refused, state_of

TO_THE_CANNON = "draw sapper b, draw sergeant b"


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_cards_of_each_level(players):
    """G9."""

    def deck(**options):
        state = state_of(played("barricades", players=players, options=options))
        return Counter(card_name(card, state.extras) for card in state.deck)

    units = ["cannon", "cannon", "marksman", "fusilier", "sapper", "sergeant"]
    assert deck() == Counter(f"{u} {street}" for u in units for street in "abc")
    doubled = Counter(f"{u} {streets}" for u in units for streets in ("a b", "b c", "c a"))
    assert deck(extra_streets=18) == doubled
    thirds = ["marksman a b c", "marksman b c a", "marksman c a b", "fusilier a b c"]
    thirds = [*thirds, "fusilier b c a"][: (0, 1, 3, 5)[players - 1]]
    assert deck(level="standard") == doubled + Counter(thirds) - Counter(n[:-2] for n in thirds)


@pytest.mark.parametrize("level", ["gentle", "standard"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_street_falls_before_everyone_has_had_a_turn(players, level):
    """G10 and G16. On Gentle the order of the cards sees to it, and no piece has to wait."""
    for seed in range(12):
        match = Match(load_game("barricades"), players, seed, {"level": level}, physics=False)
        while state_of(match).round < players:
            assert match.to_move is not None
            match.play("end" if "end" in match.legal_moves() else match.legal_moves()[0])
        assert state_of(match).supply == 45
        assert level == "standard" or "waited" not in " ".join(log_of(match, 0))


def test_the_truce_ends_with_the_last_players_first_turn():
    match = play(scene("a1 21111", "sapper a 2", players=2), "end, draw sapper a")
    assert wall(match, "a1") == "21111"
    match = play(scene("a1 21111", "sapper a 2", players=2, round=2), "end, draw sapper a")
    assert wall(match, "a1") == "11111"


def test_the_deck_runs_soldier_soldier_cannon_and_is_rebuilt():
    """R12 and G10."""
    match = scene("a1 44444, b1 44444, c1 44444")
    while len(drawn := [move for move in match.history if "draw" in move]) < 36:
        match.play(match.legal_moves()[-1])
        assert match.to_move is not None
    assert ["cannon" in move for move in drawn] == [False, False, True] * 12
    names = sorted(f"draw {card_name(card, 0)}" for card in ARMY_CARDS)
    assert sorted(drawn[:18]) == sorted(drawn[18:]) == names


def test_a_card_orders_its_streets_in_turn():
    match = play(scene(army="sapper a 4", extras=18), "end, draw sapper a b")
    assert (army(match, "a"), army(match, "b")) == ({"sapper": 2}, {"sapper": 4})
    assert news_of(match) == (
        "Army card 1: Sapper, street A then B Sapper A advanced to A2. "
        "Sapper B arrived at the far end of the street."
    )


@pytest.mark.parametrize(("heights", "tie", "is_lost"), [("11111", 1, True), ("12111", 0, False)])
def test_a_cannon_deploys_and_then_fires(heights, tie, is_lost):
    """R13, R15 and check 4."""
    match = play(scene(f"a1 {heights}"), f"end, {TO_THE_CANNON}, draw cannon a")
    assert (army(match), wall(match, "a1")) == ({"cannon": 4}, heights)
    play(match, "end, draw sapper c, draw sergeant c, draw cannon a")
    if tie:
        match.play("lose 3")
    assert (match.to_move is None, wall(match, "a1")) == (is_lost, "11011" if tie else "11111")


def test_a_cannon_hits_the_outermost_cube():
    """Check 5."""
    match = play(scene("a3 00100, a2 10000", "cannon a 4"), f"end, {TO_THE_CANNON}, draw cannon a")
    assert [wall(match, name) for name in ("a1", "a2", "a3")] == ["11111", "10000", "00000"]
    assert (state_of(match).supply, army(match)) == (44, {"cannon": 4})


def test_any_complete_barricade_holds_a_street_and_a_breach_waits_for_the_third_card():
    """R15 and G13."""
    match = play(scene("a1 00000, a3 11111"), f"end, {QUIET}")
    assert match.to_move == 0
    match = play(scene(army="sapper a 2"), "end, draw sapper a, lose 1")
    assert match.to_move == "chance"
    assert play(match, "draw sergeant b, draw cannon b").to_move is None


def test_the_active_player_chooses_among_the_tallest_columns():
    """G11."""
    match = play(scene("a1 23132", "sapper a 2", players=2, round=2), "flag a1, draw sapper a")
    assert (match.to_move, match.legal_moves()) == (1, ["lose 2", "lose 4"])
    refused(match, "lose 1", "G11")


def test_the_flag_stays_on_a_shrinking_wall():
    match = scene("a1 22222", "sapper a 2")
    assert play(match, "flag a1, draw sapper a, lose 3, draw sapper b, draw cannon b").scores() == [
        2
    ]


@pytest.mark.parametrize("unit", ["fusilier", "sapper", "sergeant"])
@pytest.mark.parametrize(("walls", "stop"), [("a2 00001", 3), ("", 2), ("a1 00000", 2)])
def test_an_advance_ends_at_a_cube_or_at_place_2(unit, walls, stop):
    """G11."""
    match = play(scene(walls, f"{unit} a 4, marksman a 4"), f"end, draw {unit} a")
    assert army(match) == {unit: stop, "marksman": stop if unit == "sergeant" else 4}


@pytest.mark.parametrize(
    ("unit", "left"),
    [("sapper", "01000"), ("sergeant", "01000"), ("fusilier", "02000"), ("marksman", "02000")],
)
def test_only_sappers_and_sergeants_pull_cubes(unit, left):
    match = play(scene("a2 02000, a3 11111", f"{unit} a 3"), f"end, draw {unit} a")
    assert (wall(match, "a2"), wall(match, "a3"), army(match)) == (left, "11111", {unit: 3})


def test_a_sergeant_brings_neither_the_cannon_nor_the_absent_and_a_marksman_never_moves():
    match = play(scene(army="sergeant a 4, cannon a 4, marksman b 4"), "end, draw sergeant a")
    assert army(match) == {"cannon": 4, "sergeant": 2}
    assert army(play(match, "draw marksman b"), "b") == {"marksman": 4}


@pytest.mark.parametrize(("middle", "is_wounded"), [("22222", True), ("33333", False)])
def test_only_a_higher_barricade_hides_the_flag(middle, is_wounded):
    """R14, G12 and check 6."""
    match = scene(f"a1 22222, a2 {middle}", "marksman a 4", hand="stool", ability="Urchin")
    play(match, "flag a1, draw marksman a, draw sapper b, draw cannon b")
    rebel = state_of(match).rebel
    expected = (["x"], "", [1]) if is_wounded else (["a1"], "Urchin", [3])
    assert (places(match), rebel.ability, match.scores()) == expected
    assert len(rebel.hand) == 1


@pytest.mark.parametrize("unit", ["marksman", "fusilier"])
@pytest.mark.parametrize(
    ("walls", "depth", "at", "is_wounded"),
    [
        ("", 4, "a2", True),
        ("a3 66660", 4, "a2", True),
        ("a3 11111", 4, "a2", False),
        ("", 2, "a1", False),
        ("a1 11110", 2, "a1", True),
        ("a1 00000", 2, "x", False),
        ("", 4, "b2", False),
        ("a2 11111", 2, "a2", True),
        ("a3 11111", 2, "a3", True),
        ("a2 11111", 2, "a3", False),
    ],
)
def test_what_a_soldier_sees_on_the_ground(unit, walls, depth, at, is_wounded):
    """G12, and G8's second wound."""
    match = play(scene(walls, f"{unit} a {depth}", at), f"end, draw {unit} a")
    assert (state_of(match).wounds, places(match)) == (is_wounded, ["x" if is_wounded else at])
    assert not is_wounded or army(match) == {unit: depth}


@pytest.mark.parametrize(("middle", "is_wounded"), [("11111", True), ("22222", False)])
def test_a_soldier_sees_a_flag_behind_him_by_the_same_rule(middle, is_wounded):
    match = scene(f"a3 11111, a2 {middle}", "marksman a 2", "a3")
    assert state_of(play(match, "flag a3, draw marksman a")).wounds == is_wounded


def test_a_shot_takes_the_flag_then_the_nearest_and_the_active_player_breaks_ties():
    def shot(at, move):
        return play(scene("", "marksman a 4", at, players=3), f"{move}, draw marksman a")

    assert places(shot("a1, a2, a3", "flag a1")) == ["x", "a2", "a3"]
    assert places(shot("a1, a2, a3", "end")) == ["a1", "a2", "x"]
    match = shot("b1, a3, a3", "flag b1")
    assert (match.to_move, match.legal_moves()) == (0, ["wound 2", "wound 3"])
    assert play(match, "wound 3, draw sapper b, draw cannon b").scores() == [2] * 3
    assert [bool(rebel.ability) for rebel in state_of(match).rebels[1:]] == [True, False]
