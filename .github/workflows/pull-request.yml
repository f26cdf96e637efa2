name: Pull request

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # These runners have a registry, so a failed pull is an error and never a switch to images built from packages.
  RELAPSE_IMAGE_SOURCE: registry

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  source:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run test:browser

  cluster:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: '20.19', install-from: tarball, runner: ubuntu-24.04 }
          - { node: '24', install-from: git, runner: ubuntu-24.04 }
          - { node: '22', install-from: tarball, runner: ubuntu-24.04-arm }
          - { node: '26', install-from: tarball, runner: ubuntu-24.04 }
    steps:
      - uses: actions/checkout@v7
        with: { fetch-depth: 0 } # npm clones this clone.
      - uses: actions/setup-node@v7
        with: { node-version: '${{ matrix.node }}', cache: npm }
      - run: npm ci
      - run: npm run relapse -- cluster up
      - run: npm test
      - run: npm run test:package
        env:
          RELAPSE_INSTALL_FROM: ${{ matrix.install-from }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: 'results-node-${{ matrix.node }}', path: relapse-results }
