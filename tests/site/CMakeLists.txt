gg_test(site greengames::archive greengames::site greengames::text)
