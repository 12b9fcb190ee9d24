"""`make bench`, or `python -m benchmarks [NAME...]`: prints the table of docs/performance.md."""

import os
import platform
import sys
import tempfile

from benchmarks import cheapest_offer, engine, serving

BENCHMARKS = {
    each.__name__: each
    for each in (
        serving.http,
        cheapest_offer.cheapest,
        serving.batch,
        engine.offers,
        engine.search,
        engine.tokens,
        engine.runs,
        serving.ready,
        serving.memory,
        serving.uploads,
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose among {', '.join(BENCHMARKS)}.")
    for setting in [name for name in os.environ if name.startswith("COSTCALC_")]:
        del os.environ[setting]
    print(f"Python {platform.python_version()} on {platform.system()}, {os.cpu_count()} cores.\n")
    print("| figure | target | measured | detail |\n|---|---|---|---|")
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COSTCALC_DATA_DIR"] = folder
            for figure in BENCHMARKS[name]():
                print(figure.row(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
