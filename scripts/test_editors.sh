#!/usr/bin/env bash
# Lints and builds the VS Code extension, then tests it in real VS Code, and the server in Neovim.
# Needs Linux, npm, micromamba and an activated environment with ".[dev]". Arguments go to Playwright.
# With SMELLWISE_PROGRAM, the absolute path of a `smellwise`, the extension runs that and no server is frozen.
set -euo pipefail
cd "$(dirname "$0")/../vscode-client"
source ../scripts/environment.sh

command -v smellwise >/dev/null || fail 'Activate an environment with: pip install ".[dev]"'
if [[ -z "${CHROMIUM:-}" ]] && ! command -v chromium >/dev/null; then
  ((EUID == 0)) || fail "Install chromium, or set CHROMIUM to its path."
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
CHROMIUM="${CHROMIUM:-$(command -v chromium)}"
CODE_SERVER_HOME="$(conda_package code-server 4.114.0)"
NVIM_HOME="$(conda_package nvim 0.12.2)"
export CHROMIUM CODE_SERVER_HOME NVIM_HOME

[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
npm run --silent lint
if [[ -n "${SMELLWISE_PROGRAM:-}" ]]; then
  stand_in="$(mktemp -d)"
  printf '#!/bin/sh\nexec %q "$@"\n' "$SMELLWISE_PROGRAM" >"$stand_in/smellwise"
  chmod +x "$stand_in/smellwise"
  npm run --silent package -- --server "$stand_in" --out ../dist/smellwise-unfrozen.vsix >/dev/null
  rm -r "$stand_in"
else
  python ../scripts/build_vsix.py
fi
npm run --silent package >/dev/null

[[ "$*" == *--project* ]] || set -- --project=scenarios "$@"
exec npx playwright test "$@"
