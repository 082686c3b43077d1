#include "greengames/core/files.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"

namespace gg {
namespace {

/// What a clone made without Git LFS, or a repository's .zip, has in the place of a large file.
bool is_lfs_pointer(std::string_view content) {
  constexpr std::size_t most_pointer_bytes = 1024;
  return content.size() < most_pointer_bytes &&
         without_bom(content).starts_with("version https://git-lfs.github.com/spec/");
}

}  // namespace

void refuse_reading(const Path& path, const std::string& cause) {
  throw Refusal(Code::unreadable, {path.string()}, "cannot be read: " + cause, "check the path and its permissions");
}

Bytes FileSource::read(const Path& path, std::uint64_t max_bytes) const {
  const FileStatus found = status(path);
  if (found.kind == FileKind::folder) refuse_reading(path, "it is a folder");
  if (found.kind == FileKind::other) refuse_reading(path, "not a regular file");
  if (found.size > max_bytes) {
    throw Refusal(Code::file_too_large, {path.string()},
                  with_commas(found.size) + " bytes; the limit is " + with_commas(max_bytes),
                  "check that it is the right file, or make it smaller");
  }
  Bytes bytes = content(path, found.size);
  if (is_lfs_pointer(as_text(bytes))) {
    throw Refusal(Code::lfs_pointer, {path.string()}, "is a Git LFS pointer, not the file that it stands for",
                  "run `git lfs pull` in its repository, or download the file itself");
  }
  return bytes;
}

std::vector<FolderEntry> FileSource::list(const Path& folder) const {
  std::vector<FolderEntry> found = entries(folder);
  std::ranges::sort(found, {}, &FolderEntry::name);
  return found;
}

bool FileSource::is_same(const Path& first, const Path& second) const {
  const FileStatus one = status(first), other = status(second);
  return one.kind != FileKind::missing && one.kind == other.kind && one.identity == other.identity;
}

std::string lower_extension(const Path& path) { return ascii_lower(path.extension().string()); }

}  // namespace gg
