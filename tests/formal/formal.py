"""formal.py FOLDER [PROOF...]: proves the harnesses beside this file.

Yosys turns each into a graph of gates with one output for each assertion and cover, and ABC, which
comes with Yosys, judges them. A cover's label starts with cover_.
"""
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path("tests/formal")
YOSYS = shutil.which(os.environ.get("YOSYS", "yosys")) or "yosys"
ABC = str(Path(YOSYS).with_name("yosys-abc"))
SIMPLIFY = "strash; scleanup; dc2; lcorr; scorr; dc2"


@dataclass(frozen=True)
class Method:
    claim: str
    steps: tuple[tuple[str, str], ...]  # ABC's commands, and what it says when they succeed
    from_zero: bool = False  # registers start at zero, not at every value


def bounded(cycles: int) -> Method:
    return Method(f"hold for {cycles} cycles (bounded)",
                  ((f"orpos; {SIMPLIFY}; bmc3 -g -F {cycles}",
                    f"No output asserted in {cycles} "),),
                  from_zero=True)


def inductive(depth: int) -> Method:
    return Method(f"proved by {depth}-step induction",
                  ((f"orpos; scleanup; bmc3 -F {depth + 1}", f"No output asserted in {depth + 1} "),
                   (f"orpos; scleanup; dc2; ind -F {depth + 1}", "Networks are equivalent")))


def reached(cycles: int, from_zero: bool) -> Method:
    return Method("reached", ((f"{SIMPLIFY if from_zero else 'strash'}; bmc3 -g -a -F {cycles}",
                               r"All \d+ outputs are found to be SAT"),), from_zero)


@dataclass(frozen=True)
class Proof:
    name: str
    top: str
    options: str
    assertions: Method
    covers: Method


def queue(depth: int, latency: int) -> Proof:
    return Proof(f"queue_{depth}", "queue_proof", f"-GDepth={depth} -GLatency={latency}",
                 inductive(2), reached(depth + latency + 8, from_zero=False))


def cache(name: str, options: str, method: Method = inductive(6)) -> Proof:
    return Proof(f"cache_{name}", "cache_proof", options, method, reached(36, from_zero=True))


PROOFS = [
    cache("raw", "-DLEMMAS -GBanks=2 -GWays=1 -GBusBytes=128"),
    cache("burst", "-DLEMMAS -GBanks=1 -GWays=2 -GBusBytes=32"),
    cache("bounded", "-GBanks=2 -GWays=2 -GBusBytes=64", bounded(22)),
    queue(1, 1), queue(2, 3), queue(3, 2), queue(4, 1), queue(7, 5), queue(16, 7), queue(48, 3),
]


def run(command: list[str], log: Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            check=False)
    log.write_text(f"{' '.join(command)}\n{result.stdout}")
    return result.stdout if result.returncode == 0 else ""


def elaborate(proof: Proof, stem: Path) -> list[str]:
    """Writes the graph twice, with free and with cleared registers. Returns its outputs' labels."""
    script = f"""
        read_slang --allow-hierarchical-const --top {proof.top} {proof.options} \
            -F rtl/tex_unit.f {HERE / proof.top}.sv
        prep -flatten; async2sync; chformal -lower; techmap -map {HERE}/cover_as_assert.v t:$cover
        memory_map; setundef -undriven -anyseq; dffunmap; techmap; aigmap
        write_aiger -zinit -ywmap {stem}.json {stem}.free.aig
        setundef -zero -init; write_aiger -zinit {stem}.zero.aig"""
    stem.with_suffix(".ys").write_text(script)
    if not run([YOSYS, f"{stem}.ys"], stem.with_suffix(".log")):
        return []
    names = json.loads(stem.with_suffix(".json").read_text())["asserts"]
    return [name[-1].lstrip("\\") for name in names]


def holds(stem: Path, kind: str, method: Method, wanted: list[bool]) -> bool:
    graph = f"{stem}.{'zero' if method.from_zero else 'free'}.aig"
    others = [index for index, keep in enumerate(wanted) if not keep]
    choose = "".join(f"zeropo -N {index}; removepo -N {index}; " for index in reversed(others))
    return any(wanted) and all(
        re.search(success, run([ABC, "-q", f"read {graph}; {choose}{commands}"],
                               Path(f"{stem}.{kind}{step}.log")))
        for step, (commands, success) in enumerate(method.steps))


def prove(proof: Proof, folder: Path) -> bool:
    stem = folder / proof.name
    labels = elaborate(proof, stem)
    verdicts, passed = [], True
    for kind, method in (("assertions", proof.assertions), ("covers", proof.covers)):
        wanted = [label.startswith("cover_") == (kind == "covers") for label in labels]
        good = holds(stem, kind, method, wanted)
        verdicts.append(f"{sum(wanted)} {kind} {method.claim if good else 'FAILED'}")
        passed &= good
    print(f"{proof.name:<14}{', '.join(verdicts)}{'' if passed else f': see {stem}.*log'}",
          flush=True)
    return passed


def main(folder: Path, names: list[str]) -> int:
    known = {proof.name: proof for proof in PROOFS}
    if set(names) - set(known):
        sys.exit(f"formal: the proofs are {' '.join(known)}")
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda name: prove(known[name], folder), names or known))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
