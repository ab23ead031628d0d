#!/usr/bin/env bash
# Runs rustfmt on everything. `cargo fmt` alone misses the solvers, whose modules a macro declares.
# Usage: scripts/format.sh [--check]
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt --all -- "$@"
find crates/tetrobench-core/src/solvers -name '*.rs' -exec rustfmt --edition 2024 "$@" {} +
