#!/usr/bin/env bash
# Runs the criterion benchmarks and prints the path of their front page.
# Usage: scripts/bench.sh [--quick] [--save-baseline NAME | --baseline NAME] [FILTER]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

# Cargo runs in the checkout, so a relative path would mean another place there.
absolute() { mkdir -p -- "$1" && (cd -- "$1" && pwd); }
[[ -z ${CARGO_TARGET_DIR:-} ]] || CARGO_TARGET_DIR=$(absolute "$CARGO_TARGET_DIR")
[[ -z ${CRITERION_HOME:-} ]] || CRITERION_HOME=$(absolute "$CRITERION_HOME")
cd "$root"

options=()
for argument in "$@"; do
    case $argument in
        # Criterion's own --quick takes two samples, which draws no distribution.
        --quick) options+=(--sample-size 10 --warm-up-time 0.01 --measurement-time 0.04 --nresamples 1001) ;;
        --save-baseline | --baseline) options+=("$argument") ;;
        -*)
            echo "usage: scripts/bench.sh [--quick] [--save-baseline NAME | --baseline NAME] [FILTER]" >&2
            exit 2
            ;;
        *) options+=("$argument") ;;
    esac
done

cargo build --release --bin criterion-report

# Criterion prints a dozen lines for each benchmark, so only the start of each group is passed on.
# It reports a missing baseline by a panic, whose backtrace would push the reason out of sight.
export RUST_BACKTRACE=0
log=$(mktemp)
trap 'rm -f "$log"' EXIT
group=
if ! cargo run --quiet --release --bin criterion-report -- --bench ${options[@]+"${options[@]}"} 2>&1 |
    tee "$log" | while read -r word name _; do
    if [[ $word == Benchmarking && ${name%%/*} != "$group" ]]; then
        group=${name%%/*}
        echo "timing $group" >&2
    fi
done; then
    tail -n 20 "$log" >&2
    exit 1
fi
if ! page=$(tail -n 1 "$log" | grep '\.html$'); then
    echo "no benchmark's name matches the filter" >&2
    exit 2
fi
cat "$log" >"$(dirname "$page")/log.txt"
echo "$page"
