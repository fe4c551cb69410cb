"""What is done at a table besides playing: pictures, and a designer's edits."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt

from tabletop import outputs
from tabletop.app.dialogs import show
from tabletop.app.play.designer import StackDialog, ValueDialog
from tabletop.app.play.screen import TableScreen
from tabletop.app.play.session import Phase
from tabletop.common.errors import BadInput
from tabletop.inputs.textfiles import make_folder


def ask_for_value(table: TableScreen) -> None:
    dialog = ValueDialog(table.session.referee, table)
    dialog.edited.connect(table.edit)
    show(dialog)


def ask_for_draw(table: TableScreen) -> None:
    dialog = StackDialog(table.session.referee, table)
    dialog.edited.connect(table.edit)
    show(dialog)


def overrule(table: TableScreen) -> None:
    if table.last_tried:
        table.edit(f"overrule {table.last_tried}")
    else:
        table.show_alert("Try the move first. Once it has been refused, it can be overruled.")


def open_photo_mode(table: TableScreen) -> None:
    from tabletop.app.photo.dialog import PhotoMode
    from tabletop.app.photo.subject import PhotoSubject

    session = table.session
    if session.phase in (Phase.SETTLING, Phase.HANDING_OVER):
        return
    # The two views share one scene, so the game has to stand still.
    is_held = session.hold()
    subject = PhotoSubject.of_game(session.on_view, session.viewer)
    dialog = PhotoMode(subject, table.view.camera, table)
    dialog.finished.connect(table.view.take_back_scene)
    if is_held:
        dialog.finished.connect(lambda: session.carry_on())
    show(dialog)


def take_picture(table: TableScreen, path: Path) -> None:
    """Of the table alone, as soon as it has been refined."""
    if not table.view.is_refined:
        table.show_notice("Taking a picture…")
        once = Qt.ConnectionType.SingleShotConnection
        table.view.refined.connect(partial(take_picture, table, path), once)
        return
    try:
        assert table.view.picture
        table.view.picture.save(stream := QBuffer(), "PNG")  # type: ignore[call-overload]
        make_folder(path.parent)
        outputs.write(path, bytes(stream.data().data()), outputs.kinds.PICTURE)
    except BadInput as error:
        table.show_alert(f"The picture could not be written. {error}")
    else:
        table.show_notice(f"Picture saved as {path}")
