#!/usr/bin/env bash
# Runs the Python tests with Windows Python under Wine, and installs what that takes.
#   test_windows.sh [PYTEST ARGUMENTS]  all tests but those of training, or those that the arguments name
#   test_windows.sh short               the tests of what differs on Windows
#   test_windows.sh frozen              freezes the Windows server into dist/server-win32, and tests that
# Needs Linux on x64, micromamba, and a Python with pip.
set -euo pipefail
cd "$(dirname "$0")/.."

SHORT=(tests/test_system.py tests/test_program.py tests/test_files.py tests/java/test_faults.py)
cache="${XDG_CACHE_HOME:-$HOME/.cache}/smellwise-wine"
python_home="$cache/python"
version=3.14

export WINEPREFIX="$cache/prefix" WINEDEBUG=-all
# Wine's desktop would hold its parent's pipes open, and its C runtime lacks functions that numpy and onnxruntime call.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,explorer.exe=;ucrtbase,msvcp140,msvcp140_1,vcruntime140,vcruntime140_1=n,b"
export WINEPATH="Z:$python_home;Z:$python_home/Library/bin"
unset PYTHONDONTWRITEBYTECODE # Each of the many processes would compile its libraries again.

fail() {
  echo "$1" >&2
  exit 1
}

install_wine() {
  command -v wine >/dev/null && return
  ((EUID == 0)) || fail "Install wine and wine64."
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends wine wine64 >/dev/null
}

install_python() {
  [[ -e "$cache/.complete" ]] && return
  command -v micromamba >/dev/null || fail "Install micromamba, which fetches Windows Python."
  rm -rf "$cache"
  micromamba create --yes --quiet --prefix "$python_home" --platform win-64 --override-channels \
    --channel conda-forge "python=$version.*=*_cp${version/./}" >/dev/null
  # Wine 8 lacks these two, and Python does without them.
  rm "$python_home/DLLs/_wmi.pyd"
  echo "import _winapi; del _winapi.CopyFile2" >"$python_home/Lib/sitecustomize.py"
  wine winecfg -v win10 >/dev/null 2>&1
  cp "$python_home/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32" # as on Windows, where the frozen server expects it
  touch "$cache/.complete"
}

# pip chooses dependencies for the system that it runs on, so those that only Windows needs are named.
# A newer jsonschema needs a library that Wine 8 lacks.
install_packages() {
  cmp -s pyproject.toml "$cache/installed" && return
  python -m pip install --quiet --disable-pip-version-check --root-user-action ignore --no-compile --upgrade \
    --platform win_amd64 --python-version "$version" --only-binary :all: --target "$python_home/Lib/site-packages" \
    . hypothesis "jsonschema<4.18" psutil pyinstaller pytest pytest-asyncio pytest-lsp pytest-xdist \
    colorama pefile pywin32-ctypes tzdata
  rm -r "$python_home/Lib/site-packages/smellwise" # The checkout is what gets tested.
  cp pyproject.toml "$cache/installed"
}

# Windows Python cannot start on Linux's files and terminals, so its streams are pipes.
windows_python() {
  : | PYTHONPATH="Z:$PWD/server" wine "$python_home/python.exe" "$@" 2>&1 | cat
}

run_tests() {
  windows_python -m pytest --quiet -o faulthandler_timeout=120 -o faulthandler_exit_on_timeout=true "$@"
}

install_wine
install_python
install_packages
trap 'wineserver -k || true' EXIT

case "${1:-}" in
  short) run_tests "${SHORT[@]}" ;;
  frozen)
    windows_python scripts/freeze_server.py --python "Z:$python_home/python.exe" --out dist/server-win32
    SMELLWISE_PROGRAM="Z:$PWD/dist/server-win32/smellwise.exe" run_tests tests/test_program.py
    ;;
  *) run_tests --ignore tests/training "$@" ;;
esac
