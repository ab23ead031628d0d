#!/usr/bin/env bash
# Counts how often `compare` ranks rightly: twins must tie, and a tenth more work must show.
# And how often a gate at 5% passes an identical copy, and fails one with a fifth more work.
# Usage: scripts/ranking-trials.sh [TRIALS]
set -euo pipefail
cd "$(dirname "$0")/.."
trials=${1:-20}

cargo build --quiet --release
release=${CARGO_TARGET_DIR:-target}/release

twin_ranks() {
    "$release/tetrobench" compare --solver unrolled,unrolled --threads 1 --format json 2>/dev/null |
        grep -o '"rank":[0-9]*' | cut -d : -f 2
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
original=fixtures/functions/table.rs
cp "$original" "$work/copy.rs"
sed 's/pub fn solve/fn search/' "$original" - >"$work/slower.rs" <<'RUST'
pub fn solve(cells: &[u16], rows: usize, cols: usize) -> u32 {
    search(cells, rows, cols).max(search(cells, rows / 5, cols))
}
RUST

gate_code() {
    local code=0
    "$release/tetrobench" compare --solver none --function "$work/$1" --baseline "$original" \
        --max-slowdown 5 --format json >"$work/report" 2>/dev/null || code=$?
    # A wrong answer would give exit code 1 too.
    if grep -q '"rank":null' "$work/report"; then echo unranked; else echo "$code"; fi
}

# Usage: count LABEL RIGHT_OUTPUT COMMAND...
count() {
    local label=$1 wanted=$2 right=0 trial
    shift 2
    for ((trial = 0; trial < trials; trial++)); do
        if [[ $("$@" | xargs) == "$wanted" ]]; then right=$((right + 1)); fi
    done
    echo "$label: $right of $trials"
}

count "Twins share a rank, quiet machine" "1 1" twin_ranks
count "A tenth more work is ranked behind, quiet machine" "1 2" "$release/tenth-slower"

# Bursts of work on every core, so that the load keeps coming and going.
while :; do
    "$release/tetrobench" compare --check-only --size 1000 --solver dfs,table >/dev/null
    sleep 0.1
done &
load=$!
trap 'kill "$load"; rm -rf "$work"' EXIT
count "Twins share a rank, loaded machine" "1 1" twin_ranks
count "The gate passes a copy, loaded machine" 0 gate_code copy.rs
count "The gate fails a fifth more work, loaded machine" 1 gate_code slower.rs
