#include "profile_option.hpp"

#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/profile/file.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::commands {

cli::Option profile_option(const profile::Profile& usual) {
  return {"--perfil", "--profile", "PROFILE",
          fmt::format("gltf, web, greengames or a .json file (default: {})", usual.name)};
}

profile::Profile read_profile(const cli::Arguments& arguments, const profile::Profile& usual, const Host& host) {
  const std::optional<std::string> name = arguments.text("--perfil");
  if (!name) return usual;
  if (const auto found = profile::built_in(ascii_lower(*name))) return *found;
  if (host.files().is_file(*name) || Path(*name).has_extension()) {
    return profile::parse(host.files().read(*name, limits::mebibyte), *name);
  }
  const std::vector<std::string> names(profile::built_in_names.begin(), profile::built_in_names.end());
  throw Refusal(Code::malformed_profile, {}, fmt::format("there is no profile \"{}\"", *name),
                suggestion(*name, names, "use " + listed(names) + " or a .json file of your own"));
}

}  // namespace gg::commands
