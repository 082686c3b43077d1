gg_module(image PUBLIC greengames::core
                PRIVATE greengames::libm fmt::fmt external::png external::z external::webp
                        libdeflate::libdeflate_shared libjpeg-turbo::turbojpeg)
