gg_module(player PUBLIC greengames::audio greengames::render greengames::script greengames::window
                 PRIVATE external::imgui fmt::fmt)

if(TARGET gg_player)
  find_file(GG_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu REQUIRED)
  set_property(SOURCE internal/font.cpp PROPERTY COMPILE_DEFINITIONS GG_FONT="${GG_FONT}")
  set_property(SOURCE internal/font.cpp PROPERTY COMPILE_OPTIONS -w)  # #embed is an extension until C++26
  set_property(SOURCE internal/font.cpp PROPERTY OBJECT_DEPENDS ${GG_FONT})
endif()
