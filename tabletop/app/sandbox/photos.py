"""Photo mode for a free table."""

from tabletop.app import dialogs
from tabletop.app.photo.dialog import PhotoMode
from tabletop.app.photo.subject import PhotoSubject
from tabletop.app.sandbox.documents import Documents
from tabletop.app.sandbox.view import SandboxView
from tabletop.sandbox import files


def open_photo_mode(view: SandboxView, documents: Documents) -> None:
    """Of the pieces as they are at this instant, without the table's rim."""
    view.act(view.player.put_back)
    if not view.player.sandbox.things:
        view.refused.emit("There is nothing on the table to photograph.")
        return
    was_paused, view.is_paused = view.is_paused, True
    view.halt()

    def resume() -> None:
        view.is_paused = was_paused
        view.take_back_scene()
        view.follow_table(glide=False)

    layout, _ = files.as_layout(view.player.sandbox.tableau(), documents.opened)
    subject = PhotoSubject.of_layout(layout, documents.opened.prototype)
    dialog = PhotoMode(subject, view.camera, view)
    dialog.finished.connect(resume)
    dialogs.show(dialog)
