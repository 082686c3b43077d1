gg_module(media PUBLIC greengames::core
                PRIVATE external::png external::sndfile external::soxr external::webp libjpeg-turbo::turbojpeg)
