#include "greengames/game/named_clips.hpp"

#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

/// Looks for an id between two like quotes rather than lexing, so that an apostrophe in a comment hides nothing.
void add_quoted_ids(std::string_view script, std::vector<std::string>& names) {
  constexpr std::string_view quotes = "'\"`";
  for (std::size_t open = script.find_first_of(quotes); open != std::string_view::npos;) {
    const std::size_t close = script.find_first_of(quotes, open + 1);
    if (close == std::string_view::npos) return;
    const std::string_view inside = script.substr(open + 1, close - open - 1);
    if (script[open] == script[close] && is_valid_id(inside)) names.emplace_back(inside);
    open = close;
  }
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
    if (path != scene_path && !is_script_path(path)) continue;
    attempt(ignored, [&] {
      const Bytes bytes = read_file(folder / path, limits::unpacked_bytes);
      path == scene_path ? add_scene_clips(as_text(bytes), model_id, names) : add_quoted_ids(as_text(bytes), names);
    });
  }
  std::set<std::string> seen;
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

}  // namespace gg::game
