"""Secrets, pieces and physics."""

from random import Random

import pytest
from over_there_positions import GAME, at, battle, given
from shapely import Point, Polygon

from games.over_there.rules.board import FIELD
from tabletop import Match, make_bot
from tabletop.common.errors import CheckFailed
from tabletop.match.public import referee_of
from tabletop.match.wording import preview
from tabletop.testing import displace, log_of, pieces_of, play, question_of, state_of


def piece(match, name, seat=None):
    return pieces_of(match, seat)[name]


def twins(**rest):
    return [
        battle("riflemen d4", f"{kind} d7", given(1, objective=objective, deck=deck), **rest)
        for kind, objective, deck in (("guns", "city", [1, 2]), ("rally", "wounds", [20, 36]))
    ]


def test_the_enemy_sees_and_hears_nothing_of_faces_objectives_or_reserves():
    def heard(match):
        words = [preview(referee_of(match), move, 0) for move in match.legal_moves()]
        words += [make_bot(name, 1).choose(match) for name in ("greedy", "strong:10")]
        refusal = referee_of(match).why_not("attack d4 d7", question_of(match))
        return [*words, refusal, match.view(0).to_dict()]

    one, other = (play(match, "move d4 d5") for match in twins())
    assert heard(one) == heard(other)
    for seat in (None, 0, 1):
        assert (referee_of(one).pieces(seat) != referee_of(other).pieces(seat)) == (seat == 1)


def test_labels_give_the_stakes():
    match = battle("guns b4", "riflemen b7", stars="b5", trenches="b7")
    labels = [preview(referee_of(match), move, 0) for move in ("move b4 b5", "attack b4 b7")]
    assert labels == [
        "Move b4 to b5: +1 glory a turn",
        "Attack b7: 1 die, hitting on 5+, but its defences stop 1 hit. Dice back: unknown",
    ]


def test_others_are_told_a_name_only_once_the_card_is_face_up():
    moved = play(battle("guns d4", "riflemen d7"), "move d4 d5")
    assert "Entente\u2019s face-down unit at d4 moved to d5." in log_of(moved, 1)
    fought = play(battle("guns d4", "riflemen d7"), "attack d4 d7, roll 4, retreat d8")
    assert "Your Riflemen at d7 retreated to d8." in log_of(fought, 1)


def test_being_offered_a_free_attack_does_not_betray_a_range():
    one, other = (play(m, "pass, research, tech recon, move d7 d6") for m in twins())
    assert one.view(0).to_dict() == other.view(0).to_dict()
    assert (one.legal_moves(), other.legal_moves()) == (["attack d6 d4", "pass"], ["pass"])


def test_a_guess_agrees_with_the_corners_and_moves_that_were_seen():
    match = play(battle("guns a1", "cavalry d9, guns g9 2, riflemen a9"), "pass, move d9 d6, pass")
    guesses = (state_of(match.view(0).sample(Random(n))) for n in range(30))
    kinds = [[state.card(unit).kind for unit in state.troops(1)] for state in guesses]
    assert {tuple(each[:2]) for each in kinds} == {("cavalry", "guns")}
    assert len({each[2] for each in kinds}) > 1


def test_guessed_reinforcements_have_three_leaders():
    match, bot = Match(GAME, seed=1, physics=False), make_bot("greedy")
    while state_of(match).phase != "battle":
        match.play(bot.choose(match))
    decks = [state_of(match.view(0).sample(Random(n))).armies[1].deck for n in range(5)]
    assert [sum(card >= 36 for card in deck) for deck in decks] == [3] * 5
    assert len(set(map(tuple, decks))) == 5


@pytest.mark.parametrize("corners", [1, 2, 3, 4])
def test_torn_corners_are_missing_from_the_shape_for_everyone(corners):
    match = battle(f"guns d4 {corners}", "guns d9")
    tips = [Point(28 * x, 28 * y) for x in (-1, 1) for y in (-1, 1)]
    for seat in (0, 1):
        for part in piece(match, "unit 0", seat).component.parts:
            assert sum(map(Polygon(part.shape.outline).contains, tips)) == corners


@pytest.mark.parametrize("mark", ["stars", "trenches", "nests", "wire", "craters", "ruins"])
def test_each_lasting_mark_shows_on_its_own_section(mark):
    clean, marked = battle("guns a1", "guns g11"), battle("guns a1", "guns g11", **{mark: "d6"})
    assert piece(clean, "board middle") != piece(marked, "board middle")
    assert piece(clean, "board west") == piece(marked, "board west")


def test_a_combat_stands_under_physics_and_turns_both_cards_up():
    match = battle("riflemen d6", "riflemen d7, guns a9", physics=True)
    play(match, "attack d6 d7, roll 6 4, roll 1 2, retreat d8, upgrade 0 move")
    ups = [piece(match, f"unit {n}").pose.direction((0, 0, 1))[2] for n in range(3)]
    assert ups == pytest.approx([1, 1, -1], abs=0.01)
    assert FIELD.under(piece(match, "unit 0").pose.position) == at("d7")[0]


@pytest.mark.parametrize(
    ("meddle", "complaint"),
    [
        (lambda match: displace(match, "unit 2", x=70), "from its place"),
        (lambda match: displace(match, "unit 2", flip=True), "wrong side up"),
        (lambda match: displace(match, "die 0 0", flip=True), "shows 6"),
        (lambda match: displace(match, "tech 0 gas", flip=True), "wrong side up"),
        (lambda match: displace(match, "tech 0 gas", x=578.5, z=2.3), "one card"),
    ],
)
def test_physics_notices_a_table_that_belies_the_state(meddle, complaint):
    match = battle("gunners d5, guns a1", "riflemen a8, riflemen d7", None, (["gas"], []), True)
    meddle(play(match, "attack d5 d7, roll 1 1"))
    with pytest.raises(CheckFailed, match=complaint):
        match.play("move a1 a2")
