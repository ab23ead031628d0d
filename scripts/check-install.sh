#!/usr/bin/env bash
# Installs the command from a path and from its wheel, and uses each away from the checkout. Checks
# that the packaged crates compile. Then builds the library's examples in a crate outside the workspace.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# One target folder, so that whatever has been built is not built again.
mkdir -p "${CARGO_TARGET_DIR:=target}"
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR
CARGO_INSTALL_ROOT=$work/from-path cargo install --locked --path crates/tetrobench

python3 -m venv "$work/pipx"
"$work/pipx/bin/pip" install --quiet --disable-pip-version-check pipx==1.21.8
scripts/wheel.sh
[[ $(uname) != Linux ]] || ls target/wheels/*manylinux_2_17*
PATH=$work/pipx/bin:$PATH PIPX_HOME=$work/from-wheel PIPX_BIN_DIR=$work/from-wheel/bin \
    PIPX_MAN_DIR=$work/from-wheel/man pipx install target/wheels/tetrobench-*.whl

# Workers, drivers and the style sheet are compiled in, so a package that lacks one does not compile.
rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --locked --allow-dirty --workspace --exclude tetrobench-benches --no-verify
cd "$work"
cp -R "$root/fixtures" .
patches=()
for crate in tetrobench{-locale,-core,-cases,-measure,-diagnose,-harness,-runner,-programs,-judge,-report,}; do
    mkdir "$crate"
    tar -xzf "$CARGO_TARGET_DIR/package/$crate"-[0-9]*.crate -C "$crate" --strip-components 1
    [[ $crate == tetrobench ]] || patches+=(--config "patch.crates-io.$crate.path='$work/$crate'")
done
cargo check --quiet --manifest-path tetrobench/Cargo.toml "${patches[@]}"

# Usage: use INSTALL
use() {
    echo "== $1"
    local tetrobench=$work/$1/bin/tetrobench function
    "$tetrobench" compare --format json | grep '"profile":"release"' >/dev/null
    "$tetrobench" generate --suite stress --out "$1/suite"
    "$tetrobench" judge --quick fixtures/programs/right/pictures.c
    "$tetrobench" judge fixtures/programs/wrong/no-t.py >verdict || (($? == 1))
    grep missing-shape verdict
    for function in fixtures/functions/{per-shape.c,table.py}; do
        "$tetrobench" compare --size 30 --runs 6 --solver simd --function "$function" --format html >page
        grep -q prefers-color-scheme page
    done
}
use from-path

# The wheel is for people with no Rust, so its user gets every command on the PATH but Rust's.
mkdir no-rust
IFS=: read -ra folders <<<"$PATH"
without_rust=
for folder in "${folders[@]}"; do
    if [[ -e $folder/cargo || -e $folder/rustc ]]; then
        find "$folder/" -mindepth 1 -maxdepth 1 ! -name 'cargo*' ! -name 'rust*' -exec ln -sf {} no-rust \;
        folder=$work/no-rust
    fi
    without_rust+=${without_rust:+:}$folder
done
(
    PATH=$without_rust
    if command -v cargo rustc; then exit 1; fi
    use from-wheel
)

# The crate that the manual describes, from the manual's own blocks.
block() { awk -v fence="\`\`\`$1" -v wanted="$2" '/^```/ { on = $0 == fence && ++seen == wanted; next } on' manual; }
cargo new --quiet --vcs none --lib outside/mine
ln -s "$root" outside/tetrobench
cd outside/mine
mkdir benches examples
sed -n '/^## From Rust/,$p' "$root/docs/racing.md" >manual
sed -i '/^\[dependencies\]$/d' Cargo.toml
block toml 1 >>Cargo.toml
block rust 1 >src/lib.rs
block rust 2 >src/main.rs
cp "$root/docs/criterion.md" manual
block toml 1 >>Cargo.toml
block rust 1 >benches/report.rs
cp "$root/Cargo.lock" .
cargo run --quiet --release
grep -q 'mine' report.html
# Usage: briefly COMMAND...
briefly() {
    CRITERION_HOME=$PWD/criterion "$@" \
        --sample-size 10 --warm-up-time 0.001 --measurement-time 0.001 --nresamples 1001 >log 2>&1 ||
        { tail -n 20 log; return 1; }
}
briefly cargo bench --bench report -- --save-baseline before --noplot
grep -q '<th class="left">mine</th>' criterion/index.html
if grep -q '/report/index.html\|id="changes"' criterion/index.html; then exit 1; fi
briefly cargo bench --bench report -- --baseline before 'serial-500/(mine|bare)'
grep -q 'id="changes"' criterion/filtered.html
grep -qF "$(block sh 3 | tail -n 1)" criterion/filtered.html
grep -o '[^"]*/report/index.html' criterion/filtered.html | (cd criterion && xargs -d '\n' ls)

# What the releases showed must still compile, and run.
cp "$work"/fixtures/released/*/*.rs examples
for example in examples/*.rs; do
    echo "== $example"
    cargo run --quiet --release --example "$(basename "$example" .rs)" >race
    grep '^mine .* rank' race
done
