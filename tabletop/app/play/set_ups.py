"""What the window says of a challenge, and does with a set-up that has been arranged."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from tabletop.app import bests
from tabletop.app.data_folder import add_recent_file
from tabletop.app.dialogs import ask_for_file, or_say, tell
from tabletop.app.play.session import Session
from tabletop.match import challenges
from tabletop.match.scoring import goal_of
from tabletop.rules.state import State


def goal_line(session: Session, known: State) -> str:
    terms, goal = session.referee.terms, f"Goal: {goal_of(session.referee.game, known)}"
    if (preset := terms.preset) is None:
        return goal
    if terms.is_arranging and terms.game.arranging:
        return f"Arrange the {terms.game.arranging.name}. Then you can save it and play it."
    standing = bests.in_words(terms) if terms.is_solo_preset else ""
    lines = [f"{preset.title}. {standing}", preset.about, goal if preset.par is None else ""]
    return "\n".join(line.strip() for line in lines if line)


def result_lines(session: Session) -> list[str]:
    """For the end of a solo game from a set-up."""
    referee = session.referee
    assert referee.terms.preset is not None
    par, score = referee.terms.preset.par, referee.state.scores()[0]
    lines = [f"You scored {score}." if par is None else f"You scored {score}, and par is {par}."]
    if cause := bests.why_unranked(referee):
        lines.append(f"It does not count towards your best, since {cause}.")
    elif session.storage.is_new_best:
        lines.append("That is your best so far.")
    elif (best := bests.best_of(referee.terms)) is not None:
        lines.append(f"Your best is {best}.")
    return lines


def ask_to_save(session: Session, parent: QWidget) -> None:
    arranging = session.referee.game.arranging
    assert arranging is not None

    def save(path: Path) -> None:
        with or_say(parent, f"The {arranging.name} was not saved."):
            referee = session.referee
            terms = challenges.as_arranged(referee) if referee.terms.is_arranging else referee.terms
            challenges.write_set_up(terms, path)
            add_recent_file(path)
            tell(parent, f"Saved as {path.name}.", "It is among the recent files on the shelf.")

    kinds, name = "Set-ups (*.toml)", f"My {arranging.name}.toml"
    ask_for_file(parent, f"Save the {arranging.name}", kinds, save, name)
