#include "greengames/sources/internal/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "greengames/core/text.hpp"
#include "greengames/sources/limits.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::sources {
namespace {

Path with_forward_slashes(std::string_view written) {
  std::string text(written.substr(0, written.find('\0')));
  std::ranges::replace(text, '\\', '/');
  return Path(text).lexically_normal();
}

/// Relative, not on a Windows drive or a URL, and at most one folder up.
bool is_near(const Path& path) {
  const std::string text = path.generic_string();
  return !text.empty() && path.is_relative() && !path.begin()->string().ends_with(':') && !text.starts_with("../../");
}

/// How many folders the two paths have in common just above their files.
int shared_folders(Path a, Path b) {
  for (int count = 0;; ++count) {
    a = a.parent_path();
    b = b.parent_path();
    if (!a.has_filename() || fold_case(a.filename().string()) != fold_case(b.filename().string())) return count;
  }
}

/// A folder that cannot be read holds nothing of use.
std::vector<FolderEntry> readable_entries(const FileSource& files, const Path& folder) {
  try {
    return files.list(folder);
  } catch (const Refusal&) {
    return {};
  }
}

}  // namespace

SearchArea::SearchArea(const Path& model_file, const FileSource& files)
    : files_(files), folder_(files.resolve(model_file.parent_path())) {}

bool SearchArea::holds(const Path& file) const {
  const Path real = files_.resolve(file), top = folder_.parent_path();
  const FileStatus found = files_.status(real);
  return std::ranges::mismatch(top, real).in1 == top.end() && found.kind == FileKind::file && !found.is_link;
}

std::optional<Path> SearchArea::as_written(std::string_view written) const {
  const Path path = with_forward_slashes(written);
  const Path file = (folder_ / path).lexically_normal();
  return is_near(path) && holds(file) ? std::optional(file) : std::nullopt;
}

void SearchArea::list(const Path& folder, int levels) {
  if (seen_ > limits::searched_entries) return;
  const std::vector<FolderEntry> entries = readable_entries(files_, folder);
  seen_ += entries.size();
  for (const FolderEntry& entry : entries) {
    const Path path = folder / entry.name;
    if (entry.kind != FileKind::folder) {
      entries_->push_back({fold_case(path.stem().string()), path});
    } else if (levels > 0 && !entry.name.starts_with('.')) {
      list(path, levels - 1);
    }
  }
}

std::vector<Path> SearchArea::by_name(std::string_view written, bool image) {
  if (!entries_) {
    entries_.emplace();
    for (const FolderEntry& sibling : readable_entries(files_, folder_.parent_path())) {
      const Path path = folder_.parent_path() / sibling.name;
      if (ascii_lower(sibling.name) == "textures" && path != folder_) list(path, 0);
    }
    list(folder_, 2);
    std::ranges::stable_sort(*entries_, {}, &Entry::stem);
  }

  const Path wanted = with_forward_slashes(written);
  std::vector<Path> found;
  for (const Entry& entry : std::ranges::equal_range(*entries_, fold_case(wanted.stem().string()), {}, &Entry::stem)) {
    const bool fits = lower_extension(entry.path) == lower_extension(wanted) || (image && is_image_file(entry.path));
    if (fits && holds(entry.path)) found.push_back(entry.path);
  }
  const Path expected = is_near(wanted) ? (folder_ / wanted).lexically_normal() : wanted;
  std::ranges::stable_sort(found, {}, [&](const Path& path) {
    const std::string from_model = relative(path);
    return std::tuple(-shared_folders(path, expected), lower_extension(path) != lower_extension(wanted),
                      path.filename() != wanted.filename(), from_model.starts_with("../"),
                      std::ranges::count(from_model, '/'));
  });
  return found;
}

std::optional<Path> SearchArea::find(std::string_view written, bool image) {
  if (auto file = as_written(written)) return file;
  const std::vector<Path> found = by_name(written, image);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::string SearchArea::relative(const Path& found) const { return found.lexically_relative(folder_).string(); }

std::string SearchArea::places(std::string_view written) const {
  const Path path = with_forward_slashes(written);
  return fmt::format("looked {}by name in {} (two levels deep) and {}",
                     is_near(path) ? fmt::format("at {}, then ", (folder_ / path).lexically_normal().string()) : "",
                     folder_.string(), (folder_.parent_path() / "textures").string());
}

}  // namespace gg::sources
