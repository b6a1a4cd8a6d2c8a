"""A long run of the monkey in tests/monkey.py, on every core.

python -m benchmarks.monkey [--events N] [--seed N]
"""

import argparse
import gc
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.monkey import run

EVENTS_A_SEED = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments, start = parser.parse_args(), time.monotonic()
    seeds = range(arguments.seed, arguments.seed + -(-arguments.events // EVENTS_A_SEED))
    sent, faults = Counter(), 0
    # As in the tests, since scanning each launch's widgets for garbage is slow.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(1_000_000,)) as pool:
        for result in [pool.submit(run, seed, EVENTS_A_SEED) for seed in seeds]:
            if error := result.exception():
                faults += 1
                traceback.print_exception(error)
            else:
                sent += result.result()
    print(f"{sent.total():,} events in {time.monotonic() - start:.0f} s. Faults: {faults}.")
    for screen, count in sent.most_common():
        print(f"{count:>8,}  {screen}")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
