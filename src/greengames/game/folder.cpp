#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/platform/files.hpp"

namespace gg::game {
namespace {

/// `path` ends with a slash.
bool is_game_folder(const std::string& path) {
  const auto holds_assets = [&](AssetKind kind) { return path == resource_name(kind, ""); };
  return path == "escenas/" || wardrobe_at(path + "a.json") || is_script_path(path + "a.js") ||
         std::ranges::any_of(asset_kinds, holds_assets);
}

void list_into(Listing& listing, const Path& folder, const std::string& prefix, std::vector<std::string>& links,
               const FileSource& from) {
  for (const auto& [name, kind, is_link] : from.entries(folder)) {
    if (is_staging_name(name)) continue;
    const std::string path = prefix + name;
    if (is_link) {
      (name.starts_with('.') ? listing.skipped : links).push_back(path);  // Editors keep their locks as hidden links.
    } else if (kind == FileKind::file && is_game_path(path)) {
      listing.files.emplace(path, from.status(folder / name).size);
    } else if (kind == FileKind::folder && is_game_folder(path + '/')) {
      list_into(listing, folder / name, path + '/', links, from);
    } else {
      listing.skipped.push_back(kind == FileKind::folder ? path + '/' : path);
    }
  }
}

bool is_vacant(const Path& folder) {
  const FileStatus status = system_files().status(folder);
  if (status.kind != FileKind::folder) return status.kind == FileKind::missing && !status.is_link;
  return std::ranges::all_of(system_files().entries(folder), is_hidden_name, &FolderEntry::name);
}

}  // namespace

Listing list_folder(const Path& folder, Diagnostics& problems, const FileSource& from) {
  Listing listing;
  std::vector<std::string> links;
  list_into(listing, folder, "", links, from);
  std::ranges::sort(listing.skipped);
  std::ranges::sort(links);
  for (const std::string& link : links) {
    problems.error(Code::link_in_game, {link},
                   "is a symbolic link, which could bring a file from outside into the package",
                   "replace it with a copy of what it points to, or remove it");
  }
  return listing;
}

Files read_files(const Path& folder, const FileSizes& files, const FileSource& from) {
  if (files.size() > max_files) {
    throw Refusal(Code::too_many_assets, {folder.string()},
                  fmt::format("{} files; the limit is {}", with_commas(files.size()), with_commas(max_files)),
                  "move out what the game does not use");
  }
  if (const std::uint64_t total = total_of(files); total > max_folder_bytes) {
    throw Refusal(Code::unpacked_too_heavy, {folder.string()},
                  fmt::format("the game's files add up to {} bytes; the limit of a package is {}; {}",
                              with_commas(total), with_commas(limits::unpacked_bytes), heaviest(files)),
                  "move the heaviest out, and import them", {Remedy::import});
  }
  Files result;
  std::optional<Diagnostic> pointer;
  std::vector<std::string> further_pointers;
  for (const auto& [path, size] : files) {
    try {
      result.emplace(path, from.read(folder / path, max_folder_bytes));
    } catch (const Refusal& refusal) {
      if (refusal.diagnostic.code != Code::lfs_pointer) throw;
      pointer ? further_pointers.push_back(path) : void(pointer = refusal.diagnostic);
    }
  }
  if (!pointer) return result;
  if (!further_pointers.empty()) pointer->message += "; the same holds for " + listed(further_pointers, 5);
  throw Refusal(*pointer);
}

void write_folder(const Path& folder, const Files& files) {
  if (folder.empty() || !is_vacant(folder)) {
    throw Refusal(Code::folder_not_empty, {folder.string()}, "is not an empty folder",
                  "name a new folder, or one with only hidden files");
  }
  write_new_folder(folder, files);
}

}  // namespace gg::game
