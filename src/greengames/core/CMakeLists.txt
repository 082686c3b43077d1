gg_module(core HEADERS external::xxhash)
