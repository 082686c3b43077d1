#include "options/profile_option.hpp"

#include <fmt/format.h>

#include "greengames/profile/file.hpp"

namespace gg::commands {

cli::Option profile_option(const profile::Profile& usual) {
  return {"--perfil", "--profile", "PROFILE",
          fmt::format("gltf, web, greengames or a .json file (default: {})", usual.name)};
}

profile::Profile read_profile(const cli::Arguments& arguments, const profile::Profile& usual, const Host& host) {
  const std::optional<std::string> name = arguments.text("--perfil");
  return name ? profile::find(*name, host.files()) : usual;
}

}  // namespace gg::commands
