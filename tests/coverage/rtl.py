"""rtl.py RTL_MAIN FOLDER: the RTL's line and toggle coverage, from random runs in lockstep."""
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from tally import judge

LINE_FLOOR_PERCENT, TOGGLE_FLOOR_PERCENT = 100, 95

# Toggles are counted on one configuration. The others reach the lines that it has no use for: those
# of the other widths and policies, of a bus narrower than a block, and of features left out.
RUNS = [("default", 400000, "toggles"), ("twins", 30000, "lines"), ("two_turns", 20000, "lines"),
        ("small", 20000, "lines"), ("twins_bare", 20000, "lines")]

# Verilator 5.006 counts a branch at its end, which a `return` never reaches. So each return gets
# a branch of its own just before it, and the one that holds it counts as taken when that does.
MARK = "if (1) ;"
RETURN = re.compile(r"//[^\n]*|\breturn\b[^;]*;")
# And in a package with no variable it reports only the first count. So each package gets one.
PACKAGE = re.compile(r"^package \w+;", re.MULTILINE)
VARIABLE = "bit _kept /* verilator public */;"  # the underscore exempts it from toggles


@dataclass(frozen=True, order=True)
class Point:
    path: str
    line: int
    column: int
    kind: str  # if, else, case or block; of a toggle, the module and the bit
    lines: tuple[int, ...] = ()  # of the statements in the branch


def make_marked_copy(copy: Path) -> None:
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree("rtl", copy)
    for path in copy.rglob("*.sv"):
        text = PACKAGE.sub(rf"\g<0> {VARIABLE}", path.read_text())
        path.write_text(RETURN.sub(
            lambda found: found[0] if found[0][0] == "/" else f"begin {MARK} {found[0]} end", text))


def numbers_in(ranges: str) -> Iterator[int]:
    for first, last in re.findall(r"(\d+)-?(\d*)", ranges):
        yield from range(int(first), int(last or first) + 1)


def add_counts(counts_file: Path, lines: Counter[Point], toggles: Counter[Point]) -> None:
    for key, count in re.findall(r"^C '\x01(.*)' (\d+)$", counts_file.read_text(), re.MULTILINE):
        field = dict(pair.split("\x02") for pair in key.split("\x01"))
        place = str(Path(field["f"])), int(field["l"]), int(field["n"])
        if field["page"].startswith("v_toggle"):
            toggles[Point(*place, f"{field['page'].split('/')[1]} {field['o']}")] += int(count)
        else:
            lines[Point(*place, field["o"], tuple(numbers_in(field.get("S", ""))))] += int(count)


def branches_taken(copy: Path, counts: Counter[Point]) -> dict[Point, bool]:
    """The source's own branches, without the marks."""
    texts = {path: (copy / path).read_text().splitlines() for path in {p.path for p in counts}}

    def is_mark(point: Point) -> bool:  # its `else` is one column on
        text = texts[point.path][point.line - 1]
        return text.startswith(MARK, point.column - 1 - (point.kind == "else"))

    returned = {(point.path, point.line) for point in counts if counts[point] and is_mark(point)}
    return {point: count > 0 or any((point.path, line) in returned for line in point.lines)
            for point, count in counts.items() if not is_mark(point)}


def excluded_lines() -> set[tuple[str, int]]:
    """An exclusion names one line by a part of its text, or a whole function by its first line."""
    excluded = set()
    listed = Path(__file__).with_name("exclusions.txt").read_text()
    for path, part in re.findall(r"^rtl/(\S+): (.+)\n +\S", listed, re.MULTILINE):
        text = Path("rtl", path).read_text()
        if text.count(part) != 1:
            sys.exit(f"exclusions.txt: rtl/{path} must have this exactly once: {part}")
        start = text.index(part)
        first = last = text.count("\n", 0, start) + 1
        if text.splitlines()[first - 1].lstrip().startswith("function"):
            last = text.count("\n", 0, text.index("endfunction", start)) + 1
        excluded |= {(path, line) for line in range(first, last + 1)}
    return excluded


def describe(points: list[Point]) -> list[str]:
    return [f"rtl/{point.path}:{point.line}: {point.kind}" for point in sorted(points)]


def main(program: str, folder: Path) -> int:
    copy = folder / "rtl"
    make_marked_copy(copy)
    commands = [[program, str(copy), name, str(cycles), kind, str(folder / f"{name}.dat")]
                for name, cycles, kind in RUNS]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if any(list(pool.map(subprocess.call, commands))):
            return 1
    lines: Counter[Point] = Counter()
    toggles: Counter[Point] = Counter()
    for command in commands:
        add_counts(Path(command[-1]), lines, toggles)

    branches, excluded = branches_taken(copy, lines), excluded_lines()
    counted = [point for point in branches if (point.path, point.line) not in excluded]
    verdicts = [
        judge(f"RTL lines and branches, {len(branches) - len(counted)} excluded", len(counted),
              describe([point for point in counted if not branches[point]]), LINE_FLOOR_PERCENT,
              folder / "missed_lines.txt"),
        judge("RTL toggles", len(toggles), describe([bit for bit in toggles if not toggles[bit]]),
              TOGGLE_FLOOR_PERCENT, folder / "missed_toggles.txt")]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
