"""Animations: the frames of some moves, and GIF or WebP made of them."""

from collections.abc import Iterator
from itertools import count

from msgspec import structs
from PIL import Image

from tabletop.common.errors import BadInput
from tabletop.figures.drawing import paint
from tabletop.figures.plans import Frame, Plan, draw_plan
from tabletop.figures.scenes import FigureScene, play_on, standing_at
from tabletop.figures.spec import Figure
from tabletop.figures.staging import staged
from tabletop.geometry.playback import Playback
from tabletop.match import editing
from tabletop.match.referee import Referee
from tabletop.model import Piece
from tabletop.render.pictures import to_animation

MOST_FRAMES = 400
MOST_PIXELS = 150_000_000  # in all frames together, which are held in memory

_STEP, _PAUSE, _FIRST, _LAST = 60, 420, 1100, 2000  # milliseconds
_STANDING = ("title", "key", "border")


def frames_of(figure: Figure, scene: FigureScene, bearing: float) -> tuple[Frame, ...]:
    """A game too long to show in motion has a frame a move, or failing that, one every few."""
    start, panel = scene.referee("an animation"), figure.panels[0][0]
    end = (
        play_on(start, figure.role.animate, figure.about(figure.node.get("animate")))
        if figure.role.animate
        else start
    )
    decisions = [index for index in end.decisions() if index < end.now]
    first = min(decisions, default=end.now) if figure.role.replay else start.now
    if first == end.now:
        raise BadInput("no move has been played, so there is nothing to replay")
    frames = [Frame(standing_at(end, first, scene.seat), _FIRST)]
    for index in range(first, end.now):
        frames += (Frame(pieces, _STEP) for pieces in _moving(end, index, scene.seat))
        is_decision = index + 1 in decisions
        frames.append(
            Frame(standing_at(end, index + 1, scene.seat), _PAUSE if is_decision else _STEP)
        )
        if len(frames) > MOST_FRAMES:
            stops = [*(index for index in decisions if index > first), end.now]
            stops = stops[:: -(len(stops) // MOST_FRAMES + 1)][::-1]
            frames[1:] = [Frame(standing_at(end, stop, scene.seat), _PAUSE) for stop in stops]
            break
    frames[-1] = Frame(frames[-1].pieces, _LAST)
    own = len(frames) - 1 if figure.role.replay else 0
    shown = (
        Frame(staged(scene, panel, frame.pieces, bearing), frame.milliseconds, n == own)
        for n, frame in enumerate(frames)
    )
    return tuple(frame for frame in shown if frame.pieces)


def _moving(referee: Referee, index: int, seat: int | None) -> Iterator[list[Piece]]:
    """Plays a move again to record its motion, as the seat sees it."""
    again, played = referee.clone(), referee.positions[index + 1]
    again.go_to(index)
    again.record_for(seat)
    again.draw_by_hand()
    if played.by == "designer":
        editing.edit(again, played.move)
    else:
        again.play(played.move, played.by if isinstance(played.by, int) else None)
    for playback in map(Playback, again.motions):
        for step in count(1):
            if (seconds := step * _STEP / 1000) >= playback.seconds:
                break
            yield playback.at(seconds)


def check_length(plan: Plan) -> None:
    if len(plan.frames) * plan.size[0] * plan.size[1] > MOST_PIXELS:
        raise BadInput(
            f"{len(plan.frames)} frames of {plan.size[0]}x{plan.size[1]} are more than an "
            f"animation's {MOST_PIXELS // 10**6} million pixels; use a smaller size or fewer moves"
        )


def to_film(plan: Plan, marked: Image.Image, suffix: str) -> bytes:
    pictures = []
    for frame in plan.frames:
        if frame.is_marked:
            pictures.append(marked)
            continue
        shot = structs.replace(plan.shots[0], pieces=frame.pieces, ghosts=())
        pictures.append(draw_plan(structs.replace(plan, shots=(shot,))))
        paint(pictures[-1], [layer for layer in plan.layers if layer.name in _STANDING])
    durations = [frame.milliseconds for frame in plan.frames]
    return to_animation(pictures, durations, suffix, telling=len(pictures) // 2)
