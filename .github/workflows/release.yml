# Tests and packages every platform. A tag such as v0.1.0 also publishes; docs/contributing/releasing.md has the steps.
name: Release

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
  manifest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Compare Cargo.toml with the tag and the repository
        if: github.ref_type == 'tag'
        run: |
          grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep --fixed-strings --line-regexp "repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml

  native:
    needs: manifest
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest images, since the packages need a C library as new as theirs.
          - { runner: ubuntu-22.04, platform: linux-x64, worker: with-worker }
          - { runner: ubuntu-22.04-arm, platform: linux-arm64, worker: with-worker }
          - { runner: macos-15, platform: darwin-arm64, worker: without-worker }
          - { runner: macos-15-intel, platform: darwin-x64, worker: without-worker }
          - { runner: windows-2025, platform: win32-x64, worker: without-worker }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      WORKER: ${{ matrix.worker }}
      # So that the program needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the GNU tools that the scripts use
        if: runner.os == 'macOS'
        run: |
          brew install bash coreutils gnu-tar
          printf '%s\n' "$(brew --prefix)"/{bin,opt/coreutils/libexec/gnubin,opt/gnu-tar/libexec/gnubin} >>"$GITHUB_PATH"
      - name: Package
        run: |
          python -m pip install wheel
          scripts/package-release
          scripts/package-extension
          cp editors/vscode/out/carbon-analyzer.vsix "target/dist/carbon-analyzer-$PLATFORM.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.platform }}
          path: target/dist
      - name: Try the archive and the wheel
        run: |
          scratch="$(mktemp -d)"
          python -c 'import shutil, sys; shutil.unpack_archive(*sys.argv[1:])' target/dist/carbon-analyzer-*.[tz][ai][rp]* "$scratch"
          testdata/install/try "$scratch"/carbon-analyzer-* "$WORKER"
          python -m pip install --no-index --find-links target/dist carbon-analyzer
          carbon-analyzer check testdata/programs/primes
      - name: Test everything
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Test what needs neither LLVM, Clang nor qemu
        if: runner.os != 'Linux'
        run: |
          bash -c 'source "$0" && need_rust && cargo test --locked --workspace \
            --exclude carbon-analyzer --exclude carbon-analyzer-llvm' scripts/setup.sh

  web:
    needs: manifest
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test-editors playground vscode-web
      - name: Package
        run: |
          mkdir -p target/dist
          cp editors/vscode/out/carbon-analyzer-web.vsix target/dist
          tar --create --gzip --file target/dist/carbon-playground.tar.gz --directory editors/web/dist .
      - uses: actions/upload-artifact@v4
        with:
          name: packages-web
          path: target/dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: editors/web/dist

  release:
    needs: [native, web]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
      - name: Make the release, with checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum carbon* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes carbon* SHA256SUMS

  pypi:
    needs: release
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
      - run: mkdir dist && mv ./*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  site:
    needs: release
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v4
