"""Takes a game's steps, and says where its code has gone wrong."""

from tabletop.match.positions import Stack
from tabletop.match.stage import Stage
from tabletop.model.motion import Body
from tabletop.rules.state import State
from tabletop.rules.steps import Action, Glide, Pause, Question, Settle, Tell, blamed, steps_from

_MOST_STEPS = 100_000


def advance(
    state: State, steps: Stack, stage: Stage | None
) -> tuple[Stack, dict[str, Body], tuple[str, ...]]:
    """Take steps until a question is on top, or none is left."""
    news: tuple[str, ...] = ()
    for _ in range(_MOST_STEPS):
        if not steps or isinstance(steps[0], Question):
            break
        step, steps = steps[0], steps[1:]
        if isinstance(step, Action):
            steps = (*steps_from(step.run(state), step.run), *steps)
        elif isinstance(step, Tell):
            news += (step.text,)
            if stage:
                stage.told.append(step.text)
        elif isinstance(step, Pause) and stage:
            stage.settle(state)
        elif isinstance(step, Glide) and stage:
            stage.glide(state, step.seconds)
        elif isinstance(step, Settle) and stage:
            steps = (*stage.settle(state, step), *steps)
    else:
        action = next(each for each in (step, *steps) if isinstance(each, Action))
        raise blamed(action.run, "goes on and on, and nobody is ever asked")
    if stage is None:
        return steps, {}, news
    stage.settle(state)
    return steps, stage.bodies, news
