"""Set-up, a player's turn and the end of a round. Seed 0 has cobblestones 3, 4 and 2 along A."""

from collections import Counter

import pytest
from barricades_scenes import QUIET, army, places, scene, wall

from games.barricades.rules.building import fits, stances
from games.barricades.rules.components import ABILITIES, COBBLES, ITEMS, SHAPES
from games.barricades.rules.state import IN_SUPPLY, slot
from tabletop import Match, load_game, make_bot
from tabletop.testing import play, played, refused, state_of

every_table = pytest.mark.parametrize(
    ("players", "level"), [(n, level) for n in (1, 2, 3, 4) for level in ("standard", "gentle")]
)


@every_table
def test_set_up(players, level):
    """R3, G2, G8 and check 1."""
    match = played("barricades", players=players, options={"level": level})
    state = state_of(match)
    assert [street.walls for street in state.streets] == [((1,) * 5, (0,) * 5, (0,) * 5)] * 3
    assert (state.supply, match.scores(), places(match)) == (45, [1] * players, ["x"] * players)
    assert [[ITEMS[c] in COBBLES for c in cards] for cards in state.ground] == [[True]] * 9 + [[]]
    assert state.buried == dict.fromkeys((1, 2, 4, 5, 7, 8), 4)
    assert [ITEMS[state.shops[place]] in SHAPES for place in state.buried] == [True] * 6
    assert len({rebel.ability for rebel in state.rebels} & ABILITIES.keys()) == players
    assert not any(army(match, street) for street in "abc")


def test_the_item_cards():
    """R0, R4 and G7."""
    assert list(Counter(ITEMS).values()) == [6, 9, 9, 6, 4, 3, 3, 3, 4, 3]
    assert [len(cells) for cells in SHAPES.values()] == [2, 3, 3, 4, 4, 4, 5]
    assert [len(stances(kind)) for kind in SHAPES] == [2, 4, 2, 1, 2, 4, 8]


def test_three_actions_in_any_mix_and_a_free_drop():
    """R6, R8, R9 and check 7."""
    match = play(scene(), "move a2, loot a2, reveal stool, drop beam, build beam a2, put 1 2 3")
    assert (wall(match, "a2"), match.legal_moves()) == ("11100", ["end"])
    for move in ("move x", "loot a2", "take cobbles-4", "build cobbles-4 a2"):
        refused(match, move, "R6")


@pytest.mark.parametrize(
    ("ability", "move"),
    [
        ("Urchin", "move a3"),
        ("Ragpicker", "take cobbles-4"),
        ("Ragpicker", "loot a2, reveal stool"),
        ("Carpenter", "build stool a2, put 1 2"),
        ("Veteran", "fight sapper a cobbles-4"),
    ],
)
def test_an_ability_gives_its_own_action_once_a_turn(ability, move):
    """R5 and G8."""
    foe = "sapper a 3" if ability == "Veteran" else ""
    for other in ABILITIES:
        match = scene(army=foe, at="a2", hand="stool", ability=other, actions=0)
        assert (move.split(", ")[0] in match.legal_moves()) == (other == ability)
    match = play(scene(army=foe, at="a2", hand="stool", ability=ability), move)
    assert (state_of(match).actions, state_of(match).free_action) == (3, "")
    assert state_of(play(match, f"end, {QUIET}")).free_action == ABILITIES[ability]


def test_a_move_goes_anywhere_and_only_standard_has_roadblocks():
    """R7."""
    assert places(play(scene(army="sapper b 2"), "move b3")) == ["b3"]
    assert state_of(played("barricades", options={"level": "standard"})).has_roadblocks


def test_a_move_climbs_barricades_but_never_passes_a_roadblock():
    """G1 and G3."""
    foes = "sapper b 2, fusilier c 3, cannon a 4"
    match = scene("a1 66666", foes, at="b3", has_roadblocks=True)
    moves = [move[5:] for move in match.legal_moves() if move.startswith("move")]
    assert moves == ["a1", "a2", "a3", "b1", "c1", "c2", "x"]
    refused(match, "move b2", "Sapper B bars")
    refused(match, "move a4", "never enter")


