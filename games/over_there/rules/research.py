"""New techs, and the old ones that they destroy (R11, R12, G7)."""

from tabletop.rules import Draw, Steps, Tell, who

from .board import SIDES
from .components import ERAS, TECHS
from .state import Battle


def learn(state: Battle, side: int, name: str) -> Steps:
    tech, nations = TECHS[name], state.war.nations
    nations[side].researched.append(name)
    lines = [f"{SIDES[side]} researched {tech.title}."]
    doomed = [(side, tech.destroys)] if tech.destroys else []
    if tech.era == 1:
        doomed += [(0, "horses"), (1, "horses")]
    for owner, old in doomed:
        if old not in nations[owner].scrapped:
            nations[owner].scrapped.append(old)
            nations[owner].researched = [kept for kept in nations[owner].researched if kept != old]
            lines.append(f"{SIDES[owner]} {TECHS[old].title} was destroyed.")
    if not state.tech_deck(side) and state.war.era + 1 < len(ERAS):
        dawn = f"The {ERAS[state.war.era + 1]} techs come in with the next game."
        if dawn not in state.history:
            lines.append(dawn)
    state.history += lines
    news = f"{who(side)} researched {tech.title}: \u201c{tech.text}.\u201d"
    return (Tell.major(" ".join([news, *lines[1:]])),)


class Discover(Draw[Battle, str], frozen=True):
    verb = "tech"
    side: int

    def source(self, state: Battle) -> list[str]:
        return state.tech_deck(self.side)

    def choices(self, state: Battle) -> list[str]:
        """Dig In lies on top as the war begins, so that it has trenches from the start (G7)."""
        deck = state.tech_deck(self.side)
        return ["dig-in"] if state.number == 1 and "dig-in" in deck else deck

    def drawn(self, state: Battle, card: str) -> Steps:
        return learn(state, self.side, card)

    def reveals(self, state: Battle, move: str) -> bool:
        return True

    def why_not(self, state: Battle, move: str) -> str:
        return f"Draw a tech that is in the deck, as in {next(iter(self.weights(state)))}."
