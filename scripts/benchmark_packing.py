"""Packs each game into its smallest box, first with no pours remembered and then with them.

Name games to pack only those, and give a folder with -o to keep the reports.
"""

import argparse
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from tabletop.match import catalog
from tabletop.packing import pack, write_report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("-o", type=Path)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as cache,
        patch("platformdirs.user_cache_path", return_value=Path(cache)),
    ):
        for game in given.games or [each.id for each in catalog.all_games()]:
            seconds = []
            for _ in range(2):
                began = time.process_time()
                found = pack(game)
                seconds.append(time.process_time() - began)
            print(f"{game}: {seconds[0]:.1f} CPU s, then {seconds[1]:.1f}. {found.answer}")
            if given.o:
                write_report(found, given.o / Path(game).name)


if __name__ == "__main__":
    main()
