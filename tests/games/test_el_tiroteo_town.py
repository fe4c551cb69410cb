"""El Tiroteo: selling, buying, building, and what each building does."""

import pytest
from tiroteo_scenes import CARD, Scene

from games.el_tiroteo.rules.legacy import Poster
from games.el_tiroteo.rules.turn import BeginTurn


def shopper(*built, strangers=(), **goods):
    """Where a horse is worth just 1 VP, which keeps the sums plain."""
    prices = {"dollars_per_vp": 3, "vp_per_building": 3}
    scene = Scene("Lawman Drifter", "Lawman Hand", strangers=strangers, **prices)
    return scene.put(0, **goods).build(*built)


def in_town(scene):
    return scene.begin().play("go town")


def test_check_3_ten_dollars_sell_for_three_points():
    scene = in_town(shopper(metal=1, horse=1, wood=1)).play("sell, pay wood")
    scene.refuses("done", "has to reach").play("pay horse, pay metal")
    assert (scene.match.scores(), scene[0].goods) == ([3, 0], [0, 0, 0, 0])


def test_a_sale_gives_three_at_most_and_comes_once_a_turn():
    scene = in_town(shopper(metal=5)).play("sell, pay rest").refuses("sell", "once a turn")
    assert (scene.match.scores(), scene[0].goods[3]) == ([3, 0], 3)


def test_a_sale_may_be_closed_early():
    scene = in_town(shopper(horse=3)).play("sell, pay horse, done")
    assert (scene.match.scores(), scene[0].goods[2]) == ([1, 0], 2)


@pytest.mark.parametrize(("horses", "vp"), [(2, 2), (3, 4), (5, 4)])
def test_the_bank_adds_a_point_from_nine_dollars(horses, vp):
    scene = in_town(shopper("bank", horse=horses)).play("sell bank, pay rest")
    assert scene.match.scores()[0] == vp


def test_a_boom_adds_a_point_to_the_first_sale_only():
    scene = shopper("bank", horse=6)
    scene.state.events = ["boom"]
    assert in_town(scene).play("sell, pay rest").match.scores()[0] == 4
    assert scene.play("sell bank, pay rest").match.scores()[0] == 8


def test_water_goes_into_the_well_for_credit_that_lasts_the_turn():
    scene = shopper(water=5).begin(BeginTurn(0), BeginTurn(0)).play("go town")
    assert (scene.state.well, scene[0].goods[0]) == (15, 0)
    assert scene.play("sell, pay rest").state.purse(0) == (2, 0, 0, 0)
    assert scene.play("done, go town").state.purse(0) == (0, 0, 0, 0)


def test_the_store_gives_no_change_and_restocks():
    scene = shopper(metal=1, wood=1)
    scene.state.store = [scene.take(card) for card in ("spurs", "rifle", "mule-1")]
    in_town(scene).play("buy spurs, pay metal").refuses("draw bank", "an item").play("draw tools-1")
    assert (scene[0].items, scene[0].goods) == (["spurs"], [0, 1, 0, 0])
    assert scene.state.store == ["tools-1", "rifle", "mule-1"]
    scene.refuses("buy rifle", r"costs \$5, and you have \$2")


def test_a_new_weapon_comes_loaded_and_replaces_the_old():
    scene = shopper(items=["shotgun"], metal=1)
    scene[0].shots, scene.state.train[0] = 0, scene.take("rifle")
    in_town(scene).play("buy rifle")
    assert (scene[0].weapon_name, scene[0].shots, scene.state.under) == ("rifle", 4, ["shotgun"])


def test_the_station_and_the_two_actions():
    scene = shopper(metal=1)
    scene.state.train = [scene.take(card) for card in ("bank", "hotel", CARD["Outlaw Hand"])]
    in_town(scene).refuses("deal", "no empty space")
    scene.refuses(f"buy {CARD['Outlaw Hand']}", "passenger")
    scene.play("claim bank").refuses("claim hotel", "one building card").play("deal, draw rain-1")
    assert (scene.state.players[0].plan, scene.state.well) == ("bank", 12)
    assert scene.asks("Ride", 1)


