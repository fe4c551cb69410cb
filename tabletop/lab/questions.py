"""Reads [[action]], [[zone]] and [[measure]] into a question about a scene."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain
from tabletop.lab.actions import ACTIONS, Action, Drop, Handling, Push, Remove
from tabletop.lab.measures import MEASURES, EndsIn, FaceUp, Fell, Force, Measure, Time
from tabletop.lab.measures.places import ELSEWHERE, MOVING
from tabletop.lab.methods.question import OTHERS, Question
from tabletop.lab.scene import Scene
from tabletop.lab.sides import even_odds
from tabletop.lab.zones import Zone
from tabletop.tomlfiles import Node, concerning, read

T = TypeVar("T", bound=Struct)

LISTS = {"action": "do", "zone": "name", "measure": "what"}
"""Each with the key by which a sweep may call one of its items."""
MOST_ITEMS = 50
"""In each list."""

_RESERVED = ("piece", "x", "y", "case", "trial", "fault", "tally")
_REST = Fell(piece=(OTHERS,))


def read_question(whole: Node, scene: Scene) -> Question:
    nodes = {key: found.items() if (found := whole.get(key)) else [] for key in LISTS}
    for key, items in nodes.items():
        if len(items) > MOST_ITEMS:
            raise items[MOST_ITEMS].error(f"an experiment may have {MOST_ITEMS} of [[{key}]]")
    if not nodes["action"]:
        place = next(iter(nodes["measure"] + nodes["zone"]), whole)
        raise place.error(f"say what to do, with an [[action]]: {', '.join(ACTIONS)}")
    if not nodes["measure"]:
        words = ", ".join(MEASURES)
        raise nodes["action"][0].error(f"say what to measure, with a [[measure]]: {words}")
    actions, zones = _actions(nodes["action"], scene), _zones(nodes["zone"], scene)
    question = Question(actions, (), zones)
    keys = set(_RESERVED)
    for node in nodes["measure"]:
        with node.blamed():
            measure = _measure(_tagged(node, "what", MEASURES), question, scene)
            subject = question.subject(scene, measure)
            if not subject.pieces:
                raise BadInput("there is no loose piece left to measure; name one")
            measure.check(subject)
            if isinstance(measure, FaceUp) and question.picker and not measure.piece:
                dice = (scene.named(name).component for name in question.picker.piece)
                if len({tuple(even_odds(die).items()) for die in dice}) > 1:
                    raise BadInput("the pieces that are picked from have to have the same faces")
            gauges = measure.gauges(subject)
            own = {measure.key, *gauges, *(key for g in gauges.values() for key in g.figures)}
            if keys & own:
                raise BadInput(
                    f"{min(keys & own, key=len)!r} is taken, so give this measure another name"
                )
        keys |= own
        question = structs.replace(question, measures=(*question.measures, measure))
    return question


def _tagged(node: Node, tag: str, kinds: Mapping[str, type[T]]) -> T:
    if (word := node.get(tag)) is None:
        example = f'{tag} = "{next(iter(kinds))}"'
        raise node.error(f"each {node.key} needs a line like {example}: {', '.join(kinds)}")
    with word.blamed():
        kind = kinds[meant(read(word, str), kinds, node.key)]
    return read(node.without(tag), kind)


def _actions(nodes: Sequence[Node], scene: Scene) -> tuple[Action, ...]:
    """An action that names no piece goes on with those of the one before."""
    actions: list[Action] = []
    held: tuple[str, ...] | None = None
    poured: set[str] = set()
    for node in nodes:
        action = _tagged(node, "do", ACTIONS)
        with node.blamed():
            if isinstance(action, Handling):
                with concerning("piece"):
                    named = scene.called(action.piece) or held
                    named = (scene.subject(None).id,) if named is None else named
                    if both := poured.intersection(named):
                        raise BadInput(f"{min(both)} is poured, so no other action can handle it")
                action = structs.replace(action, piece=named)
                held = named if action.pick == "all" else ()
                earlier = [each for each in actions if isinstance(each, Handling)]
                if action.pick != "all" and any(each.pick != "all" for each in earlier):
                    with concerning("pick"):
                        raise BadInput("only one action can pick; name no piece to go on with it")
                if isinstance(action, Drop) and action.count:
                    if any(set(each.piece) & set(named) for each in earlier):
                        raise BadInput("a piece that is poured cannot be handled before that")
                    poured.update(named)
            action.check(scene)
        actions.append(action)
    return tuple(actions)


def _zones(nodes: Sequence[Node], scene: Scene) -> tuple[Zone, ...]:
    zones: dict[str, Zone] = {}
    for number, node in enumerate(nodes, start=1):
        zone = read(node, Zone)
        if not (node.get("name") and zone.name.strip()):
            usual = f"zone {number}" if nodes[1:] else Zone().name
            zone = structs.replace(zone, name=zone.piece or usual)
        if plain(zone.name) in (*zones, ELSEWHERE, MOVING):
            raise (node.get("name") or node).error(f"the name {zone.name!r} is taken")
        with node.blamed():
            zones[plain(zone.name)] = zone.settled(scene)
    return tuple(zones.values())


def _measure(measure: Measure, question: Question, scene: Scene) -> Measure:
    """With its pieces and zones by their own names."""
    handlers = [action for action in question.actions if isinstance(action, Handling)]
    if isinstance(measure, Force) and not any(isinstance(each, Push) for each in handlers):
        raise BadInput('a force is that of a push, and no action has do = "push"')
    if isinstance(measure, EndsIn | Time):
        with concerning("zone"):
            names = [zone.name for zone in question.zones]
            called = dict.fromkeys(meant(name, names, "zone") for name in measure.zone)
            measure = structs.replace(measure, zone=tuple(called))
    copies = {a.piece[0]: a.handled for a in handlers if isinstance(a, Drop) and a.count}
    handled = dict.fromkeys(n for a in handlers if not isinstance(a, Remove) for n in a.piece)
    is_picked = question.picker is not None and not isinstance(question.picker, Remove)
    typed = [plain(name) for name in measure.piece]
    if typed == [OTHERS] or (not typed and not handled):
        return structs.replace(measure, piece=(OTHERS,))
    if not typed and isinstance(measure, Fell) and question.subject(scene, _REST).pieces:
        return structs.replace(measure, piece=(OTHERS,))
    with concerning("piece"):
        ids = scene.called(measure.piece) or (() if is_picked else handled)
    return structs.replace(measure, piece=tuple(c for n in ids for c in copies.get(n, (n,))))
