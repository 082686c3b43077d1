gg_module(cli PUBLIC greengames::text PRIVATE fmt::fmt HEADERS CLI11::CLI11)
