# Each target compiles in every preset, so that it is linted and cannot rot. Only `sanitize` links it with libFuzzer.
set(uses test_support greengames::fbx greengames::fit greengames::fo3d_bake greengames::media greengames::script_check
         greengames::sources greengames::world libdeflate::libdeflate_shared)

add_executable(make-fuzz-seeds seeds.cpp)
target_link_libraries(make-fuzz-seeds PRIVATE fbx_writer ${uses})
target_compile_options(make-fuzz-seeds PRIVATE -O0)
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PRIVATE ${uses})
add_custom_target(fuzzers DEPENDS make-fuzz-seeds)

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_test(NAME fuzz.seeds COMMAND make-fuzz-seeds ${seeds})
set_tests_properties(fuzz.seeds PROPERTIES FIXTURES_SETUP fuzz_seeds)

file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  if(GG_FUZZERS)
    add_executable(fuzz_${name} ${source} $<TARGET_OBJECTS:fuzz_entry>)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} -runs=0 ${seeds}/${name})
    set_tests_properties(fuzz.${name} PROPERTIES FIXTURES_REQUIRED fuzz_seeds)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${uses})
endforeach()
