# Builds a wheel and an archive for each platform. A tag also attaches them to a draft release.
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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # No musl target: a static program cannot load libclang.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: floatty-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.100"
          manylinux: "2_28"
          args: --release --out wheels
      - name: Install the wheel and check the sample
        run: |
          python -m pip install wheels/*.whl
          floatty check examples/firmware --exit-zero --output short > findings.txt
          grep double-promotion findings.txt
      - name: Unpack the program
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir "$NAME" archives
          cp unpacked/*.data/scripts/floatty${{ matrix.suffix }} README.md LICENSE-* "$NAME"
          chmod +x "$NAME"/floatty${{ matrix.suffix }}
      - if: runner.os != 'Windows'
        run: tar -czf "archives/$NAME.tar.gz" "$NAME"
      - if: runner.os == 'Windows'
        run: python -m zipfile --create "archives/$NAME.zip" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            wheels/*
            archives/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Require that the tag names the package's version
        run: ls wheels/floatty-"${GITHUB_REF_NAME#v}"-*.whl
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." wheels/* archives/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
