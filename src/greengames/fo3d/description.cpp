#include "greengames/fo3d/description.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"

namespace gg::fo3d {
namespace {

template <class Map>
Map::mapped_type value_or(const Map& map, const typename Map::key_type& key, typename Map::mapped_type otherwise) {
  const auto found = map.find(key);
  return found == map.end() ? otherwise : found->second;
}

}  // namespace

AnimationKey Description::after_aliases(AnimationKey key) const {
  return {value_or(state_aliases, key.state, key.state), value_or(action_aliases, key.action, key.action)};
}

float Description::speed_of(AnimationKey key) const { return value_or(animation_speeds, key, 1); }

std::string Description::where(Origin origin) const {
  const bool known = origin.reading >= 0 && origin.reading < std::ssize(readings);
  return fmt::format("{}:{}", readings[known ? origin.reading : 0].file, origin.line);
}

std::string beside(std::string_view holder, std::string_view path) {
  std::string joined(path);
  std::ranges::replace(joined, '\\', '/');
  if (!joined.starts_with('/')) joined.insert(0, holder.substr(0, holder.rfind('/') + 1));
  const bool normal = !joined.contains("./") && !joined.contains("//");  // Normalising would double parsing time.
  return normal ? joined : Path(joined).lexically_normal().string();
}

bool is_description_name(std::string_view name) {
  constexpr std::string_view extension = ".fo3d";
  return name.size() >= extension.size() && ascii_lower(name.substr(name.size() - extension.size())) == extension;
}

}  // namespace gg::fo3d
