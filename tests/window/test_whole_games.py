"""From the shelf to the rematch, by mouse and keys."""

import dataclasses

import pytest
from driver import Key, Modifier
from helpers import mostly_slow
from PySide6.QtWidgets import QApplication

from tabletop import Match, load_game, make_bot
from tabletop.match import catalog
from tabletop.match.log import Log
from tabletop.match.public import referee_of
from tabletop.match.scoring import ScoreKeeper, figure

MOVES_AT_EACH_END = {
    "barricades": 16,
    "el-tiroteo": 24,
    "gods-and-heroes": 40,
    "last-bot-standing": 20,
    "nations-of-the-world": 30,
    "over-there": 16,
    "piles-of-the-dead": 18,
    "skyward": 16,
    "squares-cubed": 24,
    "wheel-of-history": 24,
}
"""Of a game that is too long to play through here."""


def skip_the_middle(driver, moves_left):
    match, bot = driver.match.clone(), make_bot("greedy", seed=1)
    referee = referee_of(match)
    terms, referee.terms = referee.terms, dataclasses.replace(referee.terms, physics=False)
    while match.to_move is not None:
        match.play(bot.choose(match))
    referee.terms = terms
    referee.go_to(referee.decisions()[-moves_left])
    driver.window.open_game(referee)
    driver.wait_for_turn()


@pytest.mark.usefixtures("few_frames")
@pytest.mark.parametrize("game_id", mostly_slow(catalog.game_ids(), "stapel"))
def test_a_person_plays_a_whole_game_against_bots(open_window, game_id):
    driver = open_window()
    driver.click(driver.window.shelf.boxes[game_id])
    dialog = QApplication.activeModalWidget()
    dialog.rules.fold.click()
    for field, text in [
        (dialog.seats[0].name, "<i>Ann & co"),
        (dialog.seed, "7"),
        (dialog.rules.fields.get("marbles"), "12"),
    ]:
        if field:
            driver.click(field)
            driver.key(Key.Key_A, Modifier.ControlModifier)
            driver.type(text)
    for seat in dialog.seats[1:]:
        seat.player.setCurrentText("Greedy bot")
    driver.click_button("Start")
    driver.wait_for_turn()

    adviser, by_hand = make_bot("greedy", seed=1), MOVES_AT_EACH_END.get(game_id)
    while driver.match.to_move is not None:
        if by_hand and len(driver.match.history) > by_hand:
            skip_the_middle(driver, by_hand)
            by_hand = None
        referee, heading = referee_of(driver.match), driver.table.prompt.heading.text()
        if referee.question.clock(referee.state):
            assert heading.endswith(" left")
        else:
            assert heading == "<i>Ann & co\u2019s turn"
        driver.play(adviser.choose(driver.match), dragging=len(driver.match.history) % 4 == 0)

    finished, side = driver.match, driver.table.side
    shown = ScoreKeeper(None, sees_all=True).now(referee_of(finished))
    assert [row.score.text() for row in side.seats] == list(map(figure, shown))
    listed = [side.moves.item(n).text() for n in range(side.moves.count())]
    told = [line.text for line in Log(0, opens_secrets=True).follow(referee_of(finished))]
    assert listed == told[-max(1, len(listed)) :]
    heading = driver.table.end.heading.text()
    assert all(
        name in heading for name in [finished.names[n] for n in finished.winners()] or ["lost"]
    )
    driver.click_button("Rematch")
    driver.wait_for_turn()
    assert driver.match.names == finished.names
    assert driver.match.to_move == 0


def test_a_win_that_the_scores_do_not_explain_is_explained(open_window):
    match, bot = Match(load_game("skyward"), seed=38, physics=False), make_bot("greedy", seed=2)
    while match.to_move is not None:
        match.play(bot.choose(match))
    assert (match.scores(), match.winners()) == ([6, 2], [1])
    driver = open_window()
    driver.window.open_game(referee_of(match))
    driver.wait_for_turn()
    assert driver.table.end.details.text().startswith("Devastators won by destroying every")
