"""Files that fix a game's set-up: its own challenges, and what players have arranged."""

import os
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Struct, structs

from tabletop import outputs
from tabletop.common.errors import BadInput, CheckFailed
from tabletop.common.spelling import meant, plain, shown
from tabletop.match import catalog
from tabletop.match.referee import Referee
from tabletop.match.scripts import play_script
from tabletop.match.terms import LARGEST_SEED, Terms, agree, player_range
from tabletop.rules.game import Game
from tabletop.rules.options import read_options
from tabletop.store.saves import LONGEST_ABOUT, LONGEST_TITLE, Preset
from tabletop.tomlfiles import Between, Node, check_format, read, read_toml, writing
from tabletop.tomlfiles.nodes import Located

FOLDER = "challenges"
FORMAT = 1


class _File(Struct, frozen=True):
    game: Node
    title: Node | None = None
    about: Node | None = None
    par: Annotated[int, Between(-(10**9), 10**9)] | None = None
    seed: Annotated[int, Between(-LARGEST_SEED, LARGEST_SEED)] = 0
    solution: tuple[str, ...] = ()
    options: dict[str, Node] = {}
    arrangement: Node | None = None


@dataclass(frozen=True)
class Challenge:
    """With no par, it is only a set-up, which any number may play."""

    path: Path
    terms: Terms
    """For as few players as the game takes."""
    solution: tuple[str, ...]
    """Moves that meet the par."""

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def preset(self) -> Preset:
        assert self.terms.preset is not None
        return self.terms.preset


def files_of(game: Game[Any]) -> list[Path]:
    return sorted(path for path in (game.folder / FOLDER).glob("*.toml") if path.name[0] != ".")


def challenges_of(game: Game[Any]) -> list[Challenge]:
    return [read_challenge(path, game) for path in files_of(game)]


def find_challenge(game: Game[Any], typed: str) -> Challenge:
    """By its id, its title or its number in the list; or else from a file."""
    if typed.strip().lower().endswith(".toml") or os.path.isfile(typed):
        return read_challenge(Path(typed), game)
    if not (listed := challenges_of(game)):
        raise BadInput(f"{game.title} has no challenges, and {shown(typed)} is not a file")
    for number, each in enumerate(listed, start=1):
        if plain(typed) in (str(number), f"{number:02}", plain(each.preset.title)):
            return each
    by_id = {each.id: each for each in listed}
    return by_id[meant(typed, by_id, "challenge")]


def is_challenge(path: Path) -> bool:
    """Rather than another kind of TOML file."""
    with suppress(BadInput):
        root = read_toml(path) if path.suffix.lower() == ".toml" else Node.of({})
        return bool(root.get("game") and (root.get("par") or root.get("arrangement")))
    return False


def read_challenge(path: Path, game: Game[Any] | None = None) -> Challenge:
    """With no game given, it has to be one that is installed or has been loaded."""
    root = read_toml(path)
    check_format(root, FORMAT)
    file = read(root.without("format"), _File)
    game = _game_of(file.game, game)
    for name, node in file.options.items():
        with node.blamed():
            read_options(game.options, {name: node.value}, game.title)
    options = {name: node.value for name, node in file.options.items()}
    if file.par is not None and game.min_players > 1:
        cause = f"a par is for one player, and {game.title} is for {player_range(game)}"
        raise (root.get("par") or root).error(cause)
    preset = Preset(
        _words(file.title, LONGEST_TITLE) or title_from(path),
        _words(file.about, LONGEST_ABOUT),
        file.par,
        _arrangement(file.arrangement, game) if file.arrangement else None,
    )
    with root.blamed():
        terms = replace(agree(game, seed=file.seed, options=options), preset=preset)
    return Challenge(path, terms, file.solution)


def meets_its_par(challenge: Challenge) -> None:
    """Or else it raises CheckFailed."""
    name, referee = challenge.path.name, Referee.start(challenge.terms, manual_chance=True)
    play_script(referee, ((name, move) for move in challenge.solution))
    if referee.to_move is not None:
        raise CheckFailed(f"The solution of {name} does not finish the game.")
    if (par := challenge.terms.par) is not None and (score := referee.state.scores()[0]) < par:
        raise CheckFailed(f"The solution of {name} scores {score}, and par is {par}.")


def title_from(path: Path) -> str:
    return " ".join("".join(filter(_can_be_shown, path.stem)).split())[:LONGEST_TITLE]


def to_arrange(terms: Terms) -> Terms:
    """For one person, who starts from the terms' own arrangement if they have one."""
    game, preset = terms.game, terms.preset
    if game.arranging is None:
        raise BadInput(f"{game.title} has no set-up to arrange")
    start = preset.arrangement if preset else None
    alone = agree(game, seed=terms.seed, options=structs.asdict(terms.options))
    title = f"Your {game.arranging.name}"
    return replace(alone, preset=Preset(title, arrangement=start, is_arranging=True))


def as_arranged(referee: Referee) -> Terms:
    """The terms for playing what has just been arranged."""
    arranging, preset = referee.game.arranging, referee.terms.preset
    assert arranging is not None
    assert preset is not None
    arrangement = msgspec.json.decode(msgspec.json.encode(arranging.read(referee.state)))
    return replace(referee.terms, preset=Preset(preset.title, arrangement=arrangement))


def write_set_up(terms: Terms, path: Path) -> None:
    assert terms.preset is not None
    heading = {"format": FORMAT, "game": terms.game.id, "title": title_from(path)}
    tables = [writing.table(heading | {"seed": terms.seed})]
    if options := chosen_options(terms):
        tables.append(writing.table(options, "options"))
    tables.append(writing.table(_without_blanks(terms.preset.arrangement), "arrangement"))
    outputs.write(path, "\n".join(tables).encode(), outputs.kinds.SET_UP)


def chosen_options(terms: Terms) -> dict[str, Any]:
    """Those that are not the defaults."""
    usual = structs.asdict(terms.game.options())
    return {name: v for name, v in structs.asdict(terms.options).items() if v != usual[name]}


def _without_blanks(value: Any) -> Any:
    """TOML has no null, so a field that holds None is left to its default."""
    if isinstance(value, Mapping):
        return {key: _without_blanks(each) for key, each in value.items() if each is not None}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value


def _game_of(node: Node, given: Game[Any] | None) -> Game[Any]:
    name = read(node, str)
    if given and plain(name) != plain(given.id):
        raise node.error(f"this is a set-up of {shown(name)}, not of {given.title}")
    known = [game for game in catalog.all_games() if plain(game.id) == plain(name)]
    if not (given or known):
        raise node.error(
            f"there is no game {shown(name)}. If it has a folder, load that first, "
            "with --game FOLDER or Design > Load a game folder"
        )
    return given or known[0]


def _words(node: Node | None, longest: int) -> str:
    text = " ".join(read(node, str).split()) if node else ""
    if node and (len(text) > longest or not all(map(_can_be_shown, text))):
        raise node.error(f"{node.key} may have {longest} characters, and no control codes")
    return text


def _can_be_shown(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cs")


def _arrangement(node: Node, game: Game[Any]) -> Any:
    if game.arranging is None:
        raise node.error(f"{game.title} has no set-up to arrange")
    try:
        return msgspec.json.decode(msgspec.json.encode(read(node, game.arranging.kind)))
    except Located:
        raise
    except ValueError as error:
        raise node.error(str(error)) from None
