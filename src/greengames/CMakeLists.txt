# The layers, lowest first. A module may use only those before it, and only those that its own CMakeLists.txt names.
foreach(module
        core platform libm text cli archive
        model media profile
        gltf fbx obj sources
        anim retarget fit contract convert
        fo3d fo3d_bake
        game import site
        script_check world script
        view)
  add_subdirectory(${module})
endforeach()
if(NOT EMSCRIPTEN)
  add_subdirectory(workshop)
endif()
