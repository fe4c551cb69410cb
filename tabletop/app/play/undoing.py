"""How far the window lets a player go back and forth."""

from collections.abc import Iterable, Iterator

from tabletop.match.positions import thaw
from tabletop.match.referee import Referee
from tabletop.match.secrecy import holds_secrets, reveals_a_secret
from tabletop.match.showing_again import has_stirred
from tabletop.match.turns import start_of_turn, was_automatic
from tabletop.rules.steps import Ask


def undo_target(referee: Referee) -> int | None:
    return _if_allowed(referee, next(_stops(referee, range(referee.now - 1, -1, -1)), None))


def redo_target(referee: Referee) -> int | None:
    last = len(referee.positions) - 1
    return next(_stops(referee, range(referee.now + 1, last)), last if last > referee.now else None)


def restart_target(referee: Referee) -> int | None:
    return _if_allowed(referee, start_of_turn(referee))


def put_back_target(referee: Referee) -> int | None:
    """The position before the mover took up a piece, as long as nothing else has moved since."""
    game, now = referee.game, referee.position
    if not game.needs_physics or now.by != referee.to_move or not referee.now:
        return None
    before = referee.positions[referee.now - 1]
    if not isinstance(ask := before.steps[0], Ask) or undo_target(referee) != referee.now - 1:
        return None
    gesture = game.table.gesture(thaw(game, before.state), ask, now.move)
    held = {piece.id for piece in game.table.lay_out(referee.state) if piece.mobility == "held"}
    if gesture is None or gesture.to or gesture.piece not in held:
        return None
    return None if has_stirred(before, now) else referee.now - 1


def _stops(referee: Referee, among: Iterable[int]) -> Iterator[int]:
    """A person's decisions, or anyone's when only bots play."""
    bots = referee.terms.bots
    for index in among:
        by = referee.positions[index + 1].by
        is_a_person = isinstance(by, int) and bots[by] is None
        is_decision = is_a_person and not was_automatic(referee, index)
        if is_decision or by == "designer" or (isinstance(by, int) and all(bots)):
            yield index


def _if_allowed(referee: Referee, index: int | None) -> int | None:
    """Not past a change of who plays, nor to before anything that has been revealed."""
    if index is None:
        return None
    undone = referee.positions[index : referee.now + 1]
    if any(position.by is None for position in undone[1:]):
        return None
    is_laid_open = referee.to_move is None and holds_secrets(referee.game, undone[0])
    return None if is_laid_open or reveals_a_secret(referee.game, undone) else index
