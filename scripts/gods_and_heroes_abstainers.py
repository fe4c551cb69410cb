"""What it costs in Gods and Heroes to give a deed up, for a bot that plans to do without it.

Under a playtest's policy, a bot still saves for cities and walks to targets that it may not use.

python scripts/gods_and_heroes_abstainers.py [GAMES]
"""

import sys
from unittest.mock import patch

from games.gods_and_heroes import GAME
from games.gods_and_heroes.bot.planning import Valuation
from tabletop import Match, make_bot
from tabletop.playtest.shares import Share

FIRST_SEED = 21000
BLIND_SPOTS = {
    "found": {"sites": {}, "founding": lambda *_: -9.0},
    "attack": {"attack": lambda *_: -1.0},
}


def share_of_win(deed: str, seed: int) -> float:
    match, seat, bot = Match(GAME, 2, seed, physics=False), seed % 2, make_bot("greedy", seed)
    while match.to_move is not None:
        if match.to_move != seat:
            match.play(bot.choose(match))
            continue
        with patch.multiple(Valuation, **BLIND_SPOTS[deed]):
            match.play(bot.choose(match))
    return (seat in match.winners()) / len(match.winners())


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 60
    for deed in BLIND_SPOTS:
        wins = Share.of([share_of_win(deed, FIRST_SEED + n) for n in range(games)])
        print(f"Planning never to {deed} wins {wins} of {games} games against greedy")
