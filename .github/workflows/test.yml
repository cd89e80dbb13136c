name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Everything, with every service installed: here a skipped test is a failure.
  linux:
    runs-on: ubuntu-24.04
    # As root on Debian, like any other run of .ci/run.
    container: node:20-bookworm
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Fetch Node 22 for the conformance suite
        uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: echo "NODE_22=$(command -v node)" >> "$GITHUB_ENV"
      - run: PATH=/usr/local/bin:$PATH .ci/run

  # Tests that need a database server, nginx, Redis or Chromium skip where those are missing.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      ALLOW_SKIPS: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - run: npm test
