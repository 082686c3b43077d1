#pragma once

#include "greengames/profile/profile.hpp"

/// The profiles for other engines. Neither has a limit.
namespace gg::profile {

/// Core glTF 2.0 that requires no extension, with everything that the source has.
inline constexpr Profile gltf = [] {
  Profile profile{.name = "gltf", .whole = true, .compact = false, .unlisted = Unlisted::optional};
  profile.most.values.fill(unlimited);
  profile.extensions.fill(true);
  for (const Extension required : {Extension::quantization, Extension::webp, Extension::meshopt}) {
    profile.extensions[static_cast<std::size_t>(required)] = false;
  }
  return profile;
}();

/// The same made small, for loaders that take quantisation, meshopt compression and WebP.
inline constexpr Profile web = [] {
  Profile profile = gltf;
  profile.name = "web";
  profile.compact = true;
  profile.extensions.fill(true);
  return profile;
}();

}  // namespace gg::profile
