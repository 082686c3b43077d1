#include "greengames/obj/internal/statements.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/core/text.hpp"
#include "greengames/obj/line.hpp"

namespace gg::obj {
namespace {

/// Takes the next word if it is a finite number. Exporters print with the decimal comma of the user's language.
std::optional<float> take_local_number(Line& line) {
  Line ahead = line;
  std::string word(ahead.word());
  if (word.ends_with(',')) word.pop_back();
  std::ranges::replace(word, ',', '.');
  const std::optional<float> number = Line(word).number();
  if (!number || !std::isfinite(*number)) return std::nullopt;
  line = ahead;
  return number;
}

/// Up to three numbers, each of which may be left out with those after it.
vec3 take_local_numbers(Line& line, vec3 values) {
  for (int i = 0; i < 3; ++i) values[i] = take_local_number(line).value_or(values[i]);
  return values;
}

MapChannel channel_lettered(std::string_view letter) {
  constexpr std::string_view letters = "rgbml";  // In the order of `MapChannel`: "m" is the matte, "l" luminance.
  const std::size_t at = letter.size() == 1 ? letters.find(letter[0]) : std::string_view::npos;
  return at == std::string_view::npos ? MapChannel::usual : static_cast<MapChannel>(at + 1);
}

bool is_map_option(std::string_view word) {
  constexpr std::array<std::string_view, 14> options{"-blendu", "-blendv",     "-bm",      "-boost", "-cc",
                                                     "-clamp",  "-colorspace", "-imfchan", "-mm",    "-o",
                                                     "-s",      "-t",          "-texres",  "-type"};
  return std::ranges::contains(options, ascii_lower(word));
}

/// Takes the options that stand next.
void take_map_options(Line& line, MapStatement& map) {
  int unblended = 0;
  for (Line ahead = line; ahead.rest().starts_with('-'); line = ahead) {
    const std::string option = ascii_lower(ahead.word());
    if (ahead.done() || option.contains('.')) break;  // A file's name may start with a hyphen.
    if (option == "-s") {
      map.placement.scale = take_local_numbers(ahead, vec3(1));
    } else if (option == "-o") {
      map.placement.offset = take_local_numbers(ahead, vec3(0));
    } else if (option == "-mm") {
      map.scale.base = take_local_number(ahead).value_or(0);
      map.scale.gain = take_local_number(ahead).value_or(1);
    } else if (option == "-bm") {
      map.strength = take_local_number(ahead).value_or(1);
    } else if (take_local_number(ahead)) {
      take_local_numbers(ahead, vec3(0));
    } else if (Line after = ahead;
               after.word().find_first_of(".-") == std::string_view::npos && (is_map_option(option) || !after.done())) {
      const std::string value = ascii_lower(ahead.word());
      if (option == "-clamp") map.clamped = value == "on";
      if (option == "-imfchan") map.scale.channel = channel_lettered(value);
      if (option.starts_with("-blend") && value == "off" && ++unblended == 2) map.nearest = true;
    }
  }
}

/// The file's name may hold spaces. Maya writes options after it, and people write comments there.
MapStatement read_map_statement(Line line) {
  MapStatement map;
  take_map_options(line, map);
  const std::string_view rest = line.rest();
  map.path = rest;
  for (Line ahead(rest); !ahead.done();) {
    if (!ahead.word().contains('.')) continue;
    const char* end = ahead.position();
    if (!ahead.done() && !is_map_option(Line(ahead).word())) continue;
    map.path.assign(rest.data(), end);
    take_map_options(ahead, map);
    break;
  }
  return map;
}

void read_statement(const std::string& keyword, Line line, Statements& material) {
  constexpr std::array<std::string_view, 3> bare_maps{"bump", "norm", "refl"};
  if (keyword.starts_with("map_") || std::ranges::contains(bare_maps, keyword)) {
    if (MapStatement map = read_map_statement(line); !map.path.empty()) material.maps[keyword] = std::move(map);
    return;
  }
  if (Line ahead = line; ahead.word() == "-halo") line = ahead;
  if (const auto first = take_local_number(line)) {
    material.values[keyword] = {*first, take_local_number(line).value_or(*first),
                                take_local_number(line).value_or(*first)};
  }
}

bool is_nearly_whole(double number, double tolerance) { return std::abs(number - std::round(number)) < tolerance; }

/// Blender states its version only since 3.2. Before that, `Ns` was (hardness - 1) / 0.51 up to 2.79, then
/// 900 (1 - roughness)^2, and at last 1000 (1 - roughness)^2. Hardness is whole and roughness is usually typed, so the
/// formula shows by which of them gives round numbers.
Dialect dialect_of(std::string_view text, const std::vector<Statements>& materials) {
  using enum Dialect::Writer;
  if (!text.starts_with("# Blender")) return {};
  if (text.starts_with("# Blender3D")) return {blender_internal};
  if (!text.starts_with("# Blender MTL")) return {blender_principled};
  int hardnesses = 0, of_900 = 0, of_1000 = 0;
  for (const Statements& material : materials) {
    const double exponent = material.number("ns").value_or(0);
    if (exponent <= 0) continue;
    hardnesses += is_nearly_whole(exponent * 0.51, 1e-4) && !is_nearly_whole(exponent, 1e-3) ? 1 : 0;
    of_900 += is_nearly_whole(100 * std::sqrt(exponent / 900), 1e-3) ? 1 : 0;
    of_1000 += is_nearly_whole(100 * std::sqrt(exponent / 1000), 1e-3) || exponent > 900.1 ? 1 : 0;
  }
  if (hardnesses > std::max(of_900, of_1000)) return {blender_internal};
  return {blender_principled, of_1000 > of_900 ? 1000.F : 900.F};
}

}  // namespace

std::optional<vec3> Statements::color(std::string_view keyword) const {
  const auto found = values.find(keyword);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<float> Statements::number(std::string_view keyword) const {
  return color(keyword).transform([](vec3 value) { return value.x; });
}

const MapStatement* Statements::map(std::initializer_list<std::string_view> keywords) const {
  for (const std::string_view keyword : keywords) {
    if (const auto found = maps.find(keyword); found != maps.end()) return &found->second;
  }
  return nullptr;
}

std::vector<Statements> parse_materials(std::string_view text) {
  std::vector<Statements> materials;
  const char breaker = Line::breaker_of(text);
  for (std::string_view rest = text; !rest.empty();) {
    Line line = Line::take(rest, breaker);
    const std::string keyword = ascii_lower(line.word());
    if (keyword == "newmtl") {
      materials.push_back({std::string(line.rest())});
    } else if (!materials.empty()) {
      read_statement(keyword, line, materials.back());
    }
  }
  const Dialect dialect = dialect_of(text, materials);
  for (Statements& material : materials) material.dialect = dialect;
  return materials;
}

}  // namespace gg::obj