def test_shops_give_five_cards_from_the_top():
    """R2, R8 and G2."""
    match = scene(at="a2", actions=9)
    refused(match, "loot a1", "R2")
    refused(match, "loot a3", "stand beside")
    match.play("loot a2")
    assert match.chance_odds()["reveal chair"] == pytest.approx(7 / 34)  # two are showing
    play(match, "reveal cart, loot a2, reveal cart, loot a2, reveal cart, loot a2")
    refused(match, "reveal cart", "one of")
    play(match, "reveal stool, loot a2")
    assert [ITEMS[c] for c in state_of(match).rebel.hand] == ["beam", *["cart"] * 3, "stool"]
    refused(match, "loot a2", "empty")


def test_anyone_may_take_or_use_a_dropped_card():
    """G3, and G13's order of turns."""
    match = play(scene(hand="beam", players=3), f"drop beam, end, {QUIET}")
    assert match.to_move == 1
    assert {"take beam", "build beam a1", "build beam b1", "build beam c1"} < {*match.legal_moves()}
    refused(match, "build beam a2", "G4")
    refused(match, "drop beam", "hold no")
    refused(match, "build chair a1", "R9")


def test_shapes_make_layers():
    """G5, G6 and check 2."""
    match = play(scene(at="a1", hand="beam stool table"), "build beam a1, put 1 2 3")
    assert (wall(match, "a1"), state_of(match).supply) == ("22211", 42)
    assert state_of(play(match.clone(), f"flag a1, {QUIET}")).track == 2
    refused(play(match.clone(), "build table a1"), "put 3 3 4 4", "gap")
    assert state_of(play(match, f"build stool a1, put 4 5, flag a1, {QUIET}")).track == 3
    assert [ITEMS[card] for card in state_of(match).used] == ["beam", "stool"]


def test_shapes_turn_and_mirror_but_never_overhang_or_pass_six():
    assert set(fits((0, 1, 3, 5, 5), "chair")) == {(0, 0, 1)}  # hooked over the step
    assert set(fits((1, 0, 1, 4, 6), "cart")) == {(0, 1, 1, 2), (0, 1, 1, 1), (1, 1, 1, 2)}
    assert set(fits((2, 3, 2, 3, 3), "ladder")) == {(0,) * 4, (2,) * 4}
    match = play(scene("a1 55111", at="a1", hand="table"), "build table a1")
    refused(match, "put 1 1 2 2", "at most 6")
    refused(match, "put 3 4 5", "as pictured")
    refused(scene("a1 12121", at="a1", hand="table"), "build table a1", "without leaving a gap")


def test_cobblestones_go_anywhere_and_may_stop_short():
    """R4 and G5."""
    match = play(scene("a1 51111", at="a1"), "build cobbles-3 a1")
    refused(match, "done", "at least one")
    refused(play(match, "put 1"), "put 1", "at most 6")
    assert wall(play(match.clone(), "done"), "a1") == "61111"
    assert wall(play(match, "put 5, put 5"), "a1") == "61113"
    assert "end" in match.legal_moves()


def test_the_supply_has_to_cover_a_shape():
    match = scene("b1 66666, c1 55544", at="a1", hand="beam stool")
    refused(match, "build beam a1", "too few")
    play(match, "build cobbles-3 a1, put 1, put 2")
    assert not any(move.startswith(("put", "done", "build")) for move in match.legal_moves())


def test_a_fight_reaches_one_place_outwards_and_the_piece_comes_back():
    """R10 and G4."""
    match = scene(army="sapper a 2, fusilier a 3, cannon a 4, sapper b 2", at="a2", hand="stool")
    fights = [move for move in match.legal_moves() if move.startswith("fight")]
    assert fights == ["fight fusilier a cobbles-4", "fight sapper a cobbles-4"]
    refused(match, "fight cannon a cobbles-4", "G4")
    refused(match, "fight sapper b cobbles-4", "G4")
    refused(match, "fight sapper a stool", "Only cobblestones")
    match.play("fight sapper a cobbles-4")
    refused(match, "fight fusilier a cobbles-4", "R10")
    assert army(match) == {"cannon": 4, "fusilier": 3}
    assert army(play(match, "end, draw sapper a"))["sapper"] == 4
    refused(scene(army="sapper a 2", at="a3"), "fight sapper a cobbles-2", "G4")


