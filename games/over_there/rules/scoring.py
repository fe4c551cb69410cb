"""The goal, and the score as the players see it."""

from tabletop.rules import Score

from .harm import GLORY_FOR_A_LOSS
from .objectives import OBJECTIVES
from .state import GLORY_TO_WIN, Battle

HOW_TO_WIN = (
    f"Reach {GLORY_TO_WIN} glory by holding stars and enemy cities, or meet your secret objective."
)


def score(state: Battle, seat: int) -> Score:
    army, is_second = state.armies[seat], seat != state.first
    start = min(army.glory, state.head_start) if is_second else 0
    mourned = state.paid_for_loss(seat)
    losses = GLORY_FOR_A_LOSS * sum(unit.is_out for unit in state.fielded(mourned))
    parts = {
        "Stars and cities held": army.glory - start - losses,
        f"{'Units' if mourned == seat else 'Enemy units'} lost, {GLORY_FOR_A_LOSS} each": losses,
    }
    if state.head_start:
        parts["Going second"] = start
    remarks: tuple[str, ...] = ()
    sudden_win = ""
    if objective := OBJECTIVES.get(army.objective):
        done = state.progress(seat, army.objective)
        remarks = (f"Objective: {objective.text} ({done} of {objective.goal}).",)
        if state.winner == seat and state.cause.startswith("objective"):
            sudden_win = f"meeting the secret objective, {objective.title}"
    if state.winner == seat and not sudden_win and state.armies[1 - seat].glory >= GLORY_TO_WIN:
        sudden_win = f"reaching {GLORY_TO_WIN} glory in its own turn"
    return Score(
        army.glory,
        "glory",
        parts=parts,
        target=GLORY_TO_WIN,
        tie_breaks={"Second in turn": int(is_second)},
        remarks=remarks,
        sudden_win=sudden_win,
    )
