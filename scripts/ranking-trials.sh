#!/usr/bin/env bash
# Counts how often `compare` ranks rightly: twins must tie, and a tenth more work must show.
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

# Usage: count LABEL RIGHT_RANKS COMMAND...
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
trap 'kill "$load"' EXIT
count "Twins share a rank, loaded machine" "1 1" twin_ranks
