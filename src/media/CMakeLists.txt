gg_module(media PUBLIC greengames::core
                PRIVATE external::png external::sndfile external::soxr external::webp libdeflate::libdeflate_shared
                        libjpeg-turbo::turbojpeg)
