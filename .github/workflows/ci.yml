name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Debian, since Ubuntu packages Chromium only as a snap. Instruction counts need this Rust.
    container: rust:1.95-bookworm
    timeout-minutes: 60
    env:
      CONTEST_MAZES: absent
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The checks read the last release's files.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: uf2
          path: target/uf2/*.uf2
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/index.html
          if-no-files-found: error
      - run: rustup target add thumbv7m-none-eabi thumbv7em-none-eabihf
      - run: rm -r target/c/Hedgerow && core/c/package
      - uses: actions/upload-artifact@v4
        with:
          name: hedgerow-c
          path: target/c/Hedgerow
          if-no-files-found: error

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
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: page
      - uses: actions/upload-pages-artifact@v3
        with:
          path: page
      - id: deploy
        uses: actions/deploy-pages@v4
