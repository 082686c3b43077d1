#!/usr/bin/env bash
# usage: check.sh archive|installed|from_git|launcher
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/environment.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The archive works from any folder, with an empty environment, and loads nothing from where it was built.
archive() {
  mkdir "año nuevo"
  tar --extract --directory "año nuevo" --file "$("$root/scripts/package" "$scratch/dist")"
  local tops=("año nuevo"/*)
  ((${#tops[@]} == 1))
  local program=("env" "-i" "${tops[0]}/bin/greengames")
  printf 'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n' >a.stl
  "${program[@]}" importar "$root/examples/robot/robot.glb" a.stl --juego game --autor a --licencia propia
  "${program[@]}" importar "$root/examples/isla/sonidos/campana.wav" --juego game --peso 9000 --autor a --licencia propia
  "${program[@]}" empaquetar game
  "${program[@]}" simular "$root/examples/isla" --comprobar "$root/examples/isla/pruebas/partida.json"
  "${program[@]}" captura --help
  env -i ldd "${tops[0]}"/bin/* >loaded
  if grep -e 'not found' -e "$CONDA_PREFIX" loaded; then return 1; fi
  compgen -G "${tops[0]}/share/licenses/meshoptimizer-*/LICENSE*"
}

build_consumer() {
  CCACHE_BASEDIR=$scratch cmake -S "$root/tests/package/consumer" -B build -G Ninja -D CMAKE_CXX_COMPILER=g++ \
    -D CMAKE_CXX_COMPILER_LAUNCHER=ccache "$@"
  CCACHE_BASEDIR=$scratch ninja -C build -j "$(nproc)"
  [[ $(build/consumer) == 'the hand is at x = 1.50' ]]
}

installed() {
  cmake --install "$root/build/release" --prefix prefix >/dev/null
  prefix/bin/greengames validar "$root/examples/isla"
  build_consumer -D "CMAKE_PREFIX_PATH=$scratch/prefix;$CONDA_PREFIX"
}

from_git() {
  local commit
  commit=$(git -C "$root" rev-parse HEAD) || exit 77
  build_consumer -D "CMAKE_PREFIX_PATH=$CONDA_PREFIX" -D "GREENGAMES_URL=file://$root" -D "GREENGAMES_COMMIT=$commit"
}

# Once built, the launcher prints nothing of its own; without an environment or a way to make one, it says what to get.
launcher() {
  "$root/greengames" --version >/dev/null
  [[ $("$root/greengames" --version 2>&1) == "$("$root/build/release/bin/greengames" --version)" ]]
  mkdir bin checkout
  cp -r "$root"/{greengames,scripts,environment.yml} checkout
  for tool in bash dirname readlink sha256sum mkdir flock rm; do ln -s "$(command -v "$tool")" bin; done
  if XDG_CACHE_HOME=$scratch/cache PATH=$scratch/bin checkout/greengames --version 2>advice; then return 1; fi
  grep 'Install micromamba' advice
}

"$1"
