#!/usr/bin/env bash
# usage: check.sh FUNCTION
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/environment.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The archive works from any folder, with an empty environment, and loads nothing from where it was built.
archive() {
  mkdir "año nuevo"
  tar --extract --directory "año nuevo" --file "$("$root/scripts/package" --without-web "$scratch/dist")"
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

# usage: build_outside PROJECT CMAKE_OPTION...
build_outside() {
  CCACHE_BASEDIR=$scratch cmake -S "$root/tests/package/$1" -B build -G Ninja -D "CMAKE_CXX_COMPILER=$(command -v g++)" \
    -D "CMAKE_MAKE_PROGRAM=$(command -v ninja)" -D CMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}"
  CCACHE_BASEDIR=$scratch ninja -C build -j "$(nproc)"
}

install_it() { cmake --install "$root/build/release" --prefix prefix >/dev/null; }

# CMake is shown where Highway and the headers of glm and xxHash are, and can find nothing else.
build_with_anim_alone() {
  mkdir -p few/include
  ln -s "$CONDA_PREFIX/include/xxhash.h" few/include
  build_outside consumer -D CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF -D CMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF \
    -D "CMAKE_PREFIX_PATH=$scratch/prefix;$scratch/few" -D "hwy_DIR=$CONDA_PREFIX/lib/cmake/hwy" \
    -D "glm_DIR=$(dirname "$(find "$CONDA_PREFIX"/{lib,share} -name glmConfig.cmake -print -quit)")" "$@"
  [[ $(build/consumer) == 'the hand is at x = 1.50' ]]
  if readelf --dynamic build/consumer | grep NEEDED | grep -Ev 'lib(hwy|stdc..|gcc_s|m|c)\.so|ld-linux'; then return 1; fi
}

anim_alone() {
  install_it
  if find prefix/include -path '*/internal/*' | grep .; then return 1; fi
  build_with_anim_alone
}

from_git() {
  local commit
  commit=$(git -C "$root" rev-parse HEAD) || exit 77
  build_with_anim_alone -D "GREENGAMES_URL=file://$root" -D "GREENGAMES_COMMIT=$commit" \
    -D "GIT_EXECUTABLE=$(command -v git)" -D "CMAKE_AR=$(command -v ar)" -D "CMAKE_RANLIB=$(command -v ranlib)"
}

# A program with its own executor gets, from memory, the bytes that the installed command writes.
converter() {
  install_it
  build_outside converter -D "CMAKE_PREFIX_PATH=$scratch/prefix;$CONDA_PREFIX"
  "$root/build/release/bin/make-fbx" >sheet.fbx
  build/converter <sheet.fbx >sheet.glb
  prefix/bin/greengames importar sheet.fbx --juego game
  cmp sheet.glb game/modelos/sheet.glb
  if ldd build/converter | grep -Ei 'jolt|sndfile|soxr|assimp|SDL'; then return 1; fi
}

first_release() {
  install_it
  build_outside first_release -D "CMAKE_PREFIX_PATH=$scratch/prefix;$CONDA_PREFIX"
  "$root/build/release/bin/make-fbx" >sheet.fbx
  build/first_release "$root/examples" sheet.fbx
}

# The check of the layers finds each kind of breach, and no library calls the system's own maths for a byte or a hash.
layers() {
  mkdir -p apps src/greengames/core
  printf '%s\n' '#include "greengames/fit/fit.hpp"' '#include "greengames/fit/internal/step.hpp"' '#include <unistd.h>' \
    'const char* fix = "raise --peso";' 'thread_local int tally;' >src/greengames/core/bad.cpp
  if "$root/scripts/check-layers" "$root/build/release/layers.txt" . >breaches; then return 1; fi
  [[ $(cut -d: -f2 breaches | uniq | xargs) == '1 2 3 4 5' ]]
  find "$root/build/release/src" -name 'libgg_*.a' | grep -Ev 'gg_(anim|render|player|workshop)\.a' |
    xargs -d '\n' nm --undefined-only --print-file-name >calls
  grep -q Sleef_pow calls
  if grep -E ' U (a?(sin|cos|tan)h?|sincos|atan2|exp2?|expm1|log(2|10|1p)?|pow|cbrt|hypot)f?$' calls; then return 1; fi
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
