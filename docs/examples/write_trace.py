#!/usr/bin/env python3
"""Writes a trace, runs texsim on it, and reads the results: what anisotropy costs and gains."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator

SIDE = 256
STRETCHES = [1, 2, 4, 8, 16]
SAMPLERS = [1, 16]  # each one's most anisotropy, which is also its id


def write_stripes(path: Path) -> None:
    """A PPM image of white and black rows."""
    rows = (bytes([0 if y % 2 else 255]) * 3 * SIDE for y in range(SIDE))
    path.write_bytes(b"P6 %d %d 255\n" % (SIDE, SIDE) + b"".join(rows))


def records() -> Iterator[dict[str, object]]:
    yield {"type": "texture", "id": 0, "file": "stripes.ppm"}
    for most in SAMPLERS:
        yield {"type": "sampler", "id": most, "min_filter": "GL_LINEAR_MIPMAP_LINEAR",
               "max_anisotropy": most}
    for stretch in STRETCHES:
        # A pixel covers `stretch` texels along a white row, and one across it.
        coords = [[(0.5 + stretch * x) / SIDE, (0.5 + y) / SIDE] for y in (0, 1) for x in (0, 1)]
        for most in SAMPLERS:
            yield {"type": "quad", "texture": 0, "sampler": most, "coords": coords}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_stripes(folder / "stripes.ppm")
        trace = folder / "stripes.jsonl"
        trace.write_text("".join(json.dumps(record) + "\n" for record in records()))
        subprocess.run(["texsim", "run", trace, "--results", folder / "results.jsonl"],
                       check=True, stdout=subprocess.DEVNULL)
        results = map(json.loads, (folder / "results.jsonl").read_text().splitlines())

    print("stretch  aniso  LOD  probes  white")
    for stretch in STRETCHES:
        for most in SAMPLERS:
            result = next(results)
            print(f"{stretch:7} {most:6} {result['lod']:4.1f} {result['probes']:7}"
                  f" {result['rgba'][0][0]:6.2f}")


if __name__ == "__main__":
    main()
