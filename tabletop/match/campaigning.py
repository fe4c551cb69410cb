"""A match as one game of a campaign: what it inherits, and what it hands on."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from tabletop.catalog import is_installed
from tabletop.containment import first_fault
from tabletop.errors import BadInput
from tabletop.match import saving, vetting
from tabletop.match.positions import freeze, thaw
from tabletop.match.referee import Referee
from tabletop.match.terms import Terms, same_name
from tabletop.store import campaigns, saves
from tabletop.store.campaigns import Campaign, Result


def join(campaign: Campaign, terms: Terms) -> Terms:
    """The terms for the campaign's next game, unless it has ended."""
    joined = inherit(campaign, terms)
    if conclusion := joined.conclusion():
        raise BadInput(
            f"{campaign.path}: this campaign has ended. {conclusion} "
            "To play on, branch it after an earlier game."
        )
    return joined


def inherit(campaign: Campaign, terms: Terms) -> Terms:
    """As `join`, but an ended campaign can still be shown. Known players keep their spelling."""
    chapter, legacy, is_intact = campaigns.next_chapter(campaign)
    results = campaign.results()
    if results and results[0].game != terms.game.id:
        raise BadInput(f"{campaign.path}: a campaign of {results[0].game}, not {terms.game.id}")
    known = players_of(results)
    names = tuple(next((k for k in known if same_name(k, name)), name) for name in terms.names)
    joined = dataclasses.replace(
        terms, names=names, legacy=legacy, number=chapter.number, chapter=chapter
    )
    if results:
        _vet(campaign, joined, results[-1].rules_version, is_intact)
    return dataclasses.replace(joined, chapter=None) if joined.conclusion() else joined


def _vet(campaign: Campaign, terms: Terms, version: int, is_intact: bool) -> None:
    """That a game can start from the legacy, which that version of the rules left."""
    game = terms.game
    is_shipped = is_installed(game)
    if is_shipped and version > game.rules_version:
        raise BadInput(f"{campaign.path}: {saving.newer_rules(game, version)}")

    def trial() -> Iterator[str]:
        yield f"starting game {terms.number}"
        terms.conclusion()
        start = Referee.start(dataclasses.replace(terms, physics=game.needs_physics))
        yield from vetting.try_out(start, plays_on=is_shipped)

    is_familiar = is_intact and version == game.rules_version
    fault: object = None if is_familiar else first_fault(trial())
    try:
        terms.setup()
    except (ValueError, RecursionError) as error:
        fault = error
    if fault and is_intact:
        raise BadInput(f"{campaign.path}: {saving.misfit(game, version, fault)}")
    if fault:
        rescue = "'tabletop campaign --branch' may rescue its earlier games"
        cause = saves.briefly(fault)
        raise BadInput(f"{campaign.path}: the campaign is damaged ({cause}); {rescue}")


@contextmanager
def held(terms: Terms) -> Iterator[None]:
    """Meanwhile, nobody else can start a game in the campaign, if there is one."""
    lock = terms.chapter and campaigns.hold(Campaign(Path(terms.chapter.path)))
    try:
        yield
    finally:
        if lock:
            lock.release()


def players_of(results: list[Result]) -> list[str]:
    """In the order in which they joined."""
    return list(dict.fromkeys(name for result in results for name in result.names))


def bequest(referee: Referee) -> bytes | None:
    """The legacy that a finished game leaves."""
    legacy = referee.terms.setup().legacy
    if legacy is None:
        return None
    thaw(referee.game, referee.position.state).bequeath(legacy)
    return freeze(legacy)


def conclusion_of(referee: Referee) -> str:
    """How a finished game has ended its campaign, if it has."""
    return dataclasses.replace(referee.terms, legacy=bequest(referee)).conclusion()


def conclude(referee: Referee) -> None:
    """If the game is over and belongs to a campaign, add it in one transaction."""
    terms, state = referee.terms, referee.state
    if terms.chapter is None or referee.to_move is not None:
        return
    edited = ["A designer edited this game."] * referee.position.is_edited
    outcome = (list(state.scores()), referee.winners(), state.chronicle() + edited)
    result = Result(terms.game.id, list(terms.names), *outcome, list(terms.bots), date.today())
    result = dataclasses.replace(
        result, conclusion=conclusion_of(referee), rules_version=terms.game.rules_version
    )
    campaigns.record(terms.chapter, result, bequest(referee), saving.to_bytes(referee))


def leave_if_moved_on(referee: Referee) -> str:
    """Let a saved game go on alone if its campaign cannot take it. Says why, if so."""
    chapter = referee.terms.chapter
    if chapter is None:
        return ""
    is_over, warning = referee.to_move is None, ""
    try:
        if not (campaigns.is_recorded(chapter) and is_over):
            campaigns.check_open(chapter)
            return ""
    except BadInput as error:
        warning = f"{error}, so this game will not be added to it."
    referee.terms = referee.terms.apart()
    return warning


def look_back(campaign: Campaign, number: int) -> Referee:
    """One of its games as it ended. Nothing done with it changes the campaign."""
    name = f"{campaign.path}, game {number}"
    referee = saving.restore(saves.decode(campaigns.save_of(campaign, number), name), name)
    referee.terms = referee.terms.apart()
    return referee
