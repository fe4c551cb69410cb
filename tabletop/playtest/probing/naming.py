"""Catches a misspelt policy before its games are played."""

from collections.abc import Iterable

from tabletop.bots.kinds import class_word, wording_of_text
from tabletop.bots.policies import Policy
from tabletop.common.errors import BadInput
from tabletop.common.spelling import suggestion
from tabletop.playtest.summary import GameGroup
from tabletop.rules.game import kinds_of, steps_of, verbs_of
from tabletop.rules.moves import Choose
from tabletop.rules.steps import Ask


def check_kinds(policies: Iterable[Policy], plain: GameGroup) -> None:
    """Only where every question declares its moves can a first word be known to be wrong."""
    game = plain.game
    if any(issubclass(step, Ask) and not issubclass(step, Choose) for step in steps_of(game)):
        return
    firsts = ((kind, kind.form.partition(" ")[0].lower()) for kind in kinds_of(game))
    known = {class_word(kind) if "{" in first else first for kind, first in firsts}
    known |= {*game.named_kinds, *verbs_of(game)}
    known |= {thing.name.partition(" ")[0] for thing in plain.things}
    for policy in policies:
        for _, kind in policy:
            if kind not in known and wording_of_text(kind).words[0] not in known:
                offer = suggestion(kind, sorted(known))
                raise BadInput(f"{game.title} has no kind of move {kind!r}; {offer}")
