#!/usr/bin/env bash
# Writes the stress suite, by default to fixtures/stress.
# Usage: scripts/stress-suite.sh [DIR] [--force]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

folder=$root/fixtures/stress
if [[ $# -gt 0 && $1 != -* ]]; then
    folder=$1
    shift
fi
cargo run --quiet --release --manifest-path "$root/Cargo.toml" -- generate --suite stress --out "$folder" "$@"
