gg_test(docs_codes)
