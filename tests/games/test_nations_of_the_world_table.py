"""The pieces, what physics confirms, and what a hand is told."""

import itertools
import math

import pytest
from nations_helpers import GAME, award_all, begin, deadlock, hush, propose

from games.nations_of_the_world.table import places
from tabletop.app.play.hand import Hand
from tabletop.geometry.solids import corners_of
from tabletop.match.public import referee_of
from tabletop.rules import CheckFailed
from tabletop.testing import displace, pieces_of, play, state_of


def size(piece):
    corners = corners_of([piece])
    return tuple(round(side) for side in corners.max(axis=0) - corners.min(axis=0))


def apart(a, b):
    return math.dist(a.pose.position[:2], b.pose.position[:2])


def test_the_components_have_their_sizes():
    table = pieces_of(begin(9, extra_cards=7))
    assert size(table["board"])[:2] == (420, 420)
    assert size(table["mat aldoria"])[:2] == (180, 120)
    assert size(table["card 13"])[:2] == (44, 63)
    assert size(table["disc 2 2"]) == (20, 20, 8)
    assert size(table["gavel"])[0] == 70
    assert size(table["timer talks"])[2] == 90
    assert sum(name.startswith("disc ") for name in table) == 18


@pytest.mark.parametrize("players", range(4, 10))
def test_mats_keep_clear_of_each_other_and_of_the_board(players):
    mats = [station.mat for station in places.stations(players)]
    for (x0, y0), (x1, y1) in itertools.combinations(mats, 2):
        assert abs(x0 - x1) > 180 or abs(y0 - y1) > 120 + 32
    for x, y in mats:
        assert math.hypot(max(0, abs(x) - 90), max(0, abs(y) - 60)) > places.BOARD_RADIUS
    bearings = [(-90 - math.degrees(math.atan2(y, x))) % 360 for x, y in mats]
    assert bearings == sorted(bearings)


@pytest.mark.parametrize(("players", "seat"), [(9, 0), (9, 4), (4, 3)])
@pytest.mark.slow
def test_a_whole_board_slides_to_one_nation_and_lies_there(players, seat):
    match = hush(begin(players, physics=True))
    table = pieces_of(play(match, award_all(match, seat)))
    mats = [piece for name, piece in table.items() if name.startswith("mat")]
    for card in (piece for name, piece in table.items() if name.startswith("card")):
        assert min(mats, key=lambda mat: apart(card, mat)).id == f"mat {state_of(match).word(seat)}"


def test_mats_really_change_seats_with_all_that_is_on_them():
    match = begin(physics=True)
    before, after = pieces_of(match), pieces_of(play(match, "swap aldoria, accept"))
    assert apart(after["mat corvane"], before["mat aldoria"]) < 0.5
    assert apart(after["mat aldoria"], before["mat corvane"]) < 0.5
    for name in ("gavel", "disc 2 0", "hand 2 0"):
        assert apart(after[name], after["mat corvane"]) < 100


def test_the_aye_stack_reaches_the_line_just_when_the_proposal_passes():
    match = play(hush(propose(begin(physics=True))), "aye, nay")
    gauge = pieces_of(match)["post aye"].component.parts[1]
    [line] = (mark.points[0][1] for mark in gauge.top if getattr(mark, "width", 0) > 1)
    line += gauge.pose.position[2] + places.TOP
    assert pieces_of(match)["disc 2 2"].pose.position[2] + 4 == pytest.approx(line - 8, abs=0.5)
    assert pieces_of(play(match, "aye"))["disc 0 0"].pose.position[2] + 4 == pytest.approx(
        line, abs=0.5
    )


@pytest.mark.parametrize(
    ("piece", "complaint"),
    [
        ("disc 2 2", "Aye stack should stand 3 high, but stands 2"),
        ("card 1", "card 1 lies 40 mm"),
        ("mat brevia", "mat brevia lies 40 mm"),
    ],
)
def test_physics_notices_what_is_out_of_place(piece, complaint):
    match = play(hush(propose(begin(physics=True), "award 1 aldoria")), "aye")
    displace(match, piece, x=40)
    with pytest.raises(CheckFailed, match=complaint):
        match.play("nay")


def test_the_running_timer_empties_as_the_lap_goes_round():
    match, timers = begin(), []
    for _ in range(5):
        timers.append([pieces_of(match)[f"timer {n}"].component for n in ("talks", "debate")])
        match.play(match.legal_moves()[0])
    assert [len(set(states)) for states in zip(*timers, strict=True)] == [5, 1]
    state = state_of(begin())
    early, late = (GAME.table.timers(state, left) for left in (0.9, 0.1))
    assert [a == b for a, b in zip(early, late, strict=True)] == [False, True]


def touching(match, piece):
    referee = referee_of(match)
    hand = Hand(referee, referee.pieces(match.to_move))
    hand.reach_for(piece)
    return hand


def test_a_touch_offers_what_can_be_done_there_or_says_why_not():
    match = begin(deal="oil " * 4 + "military military oil oil", turn="food food")
    assert touching(match, "mat brevia").choices == ["trade brevia", "raid brevia", "swap brevia"]
    assert touching(match, "card 1").aim.move == "want food"
    assert "next to you" in touching(match, "hand 0 0").aim.objection
    assert touching(play(match.clone(), "trade brevia"), "hand 2 1").aim.move == "give military"
    assert "timer" in touching(hush(propose(match.clone())), "mat brevia").aim.objection
    assert "least of" in touching(deadlock(match), "icon oil").aim.objection


def test_every_piece_can_be_pointed_at_and_touched_at_every_kind_of_question():
    match, bot_moves, seen = begin(shifts=["militarization"], turn="oil"), itertools.count(), set()
    while match.to_move is not None:
        referee, moves = referee_of(match), match.legal_moves()
        if match.to_move != "chance" and type(referee.question) not in seen:
            seen.add(type(referee.question))
            known = referee.seen_by(match.to_move)
            hand = Hand(referee, referee.pieces(match.to_move))
            for name, piece in pieces_of(match, match.to_move).items():
                assert "?" not in GAME.table.describe(known, name, piece.pose.position)
                hand.reach_for(name)
                assert (
                    hand.aim is None
                    or hand.aim.move
                    or hand.aim.objection
                    or hand.can_pick_up(name)
                )
            assert all(hand.label(move) for move in moves)
        match.play(moves[next(bot_moves) * 7919 % len(moves)])
    assert len(seen) >= 12
