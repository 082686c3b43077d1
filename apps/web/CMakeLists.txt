# The WebAssembly modules. web/source has the JavaScript that runs each.

# gg_web_module(NAME SOURCES file... USES target... [OPTIONS option...])
function(gg_web_module name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "SOURCES;USES;OPTIONS")
  add_executable(${name} ${name}.cpp serve.cpp ${its_SOURCES})
  target_link_libraries(${name} PRIVATE app_common ${its_USES})
  set(glue ${PROJECT_SOURCE_DIR}/web/source/module)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs LINK_DEPENDS "${glue}/library.js;${glue}/prelude.js")
  target_link_options(${name} PRIVATE --no-entry -Wno-version-check --js-library=${glue}/library.js --pre-js=${glue}/prelude.js
                      -sEXPORTED_FUNCTIONS=_gg_serve
                      -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sWASM_ASYNC_COMPILATION=0 -sFILESYSTEM=0
                      -sINCOMING_MODULE_JS_API=print,printErr -sDYNAMIC_EXECUTION=0
                      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB ${its_OPTIONS})
endfunction()

file(GLOB_RECURSE commands CONFIGURE_DEPENDS ../greengames/*.cpp ../greengames-match/*.cpp)
file(GLOB jobs CONFIGURE_DEPENDS ../greengames-assimp/*.cpp ../greengames-sound/*.cpp)
list(FILTER commands EXCLUDE REGEX "/main\\.cpp$")
list(FILTER jobs EXCLUDE REGEX "/main\\.cpp$")
set_property(SOURCE ../greengames-sound/job.cpp ../greengames-match/simulate_command.cpp ../greengames-match/transcript.cpp
             PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set(webgl -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=GL -sGL_ENABLE_GET_PROC_ADDRESS=0)

gg_web_module(tools SOURCES ${commands} OPTIONS -O2
              USES app_options greengames::anim greengames::fo3d_bake greengames::script greengames::script_check greengames::site)
gg_web_module(helpers SOURCES ${jobs} OPTIONS -O1
              USES greengames::audio greengames::libm greengames::obj greengames::sources greengames::tiff assimp::assimp pugixml::pugixml)
gg_web_module(player SOURCES ../greengames-match/transcript.cpp USES greengames::player OPTIONS -O2 ${webgl})
gg_web_module(viewer USES greengames::gltf greengames::render OPTIONS -O1 ${webgl})
