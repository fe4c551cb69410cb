"""Wheel of History's secrets, its pieces, and what physics confirms of them."""

from random import Random

import numpy as np
import pytest
from wheel_positions import arranged, asked, at_market, finish_round, new_game

from games.wheel_of_history import GAME
from games.wheel_of_history.rules.buying import OpenMarket
from games.wheel_of_history.rules.turn import Builds
from games.wheel_of_history.table import places
from games.wheel_of_history.table.faces import province_face
from games.wheel_of_history.table.palette import RED_PEN
from tabletop import make_bot
from tabletop.app.play.hand import Hand
from tabletop.match.public import referee_of
from tabletop.match.secrecy import reveals_a_secret
from tabletop.match.wording import status_line
from tabletop.rules import CheckFailed
from tabletop.testing import displace, pieces_of, play, state_of

DECK = ["farm", "port", "temple", "mine", "grove", "fort"]


def dealt(draws):
    """Ann, with a fort, and Bob draw two cards each, from cards 3 to 8. Cy looks on."""
    seats = {"row": ["fort", "2c 2c"], "gold": 9, "food": 9}, {"row": ["2c 2c"]}, {}
    return play(at_market(*seats, deck=DECK), ", ".join(f"draw {card}" for card in draws))


def differs_for(one, other):
    def seen(match, seat):
        return match.view(seat).to_dict(), referee_of(match).pieces(seat)

    assert referee_of(one).pieces(None) == referee_of(other).pieces(None)
    return [seat for seat in range(3) if seen(one, seat) != seen(other, seat)]


def test_a_drawn_card_is_known_only_to_its_holder():
    assert differs_for(dealt([3, 4, 5, 6]), dealt([3, 4, 5, 7])) == [1]
    assert differs_for(dealt([3, 4, 5, 6]), dealt([5, 4, 3, 6])) == [0, 1]


def test_a_war_card_is_secret_until_both_are_down():
    one, other = (play(dealt([3, 4, 5, 6]), f"use 0 line 2, commit {card}") for card in (3, 4))
    assert differs_for(one, other) == [0]
    assert status_line(referee_of(one)) == status_line(referee_of(other))
    for name in ("greedy", "strong:20"):
        assert make_bot(name, 1).choose(one) == make_bot(name, 1).choose(other)
    assert {state_of(one.view(2).sample(Random(n))).war.cards[0] for n in range(40)} == {
        *range(3, 9)
    }
    play(one, "commit 6, strike 0 line 1, strike 2 line 1")
    assert one.view(2).to_dict()["state"]["discards"] == [3, 6]


def test_samples_remember_keepers_offers_and_reshuffles():
    ann = {"row": ["caravan", "2c"], "hand": ["farm", "mine"], "food": 9}
    match = at_market(ann, {"hand": ["port"]}, {}, discards=["fort", "grove"])
    play(match, "draw 5, use 0 line 1, trade 1, give card 2, propose, accept")
    samples = [state_of(match.view(2).sample(Random(n))) for n in range(30)]
    assert {tuple(state.realms[0].hand) for state in samples} == {(3, 5), (3, 6), (4, 5), (4, 6)}
    assert {state.realms[1].hand[1] for state in samples} == {2}


@pytest.mark.parametrize(
    ("before", "move", "reveals"),
    [
        ("", "play 1", True),
        ("", "found", False),
        ("pass, pass", "use 0 line 1", False),
        ("pass, pass, use 0 line 1", "give food", False),
        ("pass, pass, use 0 line 1", "give card 1", True),
    ],
)
def test_which_moves_cannot_be_taken_back(before, move, reveals):
    match = arranged({"row": ["caravan"], "hand": ["farm", "mine"]}, {})
    play(match, f"{before}, {move}".strip(", "))
    assert reveals_a_secret(GAME, referee_of(match).positions[-2:]) == reveals


