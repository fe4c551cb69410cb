"""The line below the table, which says what can be done next."""

from tabletop.sandbox import decks
from tabletop.sandbox.things import Thing

_IN_THE_AIR = "Q and E turn, F flips, V tips over, Esc puts it back."
_MORE = "Right-click for every tool."

EMPTY = "Drag a piece here from the left,\nor drop in a layout, a CSV, a mesh or a picture."
TABLE = "Drag the table to select several.  Right-drag orbits, Shift+drag pans, the wheel zooms."
DRAGGING = f"Let go to set it down, or flick to throw.  {_IN_THE_AIR}"
CARRYING = f"Click or press Enter to set it down.  {_IN_THE_AIR}"
MEASURING = "Drag between two points, which snap to corners and middles.  M puts the ruler away."
MODES = {
    "Move": "Lift pieces, and set them down or throw them.",
    "Push": "Drag a piece to push or pull it.  Ctrl keeps to its length, Shift goes up and down.",
    "Flick": "Draw back from a piece and let go.  Further is faster.",
    "Spin": "Drag a piece round, and let go while it is turning.",
    "Hinge": "Click where the pin goes into a piece, or drag from there to what it hangs on.",
    "Slider": "Drag a piece the way that it is to slide, or click it for its length.",
    "Spring": "Drag from a piece to another, or to a point over the table.",
    "Zone": "Drag a circle from its middle, or Shift+drag a rectangle.  A click removes one.",
}


def about(thing: Thing) -> str:
    if thing.is_deck:
        return f"Drag for a card, hold for the deck.  R shuffles, 1 to 9 draw, J spreads.  {_MORE}"
    if thing.is_bag:
        return f"Drag for a piece at random, or hold for the bag.  Drop pieces into it.  {_MORE}"
    if thing.items[0].count is not None:
        return f"Click its minus or its plus to count.  {_MORE}"
    if thing.is_locked:
        return "Nothing moves a locked piece.  Click it and press L to unlock it."
    if thing.joints:
        return f"Drag to work its joint, or Shift+drag to move the whole mechanism.  {_MORE}"
    if thing.is_overlapped:
        return f"Drag from this card, or Shift+drag them all.  F flips, G squares up.  {_MORE}"
    if decks.is_card(thing.items[0]):
        return f"Drop it on a card for a deck, or lower down for a column.  F flips.  {_MORE}"
    if thing.component.faces:
        return f"Drag to move, flick to throw.  R rolls, and a number sets its face.  {_MORE}"
    return f"Drag to move, flick to throw.  R rolls, F flips, Q and E turn.  {_MORE}"
