#include "greengames/game/named_clips.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr std::string_view script_quotes = "'\"`";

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

/// A line of a script without its comments. Quotes are followed within the line only, so one in a regular expression
/// misleads no further; and a comment must follow a space or a statement, which one within such an expression does not.
std::string without_comments(std::string_view line, bool& in_block) {
  std::string code;
  char open_quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view pair = line.substr(i, 2);
    const bool may_comment = open_quote == 0 && (i == 0 || std::string_view(" \t;,(){}").contains(line[i - 1]));
    if (!in_block && may_comment && pair == "//") break;
    if (in_block ? pair == "*/" : may_comment && pair == "/*") {
      in_block = !in_block;
      ++i;
    } else if (!in_block) {
      if (line[i] == open_quote || (open_quote == 0 && script_quotes.contains(line[i])))
        open_quote = open_quote == 0 ? line[i] : '\0';
      code += line[i];
      if (line[i] == '\\') ++i;
    }
  }
  return code;
}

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
    if (path != scene_path && !is_script_path(path)) continue;
    attempt(ignored, [&] {
      const Bytes bytes = read_file(folder / path, limits::unpacked_bytes);
      path == scene_path ? add_scene_clips(as_text(bytes), model_id, names)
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
    if (!is_script_path(path) && (path != scene_path || asset.kind == AssetKind::sound)) continue;
    const Bytes bytes = read_file(folder / path, limits::unpacked_bytes);
    if (path == scene_path) {
      const JsonDocument scene = parse_json(as_text(bytes), scene_path, Code::malformed_scene);
      add_places(scene, scene.root(), asset.kind == AssetKind::model ? "modelo" : "textura", asset.id, places);
      continue;
    }
    if (is_utf16(as_text(bytes))) throw Refusal(Code::not_utf8, {path}, "is saved as UTF-16", "save it as UTF-8");
    int number = 0;
    bool in_block = false;
    for (const auto line : std::views::split(as_text(bytes), '\n')) {
      const std::string code = without_comments(std::string_view(line), in_block);
      ++number;
      if (std::ranges::contains(quoted_ids(code), asset.id)) places.push_back({path, number});
    }
  }
  return places;
}

}  // namespace gg::game
