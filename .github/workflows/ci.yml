name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  ci:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        node: [20, 24]
    # Debian, whose chromium and firefox-esr packages .ci/run installs.
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v4
      # The install test clones the checkout, which belongs to another user.
      - run: git config --global --add safe.directory '*'
      # It installs the software GPU.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run
