# The functions whose results differ between systems, and for each, in gg_libm_NAME, SLEEF's version in plain C.
set(gg_libm_functions sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
                      exp expm1 log log1p log2 log10 pow cbrt hypot)
foreach(name IN LISTS gg_libm_functions)
  set(gg_libm_${name} Sleef_${name}d1_u10purec)
endforeach()
set(gg_libm_hypot Sleef_hypotd1_u05purec)
