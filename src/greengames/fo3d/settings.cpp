#include "greengames/fo3d/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/numbers.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d {
namespace {

std::optional<int> enum_value(const Settings& settings, std::string_view enum_name, std::string_view name) {
  const auto members = settings.enums.find(enum_name);
  if (members == settings.enums.end()) return {};
  const auto member = members->second.find(name);
  return member == members->second.end() ? std::nullopt : std::optional(member->second);
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

Enums built_in_enums() {
  return {{std::string(state_enum), {{"None", states::no_state}, {"Unarmed", states::unarmed}}},
          {std::string(action_enum),
           {{"None", 0},
            {"Idle", actions::idle},
            {"Walk", actions::walk},
            {"Limp", 4},
            {"Run", actions::run},
            {"PanicRun", 6},
            {"SneakWalk", 7},
            {"SneakRun", 8},
            {"WalkBack", actions::walk_back},
            {"RunBack", actions::run_back},
            {"TurnRight", actions::turn_right},
            {"TurnLeft", actions::turn_left},
            {"IdleProneFront", 86},
            {"DeadFront", 102}}}};
}

std::string name_in(const Settings& settings, std::string_view enum_name, int value) {
  const auto members = settings.enums.find(enum_name);
  if (members == settings.enums.end()) return {};
  const auto member = std::ranges::find(members->second, value, &Enum::value_type::second);
  return member == members->second.end() ? "" : member->first;
}

std::string name_or_number(const Settings& settings, std::string_view enum_name, int value) {
  const std::string name = name_in(settings, enum_name, value);
  return name.empty() ? std::to_string(value) : name;
}

std::string layer_name(const Settings& settings, int layer) { return name_or_number(settings, layer_enum, layer); }

std::string value_name(const Settings& settings, int layer, int value) {
  return name_or_number(settings, name_in(settings, layer_enum, layer), value);
}

std::optional<double> parse_number(std::string_view word) {
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  const bool hexadecimal = word.starts_with("0x") || word.starts_with("0X");
  if (hexadecimal) {
    word.remove_prefix(2);
  } else if (word.ends_with('f') || word.ends_with('F')) {
    word.remove_suffix(1);
  }
  double number = 0;
  const char* end = word.data() + word.size();
  const auto result =
      read_real(word.data(), end, number, hexadecimal ? std::chars_format::hex : std::chars_format::general);
  if (result.ec != std::errc() || result.ptr != end || word.starts_with('-') || !std::isfinite(number)) return {};
  return negative ? -number : number;
}

std::optional<int> parse_integer(std::string_view word, const Settings& settings, std::string_view usual_enum) {
  if (const std::optional<double> number = parse_number(word)) {
    if (*number < std::numeric_limits<int>::min() || *number > std::numeric_limits<int>::max()) return {};
    return static_cast<int>(*number);
  }
  for (const std::string_view separator : {"::", "."}) {
    if (const std::size_t at = word.find(separator); at != std::string_view::npos) {
      return enum_value(settings, word.substr(0, at), word.substr(at + separator.size()));
    }
  }
  const std::string lower = ascii_lower(word);
  if (lower == "true" || lower == "false") return lower == "true" ? 1 : 0;
  return enum_value(settings, usual_enum, word);
}

std::vector<std::string> enum_spellings(const Settings& settings) {
  std::vector<std::string> spellings;
  for (const auto& [enum_name, members] : settings.enums) {
    for (const auto& [name, value] : members) spellings.push_back(fmt::format("{}::{}", enum_name, name));
  }
  return spellings;
}

int parse_argument(std::string_view word, const Settings& settings, std::string_view usual_enum) {
  const std::optional<int> value = parse_integer(word, settings, usual_enum);
  if (value && parse_number(word).value_or(*value) == *value) return *value;
  const bool bare = word.find_first_of(":.") == std::string_view::npos;
  throw Refusal(Code::wrong_usage, {},
                fmt::format("\"{}\" is neither a whole number nor a name in the project's enums", word),
                suggestion(bare ? fmt::format("{}::{}", usual_enum, word) : std::string(word), enum_spellings(settings),
                           "write a number, or a name from fo3d.json"));
}

Layers parse_layers(std::string_view text, const Settings& settings) {
  Layers layers(settings.layers);
  std::vector<bool> given(layers.size());
  for (const auto range : std::views::split(text, ',')) {
    const std::string_view item = trimmed(std::string_view(range));
    if (item.empty()) continue;
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) {
      throw Refusal(Code::wrong_usage, {}, fmt::format("\"{}\" is not LAYER=VALUE", item),
                    "write the layers as in 1=2,3=1");
    }
    const int layer = parse_argument(trimmed(item.substr(0, equals)), settings, layer_enum);
    if (layer < 0 || layer >= settings.layers) {
      throw Refusal(Code::outfit_layer_out_of_range, {},
                    fmt::format("layer {} is outside 0 to {}", layer, settings.layers - 1),
                    "use another layer, or raise \"layers\" in fo3d.json");
    }
    if (given[layer])
      throw Refusal(Code::wrong_usage, {}, fmt::format("layer {} is given twice", layer), "keep one value");
    given[layer] = true;
    layers[layer] = parse_argument(trimmed(item.substr(equals + 1)), settings, name_in(settings, layer_enum, layer));
  }
  return layers;
}

}  // namespace gg::fo3d
