name: greengames
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Compiler and build
  - gcc=15.3
  - gxx=15.3
  - sysroot_linux-64=2.28  # the oldest glibc that our programs run on
  - cmake=4.4
  - ninja=1.13
  - pkg-config=0.29
  - ccache=4.14
  - mold=2.40
  - patchelf=0.19
  # Format, lint, type checks and fuzzing
  - clang-tools=22.1
  - clang-22=22.1
  - compiler-rt22=22.1
  - shellcheck=0.11
  - typescript=5.9
  # Text, numbers and command line
  - cli11=2.7
  - fmt=12.2
  - glm=1.0
  - libutf8proc=2.11
  - simdjson=4.6
  - simdutf=8.2
  - xxhash=0.8
  # Models, images, sounds and packages
  - assimp=6.0
  - draco=1.5
  - libdeflate=1.25
  - libhwy=1.4
  - libjpeg-turbo=3.2
  - libpng=1.6
  - libsndfile=1.2
  - libtiff=4.7
  - libwebp-base=1.6
  - meshoptimizer=1.0
  - miniz=3.1
  - pugixml=1.14
  - soxr=0.1
  # Playing and drawing
  - epoxy=1.5
  - font-ttf-dejavu=2.37
  - imgui=1.92
  - jolt-physics=5.5.0  # exact, because recordings depend on its arithmetic
  - libegl-devel=1.7
  - libgl-devel=1.7
  - quickjs=2025.09.13
  - sdl3=3.4
  - sleef=3.6.1  # exact, as Jolt is
  # Tests and benchmarks
  - benchmark=1.9
  - gtest=1.18