def test_building_takes_a_card_its_wood_and_an_empty_lot():
    scene = shopper("doctor", wood=3)
    in_town(scene).refuses("build 2", "claim a building").refuses("repair", "every lot")
    scene.state.players[0].plan = "bank"
    in_town(scene).refuses("build 2", "takes 4 wood")
    scene.state.players[0].plan = "hotel"
    in_town(scene).refuses("build 1", "built on").play('build 2, name "The Palace"')
    sticker = scene.state.built("hotel")
    assert (sticker.lot, sticker.name, sticker.builder) == (1, "The Palace", "Red")
    assert (scene.match.scores()[0], scene[0].goods[1], scene.state.players[0].plan) == (3, 0, "")


def test_a_full_town_is_repaired():
    scene = in_town(shopper(wood=5).fill_the_town()).play("repair").refuses("repair", "4 wood")
    assert (scene.match.scores()[0], scene[0].goods[1]) == (3, 1)


@pytest.mark.parametrize(
    ("kind", "credit", "fact", "value"),
    [
        ("gunsmith", 1, lambda scene: scene[0].shots, 6),
        ("doctor", 2, lambda scene: scene[0].hits, 0),
        ("stable", 1, lambda scene: scene[0].goods, [0, 0, 1, 0]),
        ("sawmill", 2, lambda scene: scene[0].goods, [0, 1, 0, 0]),
        ("water-tower", 3, lambda scene: scene.state.well, 15),
    ],
)
def test_a_visit(kind, credit, fact, value):
    in_town(shopper(water=3)).refuses(f"visit {kind}", "has no")
    scene = shopper(kind, water=3)
    scene[0].shots, scene[0].hits = 1, 3
    in_town(scene).play(f"visit {kind}")
    assert (fact(scene), scene.state.now.credit) == (value, credit)


def test_the_hotel_speeds_the_next_turn_only():
    scene = shopper("hotel").begin(*[BeginTurn(0)] * 3).play("go town, visit hotel")
    assert scene.state.speed(0) == 3
    assert scene.play("done").state.speed(0) == 4
    assert scene.play("go g3").state.speed(0) == 3


def test_the_saloon_sends_a_stranger_under_the_deck():
    scene = in_town(shopper("saloon", strangers=["Prospector Hand"], wood=1))
    scene.refuses("expel {1}", "no such stranger").play("expel {2}")
    assert (scene.state.strangers(), scene.state.under) == ([], [scene.cards[2]])
    assert scene[0].goods[1] == 0


def test_the_church_takes_alms_and_leaves_posters_up():
    scene = shopper("church", metal=1)
    scene.state.posters = [Poster(CARD["Outlaw Hand"], "Ann", 1)]
    in_town(scene).play("visit church")
    assert (len(scene.state.posters), scene[0].goods[3], scene.match.scores()) == (1, 0, [1, 0])


def test_the_telegraph_offers_the_top_three_cards():
    scene = in_town(shopper("telegraph", horse=1))
    scene.play("visit telegraph, draw rain-1, draw spurs, draw bank")
    assert scene.legal == ["buy spurs", "claim bank", "pass"]
    scene.play("buy spurs")
    assert (scene[0].items, scene[0].goods[2], scene.state.well) == (["spurs"], 0, 10)
    assert scene.state.under == ["rain-1", "bank"]


def test_lawmen_post_up_to_three_living_characters_who_are_no_lawmen():
    first, *others = (CARD[f"Outlaw {trade}"] for trade in ("Hand", "Rider", "Hunter", "Drifter"))
    scene = in_town(shopper()).refuses("post {1}", "no Lawman").refuses("post nobody", "living")
    scene.play(f"post {first}").refuses(f"post {first}", "already")
    scene.play(f"post {others[0]}, go town, post {others[1]}")
    scene.refuses(f"post {others[2]}", "only 3")
    in_town(Scene("Apache Hand", "Apache Rider")).refuses(f"post {first}", "Only a Lawman")


@pytest.mark.parametrize(("moves", "vp"), [("sell, pay rest", 1), ("build 1", 4)])
def test_wood_earns_far_more_in_a_building_than_in_a_sale(moves, vp):
    scene = Scene("Lawman Drifter", "Lawman Hand").put(0, wood=3)
    scene.state.players[0].plan = scene.take("doctor")
    assert in_town(scene).play(moves).match.scores()[0] == vp


def test_house_rules_change_the_prices():
    scene = Scene("Lawman Drifter", "Lawman Hand", dollars_per_vp=5, vp_per_building=1)
    in_town(scene.put(0, metal=2, wood=4).fill_the_town()).play("repair, sell, pay rest")
    assert scene.match.scores()[0] == 3
