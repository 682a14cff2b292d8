name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        # Areas that share a build share a job.
        areas:
          - workspace compatibility
          - commands loaders window game
          - web
          - c no-panic
          - boards emulators
          - packages peers
    runs-on: ubuntu-latest
    # Debian, since Ubuntu packages Chromium only as a snap. Instruction counts need this Rust.
    container: rust:1.95-bookworm
    timeout-minutes: 30
    env:
      CONTEST_MAZES: absent
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The checks read the last release's files.
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: actions/cache@v5
        with:
          path: |
            /usr/local/cargo/registry
            target
          key: rust 1.95 ${{ matrix.areas }} ${{ hashFiles('**/Cargo.lock', '**/Cargo.toml') }}
          restore-keys: rust 1.95 ${{ matrix.areas }}
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: .ci/run ${{ matrix.areas }}

      - if: matrix.areas == 'boards emulators'
        uses: actions/upload-artifact@v7
        with:
          name: uf2
          path: target/uf2/*.uf2
          if-no-files-found: error
      - if: matrix.areas == 'web'
        uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web/index.html
          if-no-files-found: error
      - if: matrix.areas == 'c no-panic'
        run: rm -r target/c/Hedgerow/src/host
      - if: matrix.areas == 'c no-panic'
        uses: actions/upload-artifact@v7
        with:
          name: hedgerow-c
          path: target/c/Hedgerow
          if-no-files-found: error

  release:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: checks
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
      - run: |
          mv page/index.html hedgerow.html
          mv hedgerow-c Hedgerow
          zip -r hedgerow-c.zip Hedgerow
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber hedgerow.html hedgerow-c.zip uf2/*.uf2

  publish:
    if: vars.PUBLISH_PAGE == 'true' && github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: checks
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: page
      - uses: actions/upload-pages-artifact@v5
        with:
          path: page
      - id: deploy
        uses: actions/deploy-pages@v5
