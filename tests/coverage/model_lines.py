"""model_lines.py BUILD: the line coverage of model/, from the counts that gcov left in BUILD."""
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tally import judge

FLOOR_PERCENT = 98


def main(build: Path) -> int:
    notes = [str(path) for path in (build / "obj/model").rglob("*.gcno")]
    reports = subprocess.run(["gcov", "--json-format", "--stdout", *notes], check=True,
                             capture_output=True, text=True).stdout
    counts: Counter[tuple[str, int]] = Counter()
    for report in reports.splitlines():
        for source in json.loads(report)["files"]:
            path = str(Path(source["file"]))
            for line in source["lines"] if path.startswith("model/") else []:
                counts[path, line["line_number"]] += line["count"]
    missed = [f"{path}:{number}: {Path(path).read_text().splitlines()[number - 1].strip()}"
              for (path, number), count in sorted(counts.items()) if not count]
    passed = judge("Model lines", len(counts), missed, FLOOR_PERCENT, build / "missed.txt")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
