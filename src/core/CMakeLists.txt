gg_module(core PUBLIC fmt::fmt
               PRIVATE external::xxhash simdjson::simdjson simdutf::simdutf Threads::Threads utf8proc::utf8proc)
