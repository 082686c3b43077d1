# shellcheck shell=bash
# Sourced by every entry script. Sets $root, creates the conda-forge environment on first use and puts it on PATH.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
environment_key=$(sha256sum <"$root/environment.yml")
environment_home=${XDG_CACHE_HOME:-$HOME/.cache}/greengames/${environment_key:0:12}
export CONDA_PREFIX=$environment_home/env

create_environment() {
  [[ -e $environment_home/ready ]] && return # another process made it while we waited for the lock
  rm -rf "$CONDA_PREFIX"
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
  echo "greengames: installing the compiler and libraries in $CONDA_PREFIX (first run only)"
  env -u CONDA_PREFIX "${create[@]}" --quiet --prefix "$CONDA_PREFIX" --file "$root/environment.yml" </dev/null &&
    touch "$environment_home/ready"
}

if [[ ! -e $environment_home/ready ]]; then
  mkdir -p "$environment_home"
  (flock 9 && create_environment >&2) 9>"$environment_home/lock" || exit 1
fi

export PATH=$CONDA_PREFIX/bin:$PATH
export CCACHE_DIR=$environment_home/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
