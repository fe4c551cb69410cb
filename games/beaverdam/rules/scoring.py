"""The goal, and the score as the players see it."""

from tabletop.rules import Score

from .state import Beaverdam

_ALONE = {
    "basic": "Dam your lane, and hold {} marbles in it.",
    "towns": "Keep {} marbles out of your village.",
    "ramp": "Send {} marbles leaping over the wall, off a ramp.",
}
_WITH_RIVALS = {
    "basic": "Dam your lane, and hold the most marbles in it at the end.",
    "towns": "Let the fewest marbles reach your village. Each one costs a point.",
    "ramp": "Build a ramp in your lane, and send the most marbles leaping over the wall.",
}


def goal(state: Beaverdam) -> str:
    scenario, needed = state.options.scenario, f"{state.target} of the {state.marbles}"
    if scenario == "house":
        return "Together, dam the water so that no marble touches the house."
    if scenario == "catch-all":
        return f"Together, hold {needed} marbles behind your dam, and lose none."
    return _ALONE[scenario].format(needed) if state.players == 1 else _WITH_RIVALS[scenario]


def score(state: Beaverdam, seat: int) -> Score:
    scenario, points, target = state.options.scenario, state.scores()[seat], state.target
    if scenario == "house":
        shown = "Dry" if state.house_is_safe else "Flooded"
        remark = f"The dam holds {points} of the marbles, but only the house counts."
        return Score(int(state.house_is_safe), "house", shown_as=shown, remarks=(remark,))
    if scenario == "catch-all":
        remark = f"Marbles lost: {len(state.lost)}. Losing one loses the game."
        return Score(points, "held", parts={"Held": points}, target=target, remarks=(remark,))
    if scenario == "towns" and target:
        parts = {"All the water": state.marbles, "Reached the village": points}
        return Score.of(parts, "kept out", target)
    if scenario == "towns":
        return Score.of({"Marbles in the village": points})
    if scenario == "ramp":
        return Score.of({"Leapt the wall": points}, "over", target)
    leaked = list(state.lost.values()).count(seat)
    return Score.of({"Came down the lane": points + leaked, "Got past": -leaked}, "held", target)
