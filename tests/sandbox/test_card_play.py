import math
from random import Random

import pytest
from msgspec import structs
from test_table import TOOL, at_table, cards, everything, only, order, put, use

from tabletop.common.errors import BadInput
from tabletop.layouts import layout_from, shapes
from tabletop.layouts.descriptions import Description
from tabletop.layouts.snapping import Snapping, SnapPoint
from tabletop.model import Pose
from tabletop.sandbox import columns, dealing, decks, files, number_tools
from tabletop.sandbox.player import Player
from tabletop.sandbox.table import Sandbox, middle_of
from tabletop.sandbox.things import FLIP

POKER = (63, 88, 0.3)


def face_down(descriptions):
    return [structs.replace(one, pose=one.pose @ FLIP) for one in descriptions]


def holding(player, name):
    things = player.sandbox.things.values()
    return next(t for t in things if str(name) in (card.name for card in t.items))


def drag(player, name, to, whole=False):
    """Until the middle of the lowest card is over the point."""
    player.select([])
    player.lift(holding(player, name).id, whole)
    x, y, _ = player.carry.things[0].pose.position
    player.carry.shift((to[0] - x, to[1] - y))
    player.set_down()


def places(player):
    """Every card's x, y and underside."""
    return {
        item.name: tuple(round(mm, 1) + 0 for mm in pose.moved(z=-0.15).position)
        for thing in player.sandbox.things.values()
        for item, pose in decks.spread(thing)
    }


def reopened(player, tmp_path, source=None):
    files.save(player.sandbox.tableau(), source or files.Opened(), tmp_path / "saved.toml")
    return Player(Sandbox(files.open_file(tmp_path / "saved.toml").tableau))


@pytest.fixture
def column():
    """Cards 4, 3 and 2 run south from the origin, and the rest of the deck lies to the west."""
    player = at_table(*cards(POKER, range(5), x=-200))
    drag(player, 4, (0, 0))
    drag(player, 3, (4, -17))
    drag(player, 2, (-6, 5))  # anywhere on a column is the end of it
    return player


class TestAColumn:
    def test_is_made_by_dropping_cards_and_nothing_shifts_it(self, column):
        wanted = [(0, 0, 0), (0, -22, 0.3), (0, -44, 0.6)]
        assert [places(column)[name] for name in "432"] == wanted
        column.bump(600)
        column.tilt((30, 0))
        column.sandbox.settle(0.1)
        assert [places(column)[name] for name in "432"] == wanted

    def test_is_picked_up_from_any_card_and_goes_onto_another(self, column):
        drag(column, 1, (100, 0))
        drag(column, 3, (101, 1))
        wanted = [(0, 0, 0), (100, 0, 0), (100, -22, 0.3), (100, -44, 0.6)]
        assert [places(column)[name] for name in "4132"] == wanted
        assert not holding(column, 4).is_overlapped
        column.undo()
        assert places(column)["2"] == (0, -44, 0.6)
        assert holding(column, 4).is_overlapped

    def test_keeps_its_order_when_a_card_is_flipped_or_taken(self, column):
        before = places(column)
        use(column, "Flip", holding(column, 4).id)
        assert places(column) == before
        assert decks.cards_of(holding(column, 4))[0].is_down
        use(column, "To hand", holding(column, 3).id)
        assert places(column)["2"] == (0, -44, 0.3)

    def test_takes_a_card_that_is_let_go_at_speed(self, column):
        column.lift(holding(column, 1).id, whole=False)
        column.carry.move_to((0, -40))
        column.throw((900, 0))
        assert places(column)["1"] == (0, -66, 0.9)

    def test_is_squared_up_in_order(self, column):
        use(column, "Square up", holding(column, 3).id)
        assert order(holding(column, 4)) == [4, 3, 2]


@pytest.mark.parametrize("tool", ["Spread", "Fan", "Column"])
def test_a_deck_is_spread_saved_and_stacked_again_in_order(tool, tmp_path):
    player = at_table(*face_down(cards(POKER, range(52))))
    use(player, tool, only(player).id)
    assert len(player.sandbox.things) == 52
    again = reopened(player, tmp_path)
    assert len(again.sandbox.things) == 52
    for name, place in places(player).items():
        assert places(again)[name] == pytest.approx(place, abs=0.11)
    assert again.sandbox.is_at_rest
    use(again, "Stack", *Random(1).sample(list(again.sandbox.things), 52))
    assert order(only(again)) == list(range(52))
    assert all(card.is_down for card in decks.cards_of(only(again)))


@pytest.mark.parametrize("tool", ["Spread", "Fan"])
def test_one_card_is_pulled_from_a_row_or_a_fan(tool):
    player = at_table(*cards(POKER, range(6)))
    use(player, tool, only(player).id)
    drag(player, 2, (-300, 200))
    rest = columns.group_of(player.sandbox, holding(player, 0))
    assert [order(card) for card in rest] == [[0], [1], [3], [4], [5]]
    assert places(player)["5"][2] == 1.2


