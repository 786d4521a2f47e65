"""Measures the tests: plants seeded faults in a copy of the RTL and the model, one at a time."""
import argparse
import hashlib
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutants import Mutant, find_mutants
from planting import compiling, number_of, run
from trials import TRIALS, Trial

FLOOR_PERCENT = 95
HUNG_SECONDS, HUNG_FACTOR = 3, 3  # of CPU time: so many, and so many times the unmutated copy's
# Not rtl/rules, which drives nothing, nor rtl/core, which is no part of the unit.
RTL_FOLDERS = ("address", "cache", "cells", "decode", "filter", "setup")
SOURCES = {"RTL": ["rtl/*.sv", *(f"rtl/{folder}/**/*.sv" for folder in RTL_FOLDERS)],
           "model": ["model/datapath/*.[ch]", "model/engine/*.[ch]", "model/format/**/*.[ch]",
                     "model/timing/*.[ch]"]}


def sample(part: str, seed: int, count: int) -> list[Mutant]:
    """Each mutant has its own place in the order, so an edit elsewhere leaves it in the sample."""
    paths = [path for pattern in SOURCES[part] for path in Path().glob(pattern)]
    found = [mutant for path in paths for mutant in find_mutants(str(path), path.read_text())]
    print(f"{part}: {count} drawn of {len(found)} possible mutants", flush=True)
    found.sort(key=lambda mutant: hashlib.sha256(f"{seed} {mutant.name}".encode()).digest())
    return found[:count]


def part_of(mutant: Mutant) -> str:
    return "RTL" if mutant.path.startswith("rtl/") else "model"


def cpu_seconds_so_far() -> float:
    times = os.times()
    return times.children_user + times.children_system


def survivors_of_trial(tree: Path, trial: Trial, tried: list[Mutant]) -> list[Mutant]:
    """First times the trial with no mutant chosen. One that takes far longer counts as hung."""
    start = cpu_seconds_so_far()
    result = run(tree, trial.command)
    if result.returncode != 0:
        sys.exit(f"{result.stdout}\nmutate: the unmutated copy fails: {trial.command}")
    limit = round(HUNG_SECONDS + HUNG_FACTOR * (cpu_seconds_so_far() - start))
    command = f"ulimit -c 0; ulimit -t {limit}; {trial.command}"
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = pool.map(lambda mutant: run(tree, command, number_of(mutant)), tried)
        return [mutant for mutant, its in zip(tried, results) if its.returncode == 0]


def survivors_of(tree: Path, alive: list[Mutant]) -> list[Mutant]:
    for trial in TRIALS:
        tried = [mutant for mutant in alive if mutant.path.startswith(trial.places)]
        if tried:
            start = cpu_seconds_so_far()
            caught = set(tried) - set(survivors_of_trial(tree, trial, tried))
            print(f"{len(caught):4} of {len(tried):3} caught in {cpu_seconds_so_far() - start:3.0f}"
                  f" s by {trial.command}", flush=True)
            alive = [mutant for mutant in alive if mutant not in caught]
    return alive


def score(title: str, mutants: list[Mutant], survivors: list[Mutant]) -> float:
    caught = sum(mutant not in survivors for mutant in mutants)
    percent = 100 * caught / max(len(mutants), 1)
    print(f"{title:<28} {caught:4} of {len(mutants):4} caught {percent:6.1f}%")
    return percent


def report(mutants: list[Mutant], survivors: list[Mutant]) -> bool:
    text = Path(__file__).with_name("survivors.txt").read_text()
    reasons = dict(re.findall(r"(?m)^([0-9a-f]{8}) .*\n +((?:Equivalent|Missed): .+)", text))
    for mutant in sorted(survivors, key=lambda mutant: (mutant.path, mutant.start)):
        reason = reasons.get(mutant.name, f"NOT EXPLAINED in survivors.txt: line {mutant.lines[0]}")
        print(f"{mutant.name} {mutant.path}: {mutant.change}\n    {reason}")
    equivalent = [mutant for mutant in survivors
                  if reasons.get(mutant.name, "").startswith("Equivalent")]
    for part in SOURCES:
        score(part, [mutant for mutant in mutants if part_of(mutant) == part], survivors)
    score("all", mutants, survivors)
    faults = [mutant for mutant in mutants if mutant not in equivalent]
    return (score("all but the equivalent", faults, survivors) >= FLOOR_PERCENT
            and all(mutant.name in reasons for mutant in survivors))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="the folder for the copy")
    parser.add_argument("--seed", type=int, default=4099)
    parser.add_argument("--rtl", type=int, default=96, help="mutants drawn from the RTL")
    parser.add_argument("--model", type=int, default=60, help="mutants drawn from the model")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="try only these of them")
    given = parser.parse_args()
    drawn = sample("RTL", given.seed, given.rtl) + sample("model", given.seed, given.model)
    mutants = compiling(given.tree, drawn)
    print(f"{len(drawn) - len(mutants)} do not compile, and do not count", flush=True)
    mutants = [mutant for mutant in mutants if not given.only or mutant.name in given.only]
    if not mutants:
        sys.exit("mutate: there is no mutant to try")
    return 0 if report(mutants, survivors_of(given.tree, mutants)) else 1


if __name__ == "__main__":
    sys.exit(main())
