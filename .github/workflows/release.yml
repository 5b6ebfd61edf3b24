# Builds the addon on each platform, tests it there, and packs one tarball that carries them all. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  addon:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old glibc, so that the addon loads on newer ones too.
          - { runner: ubuntu-24.04, container: "node:20-bullseye" }
          - { runner: ubuntu-24.04-arm, container: "node:20-bullseye" }
          - { runner: macos-15-intel }
          - { runner: macos-15 }
          - { runner: windows-2025 }
          - { runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      # The sources must be the same bytes everywhere, or packing would build an addon again.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: npm ci --ignore-scripts
      - run: npm run native
      - run: npm run build
      - run: npx vitest run test/backends/native test/backends/every-operation test/backends/accuracy test/memory
      - uses: actions/upload-artifact@v4
        with: { name: "addon-${{ matrix.runner }}", path: prebuilds, if-no-files-found: error }

  package:
    needs: addon
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: actions/download-artifact@v4
        with: { pattern: "addon-*", path: prebuilds, merge-multiple: true }
      - run: npm ci --ignore-scripts
      - run: npm pack
      - run: test "$(tar -tzf shapewise-*.tgz | grep -c '\.node$')" = 6
      - uses: actions/upload-artifact@v4
        with: { name: package, path: "shapewise-*.tgz" }
