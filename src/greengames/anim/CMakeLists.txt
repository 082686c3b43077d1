gg_module(anim PUBLIC greengames::model PRIVATE hwy::hwy)
set_property(SOURCE internal/kernels/kernels.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # it includes itself

# Unless asked, GCC does not order the long chains of the unrolled kernels before it gives out registers.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE internal/kernels/kernels.cpp PROPERTY COMPILE_OPTIONS -fschedule-insns -fsched-pressure)
endif()

# Checks on every pointer and temporary of the unrolled kernels would take minutes to compile. Bounds are still checked.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
  set_property(SOURCE internal/kernels/kernels.cpp PROPERTY COMPILE_OPTIONS
               -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr -fno-sanitize-address-use-after-scope)
endif()
