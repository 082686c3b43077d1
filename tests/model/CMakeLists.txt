gg_test(model greengames::model)
