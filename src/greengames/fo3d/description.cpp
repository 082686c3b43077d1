#include "greengames/fo3d/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"

namespace gg::fo3d {
namespace {

template <class Map>
Map::mapped_type value_or(const Map& map, const typename Map::key_type& key, typename Map::mapped_type otherwise) {
  const auto found = map.find(key);
  return found == map.end() ? otherwise : found->second;
}

/// Lines and columns, from the description's own file inwards, which compare in the order of reading.
std::vector<int> position_of(const Description& description, Origin origin) {
  constexpr int end_of_line = std::numeric_limits<int>::max();  // An Include takes the rest of its own.
  std::vector<int> position{origin.column, origin.line};
  for (int at = origin.reading; at > 0 && at < std::ssize(description.readings);) {
    const Reading& reading = description.readings[at];
    position.insert(position.end(), {end_of_line, reading.line});
    at = std::min(reading.includer, at - 1);
  }
  std::ranges::reverse(position);
  return position;
}

}  // namespace

std::optional<AnimationKey> Description::first_animation() const {
  if (animations.empty()) return {};
  const auto position = [&](const auto& entry) { return position_of(*this, entry.second.clip.origin); };
  return std::ranges::min_element(animations, {}, position)->first;
}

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
