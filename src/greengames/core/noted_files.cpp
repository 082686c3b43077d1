#include "greengames/core/noted_files.hpp"

#include <algorithm>
#include <ranges>

namespace gg {

void NotedFiles::note(const Path& path) const {
  const FileStatus found = status(path);
  if (found.kind != FileKind::file) return;
  const std::scoped_lock lock(mutex_);
  // The least of a file's spellings, whichever thread came first.
  Path& noted = read_.try_emplace(found.identity, path).first->second;
  if (path < noted) noted = path;
}

bool NotedFiles::has_read(const Path& path) const {
  const FileStatus found = status(path);
  const std::scoped_lock lock(mutex_);
  return found.kind == FileKind::file && read_.contains(found.identity);
}

std::vector<Path> NotedFiles::paths() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Path> all(std::from_range, read_ | std::views::values);
  std::ranges::sort(all);
  return all;
}

Bytes NotedFiles::content(const Path& path, std::uint64_t size) const {
  note(path);
  return inner_.read(path, std::max(size, limits::source_bytes));
}

}  // namespace gg
