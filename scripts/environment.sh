# Sourced by the other scripts.

# Makes .venv if need be, installs the checkout in it with some extras, and activates it.
use_environment() {
  local root="$1" extras="${2:-}"
  local stamp="$root/.venv/installed-${extras:-plain}"
  if ! cmp -s "$root/pyproject.toml" "$stamp"; then
    echo "Setting up $root/.venv" >&2
    "${PYTHON:-python3}" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Smellwise needs Python 3.11 or later; set PYTHON.")'
    [[ -x "$root/.venv/bin/pip" ]] || "${PYTHON:-python3}" -m venv "$root/.venv"
    "$root/.venv/bin/pip" install --quiet --disable-pip-version-check --editable "$root${extras:+[$extras]}" >&2
    cp "$root/pyproject.toml" "$stamp"
  fi
  export PATH="$root/.venv/bin:$PATH"
}

fail() {
  echo "$1" >&2
  exit 1
}

# Prints the folder that has this version of a conda-forge package.
conda_package() {
  local folder="${XDG_CACHE_HOME:-$HOME/.cache}/smellwise-editors/$1-$2"
  if [[ ! -e "$folder/.complete" ]]; then
    command -v micromamba >/dev/null || fail "Install micromamba, which fetches $1."
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$1=$2" >&2 ||
      fail "Could not install $1 $2."
    touch "$folder/.complete"
  fi
  echo "$folder"
}
