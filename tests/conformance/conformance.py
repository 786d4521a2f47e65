"""Runs Piglit's texturing tests on stock llvmpipe and under `texsim capture`.

Whatever passes on the first must pass on the second, with nothing unsupported and with a trace that
co-simulates."""

import argparse
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence

from piglit import Test, passes, texturing_tests

STOCK_SECONDS = 120
SLOWDOWN = 15
FEWEST_RTL_QUADS_A_SECOND = 2000

# For each test, what `passes` gives.
Passes = dict[str, list[str]]


@dataclass
class Outcome:
    kind: str
    detail: str = ""
    quads: int = 0
    seconds: float = 0


def run(words: Sequence[str], folder: str, seconds: int) -> tuple[int, str]:
    """The status and the output. `timeout` ends whatever the command has started."""
    done = subprocess.run(
        ["timeout", "--kill-after=5", str(seconds), *words],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return done.returncode, done.stdout


def last_lines(output: str) -> str:
    return "\n".join(output.splitlines()[-12:])


def judge(test: Test, stock: Passes, options: argparse.Namespace, folder: str) -> Outcome:
    seconds = SLOWDOWN * STOCK_SECONDS
    capture = [options.texsim, "capture", "-o", "t.qtr", "--stats", "s.json", "--"]
    # Whatever a test's status, its frame is to count as complete.
    _, output = run([*capture, "sh", "-c", '"$@" || true', "sh", *test.words], folder, seconds)
    spared = options.lazy and "" in passes(output) and not re.search('"(fail|warn)"', output)
    if test.name not in stock and not spared:
        stock[test.name] = sorted(passes(run(test.words, folder, STOCK_SECONDS)[1]))
    wanted = set(stock.get(test.name, [""]))
    if not wanted:
        return Outcome("not passed by llvmpipe")
    lost = wanted - passes(output)
    if lost:
        return Outcome("failed", f"{', '.join(sorted(lost))}\n{last_lines(output)}")
    if "sampled no texture" in output:
        return Outcome("passed, sampling nothing")
    if not Path(folder, "s.json").exists():
        return Outcome("failed", last_lines(output))
    counts = json.loads(Path(folder, "s.json").read_text())
    if counts["unsupported"] or "uncaptured" in output:
        return Outcome("failed", last_lines(output))
    is_long = counts["quads"] > options.rtl_quads
    replay = ["run", "--engine", "functional"] if is_long else ["cosim", "--no-diagnosis"]
    seconds += counts["quads"] // FEWEST_RTL_QUADS_A_SECOND
    status, output = run([options.texsim, *replay, "t.qtr"], folder, seconds)
    if status != 0:
        return Outcome("failed", last_lines(output))
    return Outcome("passed, without the RTL" if is_long else "passed", quads=counts["quads"])


def judge_apart(test: Test, stock: Passes, options: argparse.Namespace) -> Outcome:
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="texsim-") as folder:
        outcome = judge(test, stock, options, folder)
    outcome.seconds = round(time.monotonic() - start, 1)
    return outcome


def read_exceptions() -> list[str]:
    lines = Path(__file__).with_name("exceptions.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def choose(options: argparse.Namespace) -> list[Test]:
    listed = texturing_tests(options.piglit)
    tests = [test for test in listed if re.search(options.match, test.name)]
    random.Random(options.seed).shuffle(tests)
    count: Optional[int] = options.slice
    return tests[:count]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texsim", type=Path)
    parser.add_argument("piglit", type=Path, help="Piglit's folder, with bin and tests")
    parser.add_argument("folder", type=Path, help="for results.json, and for llvmpipe's results")
    parser.add_argument("--match", default="", help="only tests of such names")
    parser.add_argument("--slice", type=int, help="only this many, drawn at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--rtl-quads", type=int, default=sys.maxsize, help="the most to cosim")
    parser.add_argument("--lazy", action="store_true", help="ask llvmpipe only after a failure")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the results are kept
    options.texsim = str(options.texsim.resolve())
    os.environ.update(
        PIGLIT_SOURCE_DIR=str(options.piglit),
        PIGLIT_PLATFORM="mixed_glx_egl",
        LIBGL_ALWAYS_SOFTWARE="1",
        GALLIUM_DRIVER="llvmpipe",
        LP_NUM_THREADS="0",
    )
    options.folder.mkdir(parents=True, exist_ok=True)
    stock_file = options.folder / "llvmpipe.json"
    stock = json.loads(stock_file.read_text()) if stock_file.exists() else {}
    tests, exceptions = choose(options), read_exceptions()
    results: dict[str, Outcome] = {}
    pool = ThreadPoolExecutor(options.jobs)
    try:
        outcomes = pool.map(lambda test: judge_apart(test, stock, options), tests)
        for test, outcome in zip(tests, outcomes):
            if outcome.kind == "failed" and test.name in exceptions:
                outcome.kind = "failed, as the manual explains"
            elif outcome.kind == "failed":
                print(f"FAILED {test.name}: {' '.join(test.words)}\n{outcome.detail}\n", flush=True)
            results[test.name] = outcome
    finally:
        pool.shutdown(cancel_futures=True)
        stock_file.write_text(json.dumps(stock, indent=1))
        (options.folder / "results.json").write_text(json.dumps(results, indent=1, default=vars))
    kinds = Counter(outcome.kind for outcome in results.values())
    for kind, count in kinds.most_common():
        print(f"{count:6} {kind}")
    print(f"{len(results):6} tests, with {sum(each.quads for each in results.values())} quads")
    return 1 if kinds["failed"] or not any(each.quads for each in results.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
