#include "greengames/core/memory_files.hpp"

namespace gg {

void MemoryFiles::add(const Path& path, ByteView content) {
  Path step = resolve(path);
  files_[step] = content;
  for (FileKind kind = FileKind::file; step.has_filename(); step = step.parent_path(), kind = FileKind::folder) {
    folders_[step.parent_path()][step.filename().string()] = kind;
  }
}

Path MemoryFiles::resolve(const Path& path) const {
  const Path normal = ("/" / path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

FileStatus MemoryFiles::status(const Path& path) const {
  const Path resolved = resolve(path);
  const std::array identity{hash_bytes(bytes_of(resolved.generic_string())), std::uint64_t{0}};
  if (const auto file = files_.find(resolved); file != files_.end()) {
    return {.kind = FileKind::file, .size = file->second.size(), .identity = identity};
  }
  return {.kind = folders_.contains(resolved) ? FileKind::folder : FileKind::missing, .identity = identity};
}

std::vector<FolderEntry> MemoryFiles::entries(const Path& folder) const {
  const auto found = folders_.find(resolve(folder));
  if (found == folders_.end()) refuse_reading(folder, "no such folder was supplied");
  std::vector<FolderEntry> listed;
  for (const auto& [name, kind] : found->second) listed.push_back({name, kind});
  return listed;
}

Bytes MemoryFiles::content(const Path& path, std::uint64_t /*size*/) const {
  const auto found = files_.find(resolve(path));
  if (found == files_.end()) refuse_reading(path, "no such file was supplied");
  return {found->second.begin(), found->second.end()};
}

}  // namespace gg