@pytest.mark.parametrize("players", [2, 6])
def test_every_question_can_be_put_to_whoever_is_shown_it(players):
    """An open question has to work on what an onlooker knows."""
    match, bot = new_game(players, seed=4), make_bot("random", 4)
    referee, seen = referee_of(match), set()
    while match.to_move is not None:
        ask = referee.question
        if (kind := (type(ask), referee.state.round // 5)) not in seen:
            seen.add(kind)
            own = referee.seen_by(ask.seat)
            shown = own if ask.is_private(own) else referee.seen_by(None)
            pieces = {piece.id: piece for piece in GAME.table.lay_out(shown)}
            assert len(pieces) == len(GAME.table.lay_out(shown))
            assert ask.prompt(shown) == ask.prompt(referee.state)
            for move in match.legal_moves():
                assert ask.label(shown, move) == ask.label(referee.state, move)
                gesture = GAME.table.gesture(shown, ask, move)
                assert gesture is None or gesture.piece in pieces
            for name, piece in pieces.items():
                told = GAME.table.describe(shown, name, piece.pose.position)
                assert told or name.startswith(("piles", "cloth", "discards", "drafted"))
        match.play(bot.choose(match))
    assert len({kind for kind, _ in seen}) >= 11


def touch(match, point):
    referee = referee_of(match)
    hand = Hand(referee, referee.pieces(match.to_move))
    hand.point((np.add(point, (0, 0, 300)), np.array([0, 0, -1.0])))
    return hand.aim.move or hand.aim.objection


def test_abilities_are_touched_on_the_sheet():
    match = play(arranged({}, {}), "found")
    assert touch(match, places.SHEET.point((-125, 52, 0))) == "write 1b"
    assert "level 3" in touch(match, places.SHEET.point((0, 65, 0)))


def test_lines_are_touched_on_the_card():
    match = at_market({"row": ["1a 1c 2g"]}, {})
    card = places.slot(state_of(match), 0, 0)
    answers = [touch(match, card.point((-20, y, 0))) for y in (-8, -18, -28)]
    assert answers == [
        "That line produces by itself, every round.",
        "use 0 line 2",
        "That costs 14 gold, and you have 2.",
    ]


def test_the_wheel_turns_a_fifteenth_each_round():
    match = arranged({}, {})
    before = pieces_of(match)["wheel"].pose
    assert before.angle_to(pieces_of(finish_round(match))["wheel"].pose) == pytest.approx(24)


def test_razed_cards_are_torn_and_lasting_echoes_are_not():
    match = play(arranged({"row": ["farm"]}, {}, echoes=["peace"]), "echo 0 peace")
    names = pieces_of(play(match, "upgrade 0, write 1b")).keys()
    assert {"card 0 torn north", "card 0 torn south", "card 1", "echo 1"} <= names
    assert "card 0" not in names
    assert "echo 1 torn north" in pieces_of(finish_round(match))


def test_cards_show_their_hand_and_their_wounds():
    state = state_of(arranged({"row": ["granary", "1a 2a"]}, {}))
    printed, written = (repr(province_face(card, 2)) for card in state.cards)
    assert ("'hand'" in printed, "'hand'" in written, "Zed" in written) == (False, True, True)
    assert RED_PEN not in printed
    assert RED_PEN in repr(province_face(state.cards[0].with_struck(1), 2))


def test_tokens_add_up_to_the_stores():
    pieces = pieces_of(arranged({"food": 137, "gold": 4}, {}))
    worths = [5 - 4 * (name.split()[2] == "0") for name in pieces if name.startswith("food 0")]
    assert (sum(worths), sum(name.startswith("gold 0") for name in pieces)) == (137, 4)


def on_the_table(monuments=7):
    ann = {"row": ["temple"], "hand": ["farm"], "monuments": monuments}
    return arranged(ann, {}, physics=True, steps=[Builds()], round=1)


@pytest.mark.parametrize("monuments", [7, 68])
def test_monuments_stand_in_towers_of_five(monuments):
    match = play(on_the_table(monuments), "play 1")
    tops = [p.pose.position[2] for name, p in pieces_of(match).items() if "monument" in name]
    assert (len(tops), round(max(tops))) == (monuments, 46)
    assert asked(match) == ("Build", 1)


@pytest.mark.parametrize(
    ("piece", "complaint"),
    [("monument 0 1 1", "should stand 2 high, but stands 1"), ("card 0", "from its place")],
)
def test_physics_notices_a_piece_astray(piece, complaint):
    match = on_the_table()
    displace(match, piece, y=-300)
    with pytest.raises(CheckFailed, match=complaint):
        match.play("play 1")


def test_physics_notices_a_card_face_down():
    match = on_the_table()
    displace(match, "card 0", flip=True)
    with pytest.raises(CheckFailed, match="wrong side up"):
        match.play("play 1")


def test_a_war_and_a_trade_stand_under_physics():
    ann = {"row": ["1e 2d"], "hand": ["farm", "port", "mine"], "gold": 9}
    bob = {"row": ["granary"], "hand": ["fort", "grove"]}
    match = arranged(ann, bob, physics=True, steps=[OpenMarket(0), Builds()], round=1)
    play(match, "use 0 line 1, give card 1, give gold, ask food, ask card, propose")
    assert {"card 1", "offered gold 0 0", "offered food 1 0"} <= pieces_of(match).keys()
    play(match, "accept, give card 5, use 0 line 2, commit 2")
    assert pieces_of(match)["attacker's card"].pose.direction((0, 0, 1))[2] < -0.99
    assert {"card 2", "card 6"} <= pieces_of(play(match, "commit 6")).keys()


def test_goods_are_offered_and_asked_for_by_touching_them():
    match = play(at_market({"row": ["caravan"]}, {"hand": ["farm"]}), "use 0 line 1")
    state = state_of(match)
    assert touch(match, places.store(state, 0, "food", 0).position) == "give food"
    assert touch(match, places.store(state, 1, "gold", 2).position) == "ask gold"
    assert touch(match, places.rack(state, 1).point((0, 30, 0))) == "ask card"
