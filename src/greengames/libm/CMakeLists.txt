gg_module(libm PUBLIC external::sleef)
