gg_test(obj greengames::obj)
