#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/profile/profile.hpp"

namespace gg::commands {

/// `--perfil`, for a command that uses the profile `usual` without it.
[[nodiscard]] cli::Option profile_option(const profile::Profile& usual);

/// The built-in profile or the profile file that `--perfil` names, or else `usual`. Throws GB832.
[[nodiscard]] profile::Profile read_profile(const cli::Arguments& arguments, const profile::Profile& usual,
                                            const Host& host);

}  // namespace gg::commands
