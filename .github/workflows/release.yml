name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        include:
          - platform: linux
            test: .ci/run
          - platform: windows
            packages: gcc-mingw-w64-x86-64 wine wine64 xvfb openbox xdotool
            test: cargo build --locked --release && packaging/test-windows
          - platform: web
            test: cargo build --locked && web/test
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y libasound2-dev ${{ matrix.packages }}
      - run: packaging/release ${{ matrix.platform }}
      - run: ${{ matrix.test }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
