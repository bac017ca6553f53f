"""Times every command, and prints a Markdown table. It needs Linux."""

import argparse
import compileall
import math
import os
from pathlib import Path

from table import Table
from tasks import SIZES, TASKS, Bench

import placedict

# Those with a peer or a stated goal. The million names are the tenfold size.
HEADLINE = {
    "start": ["small"],
    "ingest": ["small", "large"],
    "score": ["small", "large", "tenfold"],
    "look": ["large", "tenfold"],
    "review": ["tenfold"],
    "export": ["large"],
    "tag": ["small", "large"],
    "count": ["large"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES[:2], help="by default, small and large")
    parser.add_argument("--headline", action="store_true", help="the main rows, at the sizes that they are quoted at")
    parser.add_argument("--cpu", action="store_true", help="for a busy machine: CPU times alone, with no peers")
    parser.add_argument("--ginza", help="the Python of another environment, with ja-ginza: it needs an older Sudachi")
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"), help="for inputs and stores")
    arguments = parser.parse_args()
    # As pip does when it installs.
    compileall.compile_dir(Path(placedict.__file__).parent, quiet=1)
    arguments.work.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.work)
    table = Table(arguments.cpu, longest_in_python=10 if arguments.headline else math.inf)
    table.begin()
    for task in arguments.only:
        for size in HEADLINE.get(task, ()) if arguments.headline else arguments.sizes:
            TASKS[task](Bench(arguments.data, size, arguments.ginza, table))


if __name__ == "__main__":
    main()