def test_the_flag_needs_a_complete_layer_on_the_nearest_barricade():
    """R11, G4 and G6."""
    assert [m for m in scene().legal_moves() if "flag" in m] == ["flag a1", "flag b1", "flag c1"]
    match = scene("a2 33330", at="a2")
    refused(match, "flag a2", "G6")
    refused(match, "flag a1", "R11")


@pytest.mark.parametrize(("heights", "track"), [("33433", 10), ("33233", 9), ("44444", 10)])
def test_the_flag_scores_its_layers(heights, track):
    """R1, R16 and check 3."""
    match = play(scene(f"a1 {heights}", players=2, track=7), f"flag a1, {QUIET}")
    assert match.scores() == [track] * 2
    if track == 10:
        assert (match.to_move, match.winners()) == (None, [0, 1])
    else:
        assert (match.to_move, places(match)[0], state_of(match).is_flag_up) == (1, "a1", False)


def test_a_fallen_street_comes_before_the_points():
    """R15 and G13."""
    match = play(scene(army="cannon b 4", track=9), f"flag a1, {QUIET}, lose 1")
    assert (match.to_move, match.winners(), match.scores()) == (None, [], [9])
    assert state_of(match).ending() == "a street fell"


@pytest.mark.parametrize(("track", "winners"), [(8, []), (9, [0])])
def test_round_30_is_the_last(track, winners):
    """G14."""
    match = play(scene(track=track, round=30), f"flag a1, {QUIET}")
    assert (match.to_move, match.winners()) == (None, winners)
    assert play(scene(round=29), f"end, {QUIET}").to_move == 0


@every_table
def test_everything_is_always_accounted_for(players, level):
    """Check 8, in games that are mostly sensible so that they last."""
    match = Match(load_game("barricades"), players, players, {"level": level}, physics=False)
    bots, track = [make_bot("greedy")] * 6 + [make_bot("random")], 1
    while match.to_move is not None:
        match.play(bots[len(match.history) % 7].choose(match))
        state = state_of(match)
        heights = [(w, c, h) for w in range(9) for c, h in enumerate(state.wall(w))]
        standing = [slot(w, c, level) for w, c, height in heights for level in range(height)]
        assert sorted(state.cubes) == [IN_SUPPLY] * (60 - len(standing)) + standing
        piles = [*state.ground, *(r.hand for r in state.rebels), state.shops.values(), state.used]
        assert sorted(sum(map(list, piles), state.unseen)) == list(range(50))
        assert len(state.unseen) - sum(state.buried.values()) == 11
        drawn = sum(move.startswith("draw") for move in match.history)
        assert len(set(state.deck)) == (-drawn % 18 if drawn else 18)
        assert all(0 <= depth <= 3 for street in state.streets for depth in street.army)
        assert track <= (track := state.track)


def wins(choose, players, games):
    won = 0
    for seed in range(games):
        match = Match(load_game("barricades"), players, seed, {"level": "standard"}, physics=False)
        while match.to_move is not None:
            match.play(choose(match))
        won += bool(match.winners())
    return won


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_only_sensible_play_wins(players):
    """G15."""

    def wave(match):
        legal = match.legal_moves()
        return next((m for m in legal if m.startswith("flag")), legal[-1])

    assert wins(wave, players, 100) == 0
    assert wins(make_bot("random").choose, players, 100) == 0
    assert wins(make_bot("greedy").choose, players, 16 if players == 4 else 4) > 0


def test_a_bot_leaves_a_card_for_the_next_player():
    match = scene(at="a1, a1", hand="beam", players=2, actions=0)
    assert make_bot("greedy").choose(match) == "drop beam"
    match = scene(at="a1, b1", hand="beam", players=2, actions=0)
    assert make_bot("greedy").choose(match) == "flag a1"


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_bots_shield_a_threatened_street_and_take_a_win(name):
    def after_a_turn(match):
        bot = make_bot(name)
        while match.to_move != "chance":
            match.play(bot.choose(match))
        return match

    match = after_a_turn(scene(army="cannon c 4", deck=[0, 1, 14]))
    assert sum(map(sum, state_of(match).streets[2].walls)) > 5
    assert after_a_turn(scene("b2 22222", track=8, actions=1)).history == ["move b2", "flag b2"]