def test_stack_keeps_the_order_in_which_things_lie():
    player = at_table()
    names = [put(player, name) for name in ("Cube", "Disc")] + [put(player, "Block", 200)]
    use(player, "Stack", *names[::-1])
    assert [t.extent[0][2] for t in player.sandbox.among(names)] == pytest.approx(
        [15, 31, 0], abs=0.1
    )


def test_a_card_goes_back_on_top_of_its_own_deck_or_under_it():
    player = at_table(*face_down(cards(POKER, range(4)) + cards(POKER, range(10, 20), x=200)))
    dealing.deal(player.sandbox, holding(player, 0).id, [0], 1)
    use(player, "Turn up", holding(player, 0).id)
    use(player, "To deck bottom", holding(player, 2).id)
    player.return_from_hand(0, under=True)
    assert order(holding(player, 0)) == [3, 2, 0, 1]
    player.lift(holding(player, 0).id, whole=False)
    player.carry.move_to((200, 0))
    TOOL["To deck top"].use(player, player.targets)
    assert order(holding(player, 10)) == [*range(10, 20), 1]
    assert all(c.is_down for t in player.sandbox.things.values() for c in decks.cards_of(t))


def test_a_card_whose_deck_is_gone_stays_in_the_hand():
    player = at_table(*cards(POKER, range(2)))
    dealing.deal(player.sandbox, only(player).id, [0], 2)
    with pytest.raises(BadInput, match="not on the table"):
        player.return_from_hand(0, under=False)
    assert len(player.sandbox.hands[0]) == 2
    assert player.gather_all() == "Gathered 2 cards into 1 deck."


def test_gathering_sorts_cards_from_everywhere_into_their_own_decks(tmp_path):
    player = at_table(*face_down(cards(POKER, range(6)) + cards(POKER, range(10, 16), x=200)))
    bag = put(player, "Bag", -200)
    put(player, "Cube", -200)
    drag(player, 5, (200, 0))
    drag(player, 4, (-200, 0))
    dealing.deal(player.sandbox, holding(player, 0).id, [0, 1], 1)
    use(player, "Shuffle", holding(player, 10).id)
    use(player, "Turn up", holding(player, 10).id)
    assert len(player.sandbox.things[bag].contents) == 2
    player = reopened(player, tmp_path)
    stock = everything(player.sandbox)
    assert player.gather_all() == "Gathered 12 cards into 2 decks."
    for first, x in ((0, 0), (10, 200)):
        deck = holding(player, first)
        assert sorted(order(deck)) == list(range(first, first + 6))
        assert middle_of([deck]) == pytest.approx((x, 0, 0.9), abs=0.05)
        assert all(card.is_down for card in decks.cards_of(deck))
    assert everything(player.sandbox) == stock
    assert not any(player.sandbox.hands)


@pytest.mark.parametrize(
    ("size", "shares"),
    [((88, 63), True), ((63.5, 88.9, 0.35), True), ((89, 62), True), ((63, 89.2), False)],
)
def test_which_cards_share_a_deck(size, shares):
    other = Description(shapes.Card(*size), "9", pose=Pose.at(200, 0, 0.2))
    player = at_table(*cards(POKER, range(2)), other)
    drag(player, 9, (0, 0))
    assert (len(player.sandbox.things) == 1) == shares
    if shares:
        low, high = only(player).extent
        assert (high[0] - low[0], high[1] - low[1]) == pytest.approx((63, 88), abs=1.1)


def test_sideways_cards_stay_upright_through_a_deck():
    player = at_table(*face_down(cards((88, 63, 0.3), range(3))))
    use(player, "Turn up", only(player).id)
    assert holding(player, 2).pose.angle_to(Pose()) < 0.01
    use(player, "Flip", holding(player, 0).id)
    assert all(pose.angle_to(Pose()) < 0.01 for _, pose in decks.spread(holding(player, 0)))


def test_a_sheets_deck_of_mixed_sizes_is_one_and_its_saved_table_keeps_everything(tmp_path):
    rows = "name,deck,width,depth\n0,A,63,88\n1,A,88,63\n2,A,63.5,88.9\n3,A,63,88\n"
    (tmp_path / "cards.csv").write_text(rows)
    opened = files.open_file(tmp_path / "cards.csv")
    player = Player(Sandbox(opened.tableau))
    assert order(only(player)) == [3, 2, 1, 0]
    use(player, "Spread", only(player).id)
    player.set_grid("hex", 30)
    again = reopened(player, tmp_path, opened)
    assert again.sandbox.snapping == Snapping("hex", 30)
    assert [thing.is_overlapped for thing in again.sandbox.things.values()] == [True] * 4
    again.gather_all()
    assert len(only(again).items) == 4


