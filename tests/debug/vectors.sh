#!/bin/bash
# vectors.sh BUILD: the exported bench must pass its vectors, and fail once one is corrupted.
# shellcheck source=tests/debug/common.sh
source "$(dirname "$0")/common.sh" "$1"

expect 0 texsim export-vectors mixed.qtr -o vectors
quads=$(wc -l <vectors/responses.hex)
cd vectors
expect 0 env -u MAKEFLAGS verilator --binary -j 0 --top-module tex_bench -f tex_bench.f \
    --output-split 0 -MAKEFLAGS "OPT_FAST=-O0 OPT_GLOBAL=-O0"
expect 0 obj_dir/Vtex_bench
says "^PASS: $quads quads"

# corrupt FILE SED-SCRIPT MESSAGE. Verilator aborts on $fatal.
corrupt() {
    sed -i.good "$2" "$1"
    (ulimit -c 0 && expect 134 obj_dir/Vtex_bench)
    says "$3"
    mv "$1.good" "$1"
}

corrupt responses.hex '8{s/0$/x/; s/[^x]$/0/; s/x$/1/}' "FAIL: 1 of $quads quads differ"
corrupt memory.hex '/^1 /d' "FAIL: [0-9]+ of $quads quads differ"
corrupt stimulus.hex '101,$ d' "quads were checked, of $quads"
echo "The bench passes $quads quads, and fails on each corrupted file."
