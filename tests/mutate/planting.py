"""Builds a copy of the project that holds many mutants. $MUTANT chooses one for a run."""
import bisect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from mutants import Mutant, with_mutants
from trials import TRIALS

C_DECLARATION = "extern int tex_mutant; "
C_SELECTOR = """#include <stdlib.h>
int tex_mutant;
__attribute__((constructor)) static void choose(void) { tex_mutant = atoi(getenv("MUTANT")); }
"""
RTL_SELECTOR = r"""package tex_mutant_pkg;
  int selected = $c32("atoi(getenv(\"MUTANT\"))");
endpackage
"""
# An initial value may be worked out before the mutant is chosen. An initial block runs after that.
FILLED_ROM = re.compile(r"(\w+_q)(\[\d+\]) = (make_\w+\(\));")

# Elaboration alone refuses a mutant in a constant, long before a whole build would.
ELABORATE = "verilator --xml-only --xml-output /dev/null -Wno-fatal -Wno-lint -F rtl/tex_unit.f"
WIDTHS = ("-GSlots=8", "-GSlots=2 -GFeatures=30\\'d1")
MAKE = "make --keep-going BUILD=build MODEL_FLAGS='-O1 -g0 -w'"


def number_of(mutant: Mutant) -> int:
    return int(mutant.name, 16) >> 2 | 1


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def plant(tree: Path, mutants: list[Mutant]) -> None:
    """Makes `tree` the project with every mutant in it, and none of them chosen."""
    files = {"model/mutant.c": C_SELECTOR, "rtl/tex_mutant_pkg.sv": RTL_SELECTOR}
    for path in (path for top in ("model", "rtl") for path in Path(top).rglob("*.*")):
        own = [(number_of(mutant), mutant) for mutant in mutants if mutant.path == str(path)]
        text = path.read_text()
        if path.suffix == ".sv":
            text = with_mutants(text, own, "tex_mutant_pkg::selected")
            text = FILLED_ROM.sub(r"\1\2; initial \1 = \3;", text) if own else text
        elif own:
            text = C_DECLARATION + "\n#line 1\n" + with_mutants(text, own, "tex_mutant")
        files[str(path)] = text
    files["rtl/tex_unit.f"] = "tex_mutant_pkg.sv\n" + files["rtl/tex_unit.f"]
    for name, text in files.items():
        write_if_changed(tree / name, text)
    for path in (path for top in ("model", "rtl") for path in (tree / top).rglob("*.*")):
        if str(path.relative_to(tree)) not in files:
            path.unlink()
    for name in ("tb", "tests", "traces"):
        shutil.copytree(name, tree / name, dirs_exist_ok=True)
    shutil.copy2("Makefile", tree)


def run(tree: Path, command: str, number: int = 0) -> "subprocess.CompletedProcess[str]":
    """Check's limits are on the wall's clock, where a busy machine would seem to catch mutants."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    ours = {"MUTANT": str(number), "TEXSIM": "build/texsim", "CK_TIMEOUT_MULTIPLIER": "10"}
    return subprocess.run(command, shell=True, cwd=tree, env={**kept, **ours},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          errors="replace", check=False)


def first_unbuildable(tree: Path, mutants: list[Mutant], command: str) -> int:
    """For an error that shows elsewhere, as in a constant function's caller. -1 if none is why."""
    def fails_with(count: int) -> bool:
        plant(tree, mutants[:count])
        return run(tree, command).returncode != 0

    return bisect.bisect_left(range(len(mutants)), True, key=fails_with) - 1


def build_steps() -> list[str]:
    """The quickest come first. A run of one cycle compiles its configuration of the RTL."""
    programs = " ".join(sorted({trial.program for trial in TRIALS}))
    short_runs = {re.sub(r"--seed \d+ --cycles \d+", "--cycles 1", trial.command): None
                  for trial in TRIALS if "--cycles" in trial.command}
    return [*(f"{ELABORATE} {width}" for width in WIDTHS), f"{MAKE} build/libtexsim.a",
            " && ".join([f"{MAKE} build/texsim {programs}", *short_runs])]


def compiling(tree: Path, mutants: list[Mutant]) -> list[Mutant]:
    """Drops the mutants that the compilers refuse, until the tree builds."""
    for command in build_steps():
        while True:
            plant(tree, mutants)
            result = run(tree, command)
            if result.returncode == 0:
                break
            places = re.findall(r"(?<!from )(?<!\w)((?:rtl|model)/[\w/.]+):(\d+):\d", result.stdout)
            kept = [mutant for mutant in mutants if not any(
                path == mutant.path and int(line) in mutant.lines for path, line in places)]
            if kept == mutants:
                index = first_unbuildable(tree, mutants, command)
                if index < 0:
                    sys.exit(f"{result.stdout}\nmutate: the copy does not build: {command}")
                del kept[index]
            mutants = kept
    return mutants
