gg_test(text greengames::text)
