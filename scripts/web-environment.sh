# shellcheck shell=bash disable=SC2154 # environment.sh sets $root
# Sourced after environment.sh. Installs the WebAssembly compiler, and builds the outside libraries, on first use.
# Sets $web_toolchain to CMake's toolchain file, $web_libraries to their prefix, and $web_flags to what all code shares.

web_tools=$(need_environment "$root/web/toolchain.yml" "the WebAssembly compiler") || exit 1
EM_BINARYEN_ROOT=$(need_environment "$root/web/binaryen.yml" "the WebAssembly optimiser") || exit 1
emscripten=$(echo "$web_tools"/lib/emscripten-*)
export EM_BINARYEN_ROOT EM_LLVM_ROOT=$web_tools/bin EM_NODE_JS=$web_tools/bin/node EMSDK_PYTHON=$web_tools/bin/python3
export EM_CONFIG=${web_tools%/env}/config EM_CACHE=${web_tools%/env}/cache
touch "$EM_CONFIG"

web_toolchain=$emscripten/cmake/Modules/Platform/Emscripten.cmake
web_flags="-fwasm-exceptions -msimd128 -ffp-contract=off -fno-math-errno"
web_home=$(cache_of "$root"/{environment.yml,web/toolchain.yml,src/greengames/libm/functions.cmake} \
  "$root"/web/external/{CMakeLists.txt,fetch,sources.txt,plain/*})
web_libraries=$web_home/prefix

build_web_libraries() {
  [[ -e $web_home/ready ]] && return
  echo "greengames: building the outside libraries for WebAssembly in $web_home (first run only, some minutes)"
  rm -rf "$web_home"/{sources,build,prefix}
  "$root/web/external/fetch" "${web_home%/*}/downloads" "$web_home/sources" &&
    cmake -S "$root/web/external" -B "$web_home/build" -G Ninja --log-level=WARNING -DTOOLCHAIN="$web_toolchain" \
      -DCMAKE_INSTALL_PREFIX="$web_libraries" -DSOURCES="$web_home/sources" -DFLAGS="$web_flags" \
      -DNATIVE="$CONDA_PREFIX" -DTOOLS="$web_tools" -DJOBS="${GREENGAMES_JOBS:-$(nproc)}" &&
    ninja -C "$web_home/build" --quiet -j "${GREENGAMES_JOBS:-$(nproc)}" &&
    rm -rf "$web_home/build" && touch "$web_home/ready"
}

if [[ ! -e $web_home/ready ]]; then
  mkdir -p "$web_home"
  (flock 9 && build_web_libraries >&2) 9>"$web_home/lock" || exit 1
fi
