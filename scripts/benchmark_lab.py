"""Times ready experiments from start to report: `python scripts/benchmark_lab.py [NAME...]`."""

import resource
import subprocess
import sys
import tempfile
import time

NAMES = ("spinner", "see-saw", "catapult", "dice-tower", "target", "block-tower", "box-fit")


def main() -> None:
    for name in sys.argv[1:] or NAMES:
        began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "tabletop", "lab", name, "--jobs", "2", "-o", folder]
            said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        check = said[said.index("Checked") :].replace("\n", " ")
        print(f"{name}: {time.perf_counter() - began:.0f} s, {cpu:.0f} CPU s. {check}")


if __name__ == "__main__":
    main()
