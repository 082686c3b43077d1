#include "greengames/game/named_clips.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/internal/script_text.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

/// Looks for an id between two like quotes rather than lexing, so that an apostrophe in a comment hides nothing.
std::vector<std::string_view> quoted_ids(std::string_view script) {
  std::vector<std::string_view> names;
  for (std::size_t open = script.find_first_of(script_quotes); open != std::string_view::npos;) {
    const std::size_t close = script.find_first_of(script_quotes, open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view inside = script.substr(open + 1, close - open - 1);
    if (script[open] == script[close] && is_valid_id(inside)) names.emplace_back(inside);
    open = close;
  }
  return names;
}

bool is_code(std::string_view path) { return is_script_path(path) || is_script_data_path(path); }

void add_places(const JsonDocument& scene, Json value, std::string_view key, std::string_view id,
                std::vector<Place>& places) {
  if (value[key].string() == id) places.push_back(scene.place_of(value[key]));
  for (const Json item : value.items()) add_places(scene, item, key, id, places);
  for (const JsonMember member : value.members()) add_places(scene, member.value, key, id, places);
}

void add_scene_clips(std::string_view scene, std::string_view model_id, std::vector<std::string>& names) {
  const JsonDocument document = parse_json(scene, scene_path, Code::malformed_scene);
  for (const Json piece : document.root()["piezas"].items()) {
    const std::optional<std::string_view> clip = piece["animacion"].string();
    if (clip && piece["modelo"].string() == model_id) names.emplace_back(*clip);
  }
}

}  // namespace

std::vector<std::string> named_clips(const Path& folder, std::string_view model_id) {
  std::vector<std::string> names;
  Diagnostics ignored;
  Listing listing;
  attempt(ignored, [&] { listing = list_folder(folder, ignored); });
  for (const auto& [path, size] : listing.files) {
    if (!scene_at(path) && !is_code(path)) continue;
    attempt(ignored, [&] {
      const Bytes bytes = read_file(folder / path, limits::unpacked_bytes);
      scene_at(path) ? add_scene_clips(as_text(bytes), model_id, names)
                     : names.append_range(quoted_ids(as_text(bytes)) |
                                          std::views::transform([](auto id) { return std::string(id); }));
    });
  }
  std::set<std::string> seen;
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

std::vector<Place> places_naming(const Path& folder, const FileSizes& files, const AssetName& asset) {
  std::vector<Place> places;
  for (const auto& [path, size] : files) {
    if (!is_code(path) && (!scene_at(path) || asset.kind == AssetKind::sound)) continue;
    const Bytes bytes = read_file(folder / path, limits::unpacked_bytes);
    if (scene_at(path)) {
      const JsonDocument scene = parse_json(as_text(bytes), path, Code::malformed_scene);
      add_places(scene, scene.root(), asset.kind == AssetKind::model ? "modelo" : "textura", asset.id, places);
      continue;
    }
    if (is_utf16(as_text(bytes))) throw Refusal(Code::not_utf8, {path}, "is saved as UTF-16", "save it as UTF-8");
    for (int number = 0; const std::string& code : lines_of_code(as_text(bytes), Strings::keep)) {
      ++number;
      if (std::ranges::contains(quoted_ids(code), asset.id)) places.push_back({path, number});
    }
  }
  return places;
}

}  // namespace gg::game