@pytest.mark.parametrize("grid", ["square", "hex", "flat hex"])
def test_a_grid_gives_the_nearest_cell(grid):
    snapping, rng = Snapping(grid, 30), Random(0)
    rise, stagger = (30, 0) if grid == "square" else (15 * math.sqrt(3), 15)
    cells = [(30 * i + stagger * j, rise * j) for i in range(-9, 9) for j in range(-9, 9)]
    cells = [cell[::-1] for cell in cells] if grid == "flat hex" else cells
    for point in ((rng.uniform(-99, 99), rng.uniform(-99, 99)) for _ in range(100)):
        nearest = min(cells, key=lambda cell: math.dist(cell, point))
        assert snapping.cell_at(point) == pytest.approx(nearest, abs=1e-6)


def test_a_snap_point_is_made_under_a_piece_draws_others_and_is_saved(tmp_path):
    player = at_table(Description(shapes.Card(), "1", pose=Pose.at(80, 40, 0.15).turned(90)))
    player.pointed = only(player).id
    player.toggle_snap_point(player.snap_point_for((95, 50)))
    drag(player, 1, (-100, 0))
    use(player, "Turn left", only(player).id)
    player = reopened(player, tmp_path)
    assert player.sandbox.snapping.points == (SnapPoint((80, 40), 90),)
    drag(player, 1, (60, 55))
    assert places(player)["1"] == (80, 40, 0)
    assert only(player).pose.angles()[2] == pytest.approx(90, abs=0.01)
    player.toggle_snap_point(player.snap_point_for((83, 42)))
    assert not player.sandbox.snapping.points
    player.undo()
    assert player.sandbox.snapping.points


def test_a_layout_names_its_grid_and_points():
    snap = {"grid": "flat hex", "spacing": "1 in", "points": [{"at": ["2 cm", 5], "turn": 90}]}
    wanted = Snapping("flat hex", 25.4, (SnapPoint((20, 5), 90),))
    assert layout_from({"snap": snap}).snapping == wanted
    with pytest.raises(BadInput, match="hex"):
        layout_from({"snap": {"grid": "hexx"}})


@pytest.mark.parametrize("sides", [4, 6, 10, 20])
def test_a_die_is_set_to_each_face_where_it_lies(sides):
    player = at_table()
    player.pointed = put(player, f"d{sides}", 50)
    for face in number_tools.faces_of(player.targets):
        number_tools.number_tool(face.value, player).use(player, player.targets)
        assert only(player).shown == str(face.value)
    assert player.sandbox.settle()
    assert only(player).shown == str(face.value)
    assert middle_of([only(player)])[:2] == pytest.approx((50, 0), abs=1)
    with pytest.raises(BadInput, match="has no 21"):
        number_tools.number_tool(21, player).use(player, player.targets)


def test_discards_make_one_pile_beside_the_deck():
    in_front = Description(shapes.Card(), "9", pose=Pose.at(0, -100, 0.15))
    player = at_table(*face_down(cards(POKER, range(3))), in_front)
    for _ in range(3):
        use(player, "Discard", holding(player, 0).id)
    assert order(holding(player, 0)) == [2, 1, 0]
    assert not any(card.is_down for card in decks.cards_of(holding(player, 0)))


def test_a_column_comes_down_when_what_bore_it_has_gone(column):
    column.lift(holding(column, 4).id)
    column.carry.move_to((200, 0))
    run = column.carry.things
    column.carry = None
    block = put(column, "Block", 200)
    column.sandbox.set_down(run)
    assert places(column)["4"][2] == pytest.approx(15, abs=0.1)
    column.sandbox.put(column.sandbox.things[block], (1200, 0, 0))
    assert column.sandbox.settle()
    assert [places(column)[name][2] for name in "432"] == pytest.approx([0, 0.3, 0.6], abs=0.1)


def test_two_packs_from_the_palette_are_gathered_apart():
    player = at_table()
    packs = [put(player, "52 cards", x) for x in (-100, 100)]
    for pack in packs:
        dealing.deal(player.sandbox, pack, [0], 3)
    use(player, "Gather all", packs[0])
    assert sorted(len(thing.items) for thing in player.sandbox.things.values()) == [49, 52]


def test_a_pile_that_grows_lifts_the_column_on_it():
    player = at_table(*face_down(cards(POKER, range(6))))
    dealing.deal(player.sandbox, only(player).id, [0], 1)
    drag(player, 4, (0, -25))
    drag(player, 3, (0, -45))
    player.return_from_hand(0, under=True)
    assert [places(player)[name] for name in "43"] == [(0, -22, 1.2), (0, -44, 1.5)]
