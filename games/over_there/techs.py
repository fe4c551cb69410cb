"""The three eras of techs (R12, G7)."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

ERAS = ("early", "middle", "late")


class Tech(NamedTuple):
    title: str
    era: int
    use: Literal["action", "persistent", "once"]
    text: str
    destroys: str = ""


TECHS = {
    "dig-in": Tech("Dig In", 0, "action", "Draw a trench under one of your units"),
    "artillery": Tech("Artillery", 0, "action", "Strike with 1 die"),
    "recon": Tech("Air Recon", 0, "action", "Reveal any 2 enemies"),
    "propaganda": Tech("Propaganda", 0, "persistent", "To recruit, draw 2 and choose 1"),
    "horses": Tech("Horse Doctrine", 0, "persistent", "Cavalry move +1, until a middle tech"),
    "weapons": Tech("Better Weapons", 0, "once", "Give one unit a combat sticker"),
    "nest": Tech("Machine-gun Nest", 1, "action", "Draw one in a trench you hold: defend +1"),
    "wire": Tech("Barbed Wire", 1, "action", "Draw it beside a unit. It ends any move"),
    "gas": Tech("Poison Gas", 1, "once", "2 dice on a space and all beside it. No cover"),
    "barrage": Tech("Barrage", 1, "action", "Strike with 2 dice", "artillery"),
    "conscription": Tech("Conscription", 1, "persistent", "Recruit 2 at a time", "propaganda"),
    "hospital": Tech("Field Hospital", 1, "persistent", "Ignore your first wound of each game"),
    "tanks": Tech("Tanks", 2, "once", "A unit moves 3, through wire, and attacks with +2"),
    "stormtroops": Tech("Stormtroops", 2, "persistent", "Adjacent attacks ignore trenches"),
    "masks": Tech("Gas Masks", 2, "persistent", "Your units are immune to gas"),
    "aces": Tech("Aces", 2, "action", "Reveal any 3, then strike with 1 die", "recon"),
    "elastic": Tech("Elastic Defence", 2, "persistent", "Defenders ignore one retreat", "wire"),
    "wireless": Tech("Wireless", 2, "persistent", "Leaders\u2019 \u201cadjacent\u201d reaches 2"),
}
TechName = Annotated[str, Meta(pattern=f"^({'|'.join(TECHS)})$")]
