#include "greengames/sources/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::sources {
namespace {

namespace fs = std::filesystem;

/// A model may lie in a folder that holds a whole home or disk.
constexpr std::size_t most_entries_seen = 200'000;

Path with_forward_slashes(std::string_view written) {
  std::string text(written.substr(0, written.find('\0')));
  std::ranges::replace(text, '\\', '/');
  return Path(text).lexically_normal();
}

/// Relative, not on a Windows drive or a URL, and at most one folder up.
bool is_near(const Path& path) {
  const std::string& text = path.native();
  return !text.empty() && path.is_relative() && !path.begin()->native().ends_with(':') && !text.starts_with("../../");
}

/// How many folders the two paths have in common just above their files.
int shared_folders(Path a, Path b) {
  for (int count = 0;; ++count) {
    a = a.parent_path();
    b = b.parent_path();
    if (!a.has_filename() || fold_case(a.filename().native()) != fold_case(b.filename().native())) return count;
  }
}

std::vector<fs::directory_entry> sorted_entries(const Path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error)) {
    entries.push_back(*it);
  }
  std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) -> const auto& { return entry.path().native(); });
  return entries;
}

}  // namespace

bool is_image_file(const Path& path) {
  constexpr std::array<std::string_view, 6> extensions{".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"};
  return std::ranges::contains(extensions, lower_extension(path));
}

SearchArea::SearchArea(const Path& model_file)
    : folder_(fs::weakly_canonical(fs::absolute(model_file).parent_path())) {}

bool SearchArea::holds(const Path& file) const {
  std::error_code error;
  const Path real = fs::canonical(file, error);
  const Path top = folder_.parent_path();
  return !error && std::ranges::mismatch(top, real).in1 == top.end() && fs::is_regular_file(real, error);
}

std::optional<Path> SearchArea::as_written(std::string_view written) const {
  const Path path = with_forward_slashes(written);
  const Path file = (folder_ / path).lexically_normal();
  return is_near(path) && holds(file) ? std::optional(file) : std::nullopt;
}

void SearchArea::list(const Path& folder, int levels) {
  if (seen_ > most_entries_seen) return;
  const auto entries = sorted_entries(folder);
  seen_ += entries.size();
  for (const fs::directory_entry& entry : entries) {
    std::error_code error;
    if (!entry.is_directory(error)) {
      entries_->push_back({fold_case(entry.path().stem().native()), entry.path()});
    } else if (levels > 0 && !entry.path().filename().native().starts_with('.')) {
      list(entry.path(), levels - 1);
    }
  }
}

std::vector<Path> SearchArea::by_name(std::string_view written, bool image) {
  if (!entries_) {
    entries_.emplace();
    for (const fs::directory_entry& sibling : sorted_entries(folder_.parent_path())) {
      if (ascii_lower(sibling.path().filename().native()) == "textures" && sibling.path() != folder_)
        list(sibling.path(), 0);
    }
    list(folder_, 2);
    std::ranges::stable_sort(*entries_, {}, &Entry::stem);
  }

  const Path wanted = with_forward_slashes(written);
  std::vector<Path> found;
  for (const Entry& entry : std::ranges::equal_range(*entries_, fold_case(wanted.stem().native()), {}, &Entry::stem)) {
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
