"""The player's best game of each challenge. Nothing here loads Qt.

Each better game is a new save, named by its score, so no window can overwrite another's best and
there is no list to be damaged.
"""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from tabletop.app.data_folder import data_folder
from tabletop.inputs.textfiles import make_folder
from tabletop.match import saving
from tabletop.match.challenges import chosen_options
from tabletop.match.referee import Referee
from tabletop.match.terms import Terms
from tabletop.store.saves import SUFFIX


def best_of(terms: Terms) -> int | None:
    with suppress(OSError):
        names = (path.stem for path in _folder(terms).glob(f"*{SUFFIX}"))
        return max((int(n) for n in names if re.fullmatch("-?[0-9]{1,18}", n)), default=None)
    return None


def best_game(terms: Terms) -> Path | None:
    return None if (best := best_of(terms)) is None else _folder(terms) / f"{best}{SUFFIX}"


def why_unranked(referee: Referee) -> str:
    """Why a game of a challenge cannot be the player's best, or "" if it can."""
    preset = referee.terms.preset
    if referee.position.is_edited:
        return "it was edited"
    if referee.is_conceded:
        return "it was resigned"
    return "" if preset and preset.is_ranked else "you did not play all of it here yourself"


def record(referee: Referee) -> bool:
    """Keep a finished game if it is the best so far."""
    terms = referee.terms
    if not terms.is_solo_preset or referee.to_move is not None or why_unranked(referee):
        return False
    score, best = referee.state.scores()[0], best_of(terms)
    if best is not None and score <= best:
        return False
    make_folder(_folder(terms))
    saving.write(referee, _folder(terms) / f"{score}{SUFFIX}")
    return True


def in_words(terms: Terms) -> str:
    """Such as "Par 61. Your best is 55." """
    par, best = terms.preset.par if terms.preset else None, best_of(terms)
    facts = [] if par is None else [f"Par {par}."]
    return " ".join(facts + ([] if best is None else [f"Your best is {best}."]))


def _folder(terms: Terms) -> Path:
    """By all that makes the task what it is, so that a new title or par keeps its best."""
    arrangement = terms.preset.arrangement if terms.preset else None
    task = [terms.game.id, terms.rules_version, terms.seed, chosen_options(terms), arrangement]
    digest = hashlib.sha256(msgspec.json.encode(task, order="sorted")).hexdigest()[:16]
    return data_folder() / "bests" / f"{re.sub('[^a-z0-9]+', '-', terms.game.id.lower())}-{digest}"
