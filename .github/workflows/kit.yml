# Builds the teacher's kit, tries that very file under Wine, and attaches it to the release.
name: Attach the Windows kit

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v3
      - run: python tools/windows_kit.py gamecore-windows.zip
      - name: Install Wine
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends wine wine64 binutils-mingw-w64-x86-64
      - run: python start.py test --windows
        env:
          GAMECORE_KIT_ZIP: gamecore-windows.zip
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: gamecore-windows.zip
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: kit
      - run: gh release upload "$TAG" gamecore-windows.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
