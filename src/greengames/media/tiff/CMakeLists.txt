gg_module(tiff PUBLIC greengames::image PRIVATE fmt::fmt external::tiff)
