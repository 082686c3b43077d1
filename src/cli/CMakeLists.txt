gg_module(cli PUBLIC greengames::core PRIVATE CLI11::CLI11)
target_compile_definitions(gg_cli PRIVATE GG_VERSION="${PROJECT_VERSION}")
