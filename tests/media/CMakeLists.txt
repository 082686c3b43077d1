gg_needs(external::sndfile external::tiff)
gg_test(media greengames::media greengames::tiff external::sndfile external::tiff libdeflate::libdeflate_shared)
