# shellcheck shell=bash
# Sourced by every entry script. Sets $root, creates the conda-forge environment on first use and puts it on PATH.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Prints the folder of the user's cache that belongs to these files' contents.
cache_of() {
  local key
  key=$(cat "$@" | sha256sum)
  echo "${XDG_CACHE_HOME:-$HOME/.cache}/greengames/${key:0:12}"
}

create_environment() {
  local file=$1 home=$2 what=$3
  [[ -e $home/ready ]] && return # another process made it while we waited for the lock
  rm -rf "$home/env"
  if command -v micromamba >/dev/null; then
    local create=(micromamba create --yes)
  elif command -v mamba >/dev/null; then
    local create=(mamba env create --yes)
  elif command -v conda >/dev/null; then
    local create=(conda env create)
  else
    echo "greengames gets its compiler and libraries through micromamba, mamba or conda, and none is on PATH."
    echo "Install micromamba, a single file: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    return 1
  fi
  echo "greengames: installing $what in $home/env (first run only)"
  env -u CONDA_PREFIX "${create[@]}" --quiet --prefix "$home/env" --file "$file" </dev/null && touch "$home/ready"
}

# usage: need_environment FILE WHAT
# Prints the prefix of the environment that the file describes, once it exists.
need_environment() {
  local home
  home=$(cache_of "$1")
  if [[ ! -e $home/ready ]]; then
    mkdir -p "$home"
    (flock 9 && create_environment "$1" "$home" "$2" >&2) 9>"$home/lock" || return 1
  fi
  echo "$home/env"
}

CONDA_PREFIX=$(need_environment "$root/environment.yml" "the compiler and libraries") || exit 1
environment_home=${CONDA_PREFIX%/env}
export CONDA_PREFIX PATH=$CONDA_PREFIX/bin:$PATH
export CCACHE_DIR=$environment_home/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# Installs what web/package.json pins.
need_node_packages() {
  cmp --silent "$root/web/package.json" "$root/web/node_modules/.installed" && return
  npm install --prefix "$root/web" --no-package-lock --ignore-scripts --no-audit --no-fund --silent
  cp "$root/web/package.json" "$root/web/node_modules/.installed"
}
