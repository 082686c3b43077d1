gg_module(text PUBLIC greengames::core PRIVATE fmt::fmt simdjson::simdjson simdutf::simdutf utf8proc::utf8proc)
