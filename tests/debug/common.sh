# shellcheck shell=bash
# Sourced with the build folder in $1. Leaves the caller in a new folder, which has mixed.qtr.
set -euo pipefail
shopt -u patsub_replacement 2>/dev/null || true

build=$(realpath "$1")
root=$PWD
work=$(mktemp -d /tmp/texsim-test-XXXXXX)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "$root/traces" .
"$build/tests/debug/mixed_main" >/dev/null

texsim() {
    "$build/texsim" "$@"
}

die() {
    cat log >&2
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS COMMAND...: what it prints goes to the file `log`.
expect() {
    local status=0
    { "${@:2}"; } >log 2>&1 </dev/null || status=$?
    [[ $status == "$1" ]] || die "exit status $status, not $1: ${*:2}"
}

says() {
    grep -qE -- "$1" log || die "it does not say: $1"
}

: >log
