#include "greengames/fbx/internal/scene/properties.hpp"

#include <algorithm>

namespace gg::fbx {

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
  entries_.reserve(8);
  for (const Record& property : owner["Properties70"]) {
    Values values = property.values();
    const std::string_view name = values.next().text();
    entries_.push_back({name, values});
  }
  // Of two with one name, the later counts.
  std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
    return a.name != b.name ? a.name < b.name : std::greater()(a.name.data(), b.name.data());
  });
}

const Properties::Entry* Properties::find_own(std::string_view name) const {
  const auto found = std::ranges::lower_bound(entries_, name, {}, &Entry::name);
  return found != entries_.end() && found->name == name ? &*found : nullptr;
}

Values Properties::values(std::string_view name) const {
  if (const Entry* entry = find_own(name)) return Values(entry->rest).skip(3);
  return defaults_ != nullptr ? defaults_->values(name) : Values();
}

dvec3 Properties::vector(std::string_view name, dvec3 fallback) const {
  Values numbers = values(name);
  const Value first = numbers.next();
  if (!first) return fallback;
  const double x = first.number(fallback.x), y = numbers.next().number(x), z = numbers.next().number(x);
  return {x, y, z};
}

}  // namespace gg::fbx
