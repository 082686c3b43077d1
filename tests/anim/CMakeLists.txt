gg_test(anim greengames::anim hwy::hwy)
