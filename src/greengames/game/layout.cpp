#include "greengames/game/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr std::size_t longest_path = 240;

struct KindInfo {
  const char* name;
  const char* folder;
  std::array<std::string_view, 4> extensions;
};

constexpr std::array<KindInfo, asset_kinds.size()> kinds{{
    {"model", "modelos", {"glb"}},
    {"texture", "texturas", {"png", "jpg", "jpeg", "webp"}},
    {"sound", "sonidos", {"wav", "mp3"}},
}};

const KindInfo& info_of(AssetKind kind) { return kinds[static_cast<std::size_t>(kind)]; }

/// Whether a path means the same on every system: no hidden, empty or parent step, and no unusual separator.
bool is_plain(std::string_view path) {
  const auto is_odd = [](unsigned char c) { return c < ' ' || c == '\\' || c == ':'; };
  return !path.starts_with('.') && !path.starts_with('/') && !path.contains("/.") && !path.contains("//") &&
         path.size() <= longest_path && std::ranges::none_of(path, is_odd) && is_valid_utf8(path);
}

struct Parts {
  std::string_view folder;
  std::string_view stem;
  std::string extension;  ///< In lower case, without its dot.
};

/// All empty unless the path is plain and has a folder and an extension.
Parts split(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  const std::size_t dot = path.rfind('.');
  if (slash == std::string_view::npos || dot == std::string_view::npos || dot < slash || !is_plain(path)) return {};
  return {path.substr(0, slash), path.substr(slash + 1, dot - slash - 1), ascii_lower(path.substr(dot + 1))};
}

}  // namespace

const char* name_of(AssetKind kind) { return info_of(kind).name; }

const char* folder_of(AssetKind kind) { return info_of(kind).folder; }

std::string resource_name(AssetKind kind, std::string_view id) { return fmt::format("{}/{}", folder_of(kind), id); }

std::string collision_path(std::string_view model_id) { return resource_name(AssetKind::model, model_id) + ".json"; }

std::optional<AssetName> asset_at(std::string_view path) {
  const Parts parts = split(path);
  if (parts.extension.empty()) return std::nullopt;
  for (const AssetKind kind : asset_kinds) {
    if (parts.folder == folder_of(kind) && std::ranges::contains(info_of(kind).extensions, parts.extension)) {
      return AssetName{kind, std::string(parts.stem)};
    }
  }
  return std::nullopt;
}

std::optional<std::string> collision_at(std::string_view path) {
  const Parts parts = split(path);
  if (parts.folder != folder_of(AssetKind::model) || parts.extension != "json") return std::nullopt;
  return std::string(parts.stem);
}

std::string wardrobe_path(std::string_view model_id) { return fmt::format("vestuarios/{}.json", model_id); }

std::optional<std::string> wardrobe_at(std::string_view path) {
  const std::string_view id = split(path).stem;
  return is_valid_id(id) && path == wardrobe_path(id) ? std::optional<std::string>(id) : std::nullopt;
}

bool is_script_path(std::string_view path) { return path.starts_with("scripts/") && split(path).extension == "js"; }

bool is_script_data_path(std::string_view path) {
  return path.starts_with("scripts/") && split(path).extension == "json";
}

std::string path_of_scene(std::string_view id) { return fmt::format("escenas/{}.json", id); }

std::optional<std::string> scene_at(std::string_view path) {
  const std::string_view id = split(path).stem;
  return is_valid_id(id) && path == path_of_scene(id) ? std::optional<std::string>(id) : std::nullopt;
}

bool is_game_path(std::string_view path) {
  return path == manifest_path || path == credits_path || is_script_path(path) || asset_at(path) ||
         collision_at(path) || scene_at(path) || is_script_data_path(path) || wardrobe_at(path);
}

bool is_hidden_name(std::string_view name) {
  const std::string lower = ascii_lower(name);
  return name.starts_with('.') || lower == "thumbs.db" || lower == "desktop.ini";
}

FileSizes sizes_of(const Files& files) {
  FileSizes sizes;
  for (const auto& [path, bytes] : files) sizes.emplace_hint(sizes.end(), path, bytes.size());
  return sizes;
}

std::uint64_t total_of(const FileSizes& files) {
  std::uint64_t total = 0;
  for (const auto& [path, size] : files) total += size;
  return total;
}

std::string heaviest(const FileSizes& files) {
  constexpr std::size_t shown = 5;
  std::vector<std::pair<std::string, std::uint64_t>> order(files.begin(), files.end());
  std::ranges::stable_sort(order, std::greater{}, [](const auto& file) { return file.second; });
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(shown, order.size()); ++i) {
    names.push_back(fmt::format("{} ({})", order[i].first, counted(order[i].second, "byte")));
  }
  return "the heaviest files are " + listed(names);
}

}  // namespace gg::game
