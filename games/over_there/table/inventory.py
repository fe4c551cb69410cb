"""What is in the box, as the war has left it."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.rules import Supply

from ..rules.board import SECTIONS, SIDES
from ..rules.combat import MOST_DICE
from ..rules.components import TECHS
from ..rules.legacy import War
from ..rules.objectives import OBJECTIVES
from ..rules.state import GLORY_TO_WIN
from . import board, faces, mats, models
from .palette import DARK, DRY_PEN, PEN

_STAR_MARKERS, _SANDBAGS = 16, 16


def inventory(war: War) -> Iterator[Supply]:
    ground = war.ground
    for name in SECTIONS:
        yield Supply(f"{name} board", board.section(name, ground), 1, "Board sections")
    for side in (0, 1):
        yield from _side(war, side)
    yield Supply("war log", mats.log(war.name, tuple(war.log)))
    yield Supply("sticker sheet", mats.sticker_sheet(), 1, "Sticker sheets")
    yield Supply("star sheet", mats.star_sheet(), 1, "Sticker sheets")
    yield Supply("trees", models.trees(False), len(ground.forests()))
    yield Supply("sandbags", models.parapet(False), _SANDBAGS)
    yield Supply("star marker", models.flag(), _STAR_MARKERS)
    yield Supply("1 glory", models.glory(1), 8)
    yield Supply("5 glory", models.glory(5), 2 * (GLORY_TO_WIN // 5 + 2))
    yield Supply("permanent pen", models.pen(PEN), 1, "Pens")
    yield Supply("dry-erase pen", models.pen(DRY_PEN), 1, "Pens")


def _side(war: War, side: int) -> Iterator[Supply]:
    nation, whose = war.nations[side], SIDES[side]
    for number, card in enumerate(nation.cards):
        if not card.is_destroyed:
            look, identity = faces.unit_card(side, card), f"{whose} unit {number}"
            yield Supply(f"{whose} {card.title}", look, 1, f"{whose} units", identity=identity)
    for name, tech in TECHS.items():
        if name not in nation.scrapped:
            look = faces.tech_card(side, name, name in nation.researched)
            yield Supply(f"{whose} {tech.title}", look, 1, f"{whose} techs")
    for name, objective in OBJECTIVES.items():
        look = faces.objective_card(side, name)
        yield Supply(f"{whose} {objective.title}", look, 1, f"{whose} objectives")
    yield Supply(f"{whose} headquarters", mats.headquarters(side), 1, "Headquarters")
    yield Supply(f"{whose} memorial", mats.memorial(side, nation.mourned()), 1, "Memorials")
    yield Supply(f"{whose} city", models.town(side, False), len(war.ground.cities(side)), "Cities")
    yield Supply(f"{whose} die", models.die(side), MOST_DICE, "Dice")
    yield Supply(f"{whose} dice tray", kit.dice_tray(DARK[side]), 1, "Dice trays")
