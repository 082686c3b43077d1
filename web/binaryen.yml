# Apart, because the compiler's package asks for release 117, which cannot optimise what that compiler writes.
name: greengames-binaryen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
