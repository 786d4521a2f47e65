#!/bin/bash
# games.sh TEXSIM TRACE... gives the unit's rate on each trace, the trace's size, and what a probe
# costs each engine on one core, beside a probe of the RGBA8 floor. Loading is not counted.
set -eu
texsim=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export OMP_NUM_THREADS=1

# The first of that name, which is the whole run's.
statistic() {
    sed -n "s/^ *\"$1\": \([0-9.e-]*\).*/\1/p" "$work/s.json" | head -1
}

ratio() {
    awk -v a="$1" -v b="$2" 'BEGIN {print a / b}'
}

# The best of three.
nanoseconds_a_probe() {
    for _ in 1 2 3; do
        "$texsim" run "$@" --stats "$work/s.json" >/dev/null
        ratio "$(statistic simulate_seconds)" "$(statistic probes)e-9"
    done | sort -g | head -1
}

"$texsim" render builtin:floor --size 1920x1080 --frames 8 --no-srgb -o "$work/floor.qtr" >/dev/null
printf '%-10s %10s %14s %12s %13s %33s\n' '' quads 'quads a clock' 'bus B a quad' 'file B a quad' \
    'ns a probe: functional, cycle'
for trace in "$work/floor.qtr" "$@"; do
    functional=$(nanoseconds_a_probe "$trace" --engine functional)
    cycle=$(nanoseconds_a_probe "$trace")
    : "${floor_functional:=$functional}" "${floor_cycle:=$cycle}"
    printf '%-10s %10d %14.3f %12.1f %13.2f %8.1f (%.2fx) %8.1f (%.2fx)\n' "$(basename "$trace" .qtr)" \
        "$(statistic quads)" "$(statistic quads_per_clock)" "$(statistic bytes_per_quad)" \
        "$(ratio "$(stat -c %s "$trace")" "$(statistic quads)")" \
        "$functional" "$(ratio "$functional" "$floor_functional")" "$cycle" "$(ratio "$cycle" "$floor_cycle")"
done
