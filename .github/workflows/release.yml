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
        # These containers have glibc 2.28, the oldest that VS Code runs on.
        include:
          - { target: linux-x64, runner: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { target: win32-x64, runner: windows-latest, container: "" }
          - { target: darwin-arm64, runner: macos-latest, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash -el {0} # A login shell activates the environment.
    steps:
      - uses: actions/checkout@v6
      # The same Python as scripts/freeze_server.py takes by default.
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: release
          create-args: --override-channels --channel conda-forge python=3.14.*=*_cp314 pip nodejs=22
          init-shell: bash
      - run: python -m pip install ".[dev]"
      - name: Test
        run: python -m pytest --quiet --ignore tests/training
      - name: Build
        run: python scripts/build_vsix.py --python "$(python -c 'import sys; print(sys.executable)')"
      - name: Test the frozen server, with a workspace check
        run: SMELLWISE_PROGRAM="$GITHUB_WORKSPACE/dist/server/smellwise" python -m pytest --quiet tests/test_program.py tests/lsp
      - if: matrix.target == 'linux-x64'
        run: npm run package
        working-directory: vscode-client
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.vsix --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
