name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  SMELLWISE_IMAGES_URL: ${{ github.server_url }}/${{ github.repository }}/raw/${{ github.sha }}/vscode-client

jobs:
  vsix:
    strategy:
      fail-fast: false
      matrix:
        # A frozen server needs its builder's glibc or newer, hence the older Ubuntu.
        include:
          - { target: linux-x64, runner: ubuntu-22.04 }
          - { target: linux-arm64, runner: ubuntu-22.04-arm }
          - { target: win32-x64, runner: windows-latest }
          - { target: darwin-arm64, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: python -m pip install . pyinstaller
      - run: python scripts/build_vsix.py
      - if: matrix.target == 'linux-x64'
        run: npm run package
        working-directory: vscode-client
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*.vsix
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: vsix
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.vsix --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
