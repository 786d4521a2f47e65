"""The tests that a mutant goes through until one fails. Each is a part of `make test` or of
`make regress`, and those that catch most for their time come first."""
import re
from dataclasses import dataclass
from pathlib import Path

ANYWHERE = ("rtl/", "model/")
MODEL = ("model/",)
DECODERS = ("rtl/decode/", "rtl/cells/tex_astc", "model/format/")
ASTC = ("rtl/decode/astc/", "rtl/decode/tex_decode_astc", "rtl/cells/tex_astc",
        "model/format/astc/")
DATAPATH = ("model/datapath/",)
FILTER = ("rtl/filter/", "rtl/setup/tex_to_channel", "rtl/setup/tex_state", "rtl/tex_")
TIMING_ALONE = ("model/engine/timing", "model/engine/record", "model/timing/wait")
OBSERVER = ("model/engine/show.h",)

MATRIX = re.findall(r'(?m)^ +\{"(\w+)",', Path("tests/regress/matrix.c").read_text())


@dataclass(frozen=True)
class Trial:
    program: str
    places: tuple[str, ...]  # to save time, it tries only mutants whose paths start so
    arguments: str = ""
    environment: str = ""

    @property
    def command(self) -> str:
        return f"{self.environment} {self.program} {self.arguments}".strip()


def regress(row: str, cycles: int, options: str = "--one-isa", places: tuple[str, ...] = ANYWHERE,
            run: int = 0) -> Trial:
    """The start of one of the regression's runs of that row."""
    seed = 1 + run * len(MATRIX) + MATRIX.index(row)
    return Trial("build/tests/regress/regress_main", places,
                 f"--runs 1 --seed {seed} --cycles {cycles} {options} {row}")


def suite(name: str, places: tuple[str, ...] = MODEL, case: str = "") -> Trial:
    return Trial(f"build/tests/{name}_test", places, environment=case and f"CK_RUN_CASE={case}")


# Each row of the matrix costs a build of the RTL. Between them these have every width and policy,
# buses narrower and wider than a block, and features that are left out.
TRIALS = [
    regress("default", 200000),
    *(suite(name) for name in ("unit/config", "unit/layout", "unit/record", "unit/engine",
                               "unit/observer", "state/modes", "sampler/refusal")),
    suite("decode/line", ("model/format/",)),
    regress("default", 50000, "--model-only", MODEL),
    suite("unit/timing", case="ports"),
    regress("small", 100000),
    regress("twins", 150000),
    regress("one_slot", 150000),
    regress("two_turns", 100000),
    regress("twins_odd", 100000),
    suite("decode/cosim", DECODERS),
    suite("astc/unit", ASTC, case="cosim"),
    suite("astc/astcenc", ("model/format/astc/",)),
    suite("debug/explain", OBSERVER),
    suite("sampler/random", case="functional"),
    suite("unit/timing", TIMING_ALONE, case="statistics"),
    suite("sampler/filter", DATAPATH, case="functional"),
    suite("sampler/filter", FILTER, case="rtl"),
    regress("default", 1000000, run=1),
]
