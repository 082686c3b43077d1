#include "greengames/fbx/internal/scene/user_properties.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "greengames/core/text.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fbx {
namespace {

/// What exporters mark as the user's, and is their own.
constexpr std::array<std::string_view, 4> exporters_properties{"currentUVSet", "lockInfluenceWeights", "filmboxTypeID",
                                                               "MaxHandle"};

/// An enumeration's value is followed by its names, as "Low~High".
void write_choice(std::int64_t chosen, std::string_view names, JsonWriter& json) {
  std::int64_t index = 0;
  for (const auto name : std::views::split(names, '~')) {
    if (index++ != chosen) continue;
    json.value(as_utf8(std::string_view(name)));
    return;
  }
  json.value(chosen);
}

/// A single number may be followed by its bounds.
void write_user_value(const std::string& type, Values values, JsonWriter& json) {
  const Value first = values.next();
  if (first.type == 'S') {
    json.value(as_utf8(first.text()));
  } else if (type == "bool") {
    json.value(first.integer() != 0);
  } else if (type == "enum") {
    write_choice(first.integer(), values.next().text(), json);
  } else if (type.starts_with("vector") || type.starts_with("color")) {
    json.begin_array();
    for (Value number = first; number; number = values.next()) json.value(number.number());
    json.end_array();
  } else if (first.type == 'D' || first.type == 'F') {
    json.value(first.number());
  } else {
    json.value(first.integer());
  }
}

}  // namespace

JsonText user_properties(const Record& owner) {
  JsonWriter json;
  json.begin_object();
  std::set<std::string> written;
  for (const Record& property : owner["Properties70"]) {
    Values values = property.values();
    const std::string_view name = values.next().text(), type = values.next().text(),
                           flags = values.skip(1).next().text();
    if (!flags.contains('U') || flags.contains('H') || std::ranges::contains(exporters_properties, name)) continue;
    if (!Values(values).next() || type == "Blob" || !written.insert(as_utf8(name)).second) continue;
    write_user_value(ascii_lower(type), values, json.key(as_utf8(name)));
  }
  return written.empty() ? "" : json.end_object().text();
}

}  // namespace gg::fbx
