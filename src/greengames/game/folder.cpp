#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/platform/files.hpp"

namespace gg::game {
namespace {

namespace fs = std::filesystem;

/// Well past the package's limit, so that a game which is merely too heavy still has each of its files checked.
constexpr std::size_t max_folder_bytes = 100 * limits::mebibyte;

/// `path` ends with a slash.
bool is_game_folder(const std::string& path) {
  const auto holds_assets = [&](AssetKind kind) { return path == resource_name(kind, ""); };
  return path == "escenas/" || is_script_path(path + "a.js") || std::ranges::any_of(asset_kinds, holds_assets);
}

void list_into(Listing& listing, const Path& folder, const std::string& prefix, std::vector<std::string>& links) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (is_staging_name(entry.path())) continue;
    const std::string name = entry.path().filename().string();
    const std::string path = prefix + name;
    if (entry.is_symlink()) {
      (name.starts_with('.') ? listing.skipped : links).push_back(path);  // Editors keep their locks as hidden links.
    } else if (!entry.is_directory()) {
      if (entry.is_regular_file() && is_game_path(path)) {
        listing.files.emplace(path, entry.file_size());
      } else {
        listing.skipped.push_back(path);
      }
    } else if (is_game_folder(path + '/')) {
      list_into(listing, entry.path(), path + '/', links);
    } else {
      listing.skipped.push_back(path + '/');
    }
  }
}

}  // namespace

Listing list_folder(const Path& folder, Diagnostics& problems) {
  Listing listing;
  std::vector<std::string> links;
  try {
    list_into(listing, folder, "", links);
  } catch (const fs::filesystem_error& error) {
    throw Refusal(Code::unreadable, {error.path1().empty() ? folder.string() : error.path1().string()},
                  "cannot be read: " + error.code().message(), "check the path and its permissions");
  }
  std::ranges::sort(listing.skipped);
  std::ranges::sort(links);
  for (const std::string& link : links) {
    problems.error(Code::link_in_game, {link},
                   "is a symbolic link, which could bring a file from outside into the package",
                   "replace it with a copy of what it points to, or remove it");
  }
  return listing;
}

Files read_files(const Path& folder, const FileSizes& files) {
  if (files.size() > max_files) {
    throw Refusal(Code::too_many_assets, {folder.string()},
                  fmt::format("{} files; the limit is {}", with_commas(files.size()), with_commas(max_files)),
                  "move out what the game does not use");
  }
  if (const std::size_t total = total_of(files); total > max_folder_bytes) {
    throw Refusal(Code::unpacked_too_heavy, {folder.string()},
                  fmt::format("the game's files add up to {} bytes; the limit of a package is {}; {}",
                              with_commas(total), with_commas(limits::unpacked_bytes), heaviest(files)),
                  "move the heaviest out, and bring them back with `greengames importar`");
  }
  Files result;
  for (const auto& [path, size] : files) result.emplace(path, read_file(folder / path, max_folder_bytes));
  return result;
}

bool is_vacant(const Path& folder) {
  if (!fs::exists(fs::symlink_status(folder))) return true;
  return fs::is_directory(folder) && std::ranges::all_of(fs::directory_iterator(folder), is_staging_name);
}

void write_folder(const Path& folder, const Files& files) {
  if (folder.empty() || !is_vacant(folder)) {
    throw Refusal(Code::folder_not_empty, {folder.string()}, "is not an empty folder", "name a new or empty folder");
  }
  write_new_folder(folder, files);
}

}  // namespace gg::game
