#!/usr/bin/env bash
# Runs the criterion benchmarks and prints the path of their front page.
# Usage: scripts/bench.sh [--quick] [FILTER]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

# Cargo and criterion each run in a folder of their own, so a relative path would mean two places.
absolute() { mkdir -p -- "$1" && (cd -- "$1" && pwd); }
[[ -z ${CARGO_TARGET_DIR:-} ]] || CARGO_TARGET_DIR=$(absolute "$CARGO_TARGET_DIR")
CRITERION_HOME=$(absolute "${CRITERION_HOME:-${CARGO_TARGET_DIR:-$root/target}/criterion}")
export CRITERION_HOME
cd "$root"

options=()
for argument in "$@"; do
    case $argument in
        # Criterion's own --quick takes two samples, which draws no distribution.
        --quick) options+=(--sample-size 10 --warm-up-time 0.01 --measurement-time 0.04 --nresamples 1001) ;;
        -*)
            echo "usage: scripts/bench.sh [--quick] [FILTER]" >&2
            exit 2
            ;;
        *) options+=("$argument") ;;
    esac
done

cargo bench --package tetrobench-benches --bench report -- ${options[@]+"${options[@]}"}
cargo run --quiet --release --bin front-page -- "$CRITERION_HOME"
