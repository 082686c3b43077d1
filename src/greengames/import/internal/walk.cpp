#include "greengames/import/internal/walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "greengames/archive/archive_files.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/import/asset.hpp"
#include "greengames/sources/limits.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

struct Walk {
  const Path& avoid;
  const FileSource& from;
  std::vector<Path> files;
  std::uint64_t seen = 0;

  void enter(const Path& folder) {
    for (const FolderEntry& entry : from.list(folder)) {
      if (++seen > limits::searched_entries) return;
      if (entry.is_link || entry.name.starts_with('.') || entry.name == "__MACOSX") continue;
      const Path path = folder / entry.name;
      const std::string extension = lower_extension(path);
      if (entry.kind == FileKind::file && (extension == ".mtl" || (kind_of(path) && extension != ".fo3d")))
        files.push_back(path);
      if (entry.kind != FileKind::folder || from.is_same(path, avoid)) continue;
      try {
        enter(path);
      } catch (const Refusal&) {
        continue;  // Such as a disk's lost+found.
      }
    }
  }
};

/// A folder's name without the words that only tell which format it holds.
std::string without_format_words(const std::string& name) {
  constexpr auto format_words = std::to_array<std::string_view>(
      {"glb",    "gltf",    "vrm",    "fbx",      "dae",   "collada", "obj",    "stl",    "ply",     "3ds",
       "wav",    "flac",    "ogg",    "mp3",      "png",   "jpg",     "tga",    "format", "formats", "files",
       "export", "exports", "binary", "embedded", "ascii", "unity",   "unreal", "godot"});
  std::string kept;
  const std::string words = plain_name(name);
  for (const auto word : std::views::split(words, '-')) {
    if (!std::ranges::contains(format_words, std::string_view(word))) kept.append_range(word);
  }
  return kept;
}

}  // namespace

std::vector<Path> walk(const Path& folder, const Path& avoid, const FileSource& from) {
  Walk found{avoid, from};
  found.enter(folder);
  if (found.seen > limits::searched_entries) {
    throw Refusal(Code::bad_import_folder, {folder.string()},
                  fmt::format("holds more than {} files and folders", with_commas(limits::searched_entries)),
                  "name only the files or folders that you need");
  }
  return std::move(found.files);
}

void refuse_empty_folder(const Path& folder, const char* wanted, const FileSource& from) {
  const bool has_archives = std::ranges::any_of(from.entries(folder), archive::is_archive_name, &FolderEntry::name);
  throw Refusal(Code::bad_import_folder, {folder.string()},
                fmt::format("holds no {} in a format that can be read", wanted),
                has_archives ? "name the .zip files in it themselves; one within another must be unpacked first"
                             : "name a folder or file that does");
}

std::string asset_name(const Path& file) {
  const Path stem = file.stem();
  return (kind_of(stem) == kind_of(file) ? stem.stem() : stem).string();
}

std::ptrdiff_t rank_of(const Path& file) {
  if (sources::is_model_file(file)) return static_cast<std::ptrdiff_t>(sources::format_rank(file));
  constexpr auto best_first = std::to_array<std::string_view>(
      {".png", ".tga", ".tif", ".tiff", ".bmp", ".webp", ".jpg", ".wav", ".flac", ".ogg", ".mp3"});
  return std::ranges::find(best_first, lower_extension(file)) - best_first.begin();
}

std::string plain_name(std::string_view name) {
  std::string folded = fold_case(name);
  std::ranges::replace_if(
      folded, [](unsigned char c) { return c < '0' || (c > '9' && c < 'a') || (c > 'z' && c < 0x80); }, '-');
  const auto repeats = std::ranges::unique(folded, [](char a, char b) { return a == '-' && b == '-'; });
  folded.erase(repeats.begin(), repeats.end());
  if (folded.ends_with('-')) folded.pop_back();
  return folded.substr(folded.starts_with('-') ? 1 : 0);
}

std::string twin_key(const Path& file) {
  std::string key;
  for (const Path& folder : file.parent_path()) {
    if (const std::string name = without_format_words(folder.string()); !name.empty()) key += name + '/';
  }
  return key + plain_name(asset_name(file));
}

}  // namespace gg::import
