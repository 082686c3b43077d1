#include "greengames/sources/internal/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "greengames/sources/internal/listing.hpp"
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
    if (!a.has_filename() || name_key(a.filename().string()) != name_key(b.filename().string())) return count;
  }
}

}  // namespace

SearchArea::SearchArea(const Path& model_file, const FileSource& files, Listings* listings)
    : files_(files),
      folder_(files.resolve(model_file.parent_path())),
      listings_(listings != nullptr ? *listings : own_listings_) {}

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

std::optional<Path> SearchArea::folder_meant(const Path& written) {
  Path folder = folder_;
  for (const Path& step : written.parent_path()) {
    if (step == "..") {
      folder = folder.parent_path();
      continue;
    }
    const auto [first, end] = listings_.of(folder, 0, files_).folders.equal_range(name_key(step.string()));
    if (first == end) return std::nullopt;
    folder = first->second;
  }
  return folder;
}

std::vector<Path> SearchArea::by_name(std::string_view written, bool image) {
  const Path wanted = with_forward_slashes(written);
  const std::string key = name_key(wanted.stem().string());
  std::vector<Path> found;
  const auto look_in = [&](const Path& folder, int levels) {
    for (auto [entry, end] = listings_.of(folder, levels, files_).files.equal_range(key); entry != end; ++entry) {
      const Path& path = entry->second;
      const bool fits = lower_extension(path) == lower_extension(wanted) || (image && is_image_file(path));
      if (fits && holds(path)) found.push_back(path);
    }
  };
  look_in(folder_, 2);
  for (const Path& sibling : listings_.of(folder_.parent_path(), 0, files_).texture_folders) look_in(sibling, 1);
  if (is_near(wanted) && wanted.has_parent_path()) {
    if (const std::optional<Path> folder = folder_meant(wanted)) look_in(*folder, 0);
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());

  const Path expected = is_near(wanted) ? (folder_ / wanted).lexically_normal() : wanted;
  std::ranges::stable_sort(found, {}, [&](const Path& path) {
    const std::string from_model = relative(path);
    return std::tuple(-shared_folders(path, expected),
                      fold_case(path.stem().string()) != fold_case(wanted.stem().string()),
                      lower_extension(path) != lower_extension(wanted), path.filename() != wanted.filename(),
                      from_model.starts_with("../"), std::ranges::count(from_model, '/'));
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
