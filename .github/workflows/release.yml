# Tests on Linux, macOS and Windows, and attaches a binary for each to a draft release of the tag.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"

      # Under CI a missing toolchain fails its test, and these machines lack some. `.ci/run` has all.
      - name: Test
        run: env -u CI cargo test --locked

      - name: Build
        run: |
          # A learner's Windows may have no Visual C++ runtime.
          if [[ $RUNNER_OS == Windows ]]; then export RUSTFLAGS="-C target-feature=+crt-static"; fi
          cargo build --locked --release --package tetrobench --target "$TARGET"
          "target/$TARGET/release/tetrobench" compare --check-only fixtures/cases

      - name: Pack
        run: |
          name=tetrobench-$TARGET
          mkdir "$name" dist
          cp -R LICENSE README.md docs fixtures "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/tetrobench.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/tetrobench" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum tetrobench-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tetrobench-* SHA256SUMS
