name: greengames-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - fast_float=8
  - fonttools=4
  - nodejs=22
