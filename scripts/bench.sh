#!/usr/bin/env bash
# Runs the criterion benchmarks and says where the report is.
# Usage: scripts/bench.sh [--quick] [FILTER]
set -euo pipefail
cd "$(dirname "$0")/.."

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
echo "The report is ${CRITERION_HOME:-${CARGO_TARGET_DIR:-$PWD/target}/criterion}/report/index.html"
