name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  DO_NOT_TRACK: "1"
  TURBO_TELEMETRY_DISABLED: "1"

jobs:
  full:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y zsh fish
      - run: .ci/run

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run release:check -- pack libraries tarball git clean --own-node
      - if: runner.os != 'Windows'
        run: npm test
      # The other tests' fixtures need FIFOs, file modes, signals and names that Windows refuses.
      - if: runner.os == 'Windows'
        run: >-
          npm test -- parity/ packages/shaping packages/syntax packages/retrieval packages/pack
          packages/agents/src/install/platforms packages/agents/src/dialects/limits packages/hooks/src/clients
          packages/freshness/test/provider-items packages/rules/src/find/clients
