#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/core/limits.hpp"

namespace gg {

using Path = std::filesystem::path;

/// Contents by relative path, with forward slashes.
using FilesByName = std::map<std::string, Bytes, std::less<>>;

enum class FileKind : std::uint8_t { missing, file, folder, other };

/// Of what a path leads to, through any links. Times are in nanoseconds, and zero where a source has none.
struct FileStatus {
  FileKind kind = FileKind::missing;
  bool is_link = false;  ///< Whether the path's last step is one, even if it leads nowhere.
  std::uint64_t size = 0;
  std::int64_t modified = 0;
  std::int64_t changed = 0;                 ///< Which, unlike `modified`, no program can set back.
  std::array<std::uint64_t, 2> identity{};  ///< Equal exactly for paths that lead to one thing.
};

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::missing;  ///< Of what it leads to.
  bool is_link = false;
};

/// Where a library reads files from: the disk, memory, an archive. Its members are called from several threads.
class FileSource {
 public:
  virtual ~FileSource() = default;

  /// Never throws: what cannot be reached is missing.
  [[nodiscard]] virtual FileStatus status(const Path& path) const = 0;
  /// In any order. Throws GB800 where the folder cannot be read.
  [[nodiscard]] virtual std::vector<FolderEntry> entries(const Path& folder) const = 0;
  /// The absolute, normal path, with links followed as far as it exists.
  [[nodiscard]] virtual Path resolve(const Path& path) const = 0;

  /// A copy, which another program cannot change. Throws GB800 where the file cannot be read, and GB801, before
  /// reading, where it is larger than `max_bytes`.
  [[nodiscard]] Bytes read(const Path& path, std::uint64_t max_bytes = limits::source_bytes) const;
  /// `entries`, by name.
  [[nodiscard]] std::vector<FolderEntry> list(const Path& folder) const;
  [[nodiscard]] bool exists(const Path& path) const { return status(path).kind != FileKind::missing; }
  [[nodiscard]] bool is_file(const Path& path) const { return status(path).kind == FileKind::file; }
  [[nodiscard]] bool is_folder(const Path& path) const { return status(path).kind == FileKind::folder; }
  /// Whether both exist and are one thing, by whatever links or spellings.
  [[nodiscard]] bool is_same(const Path& first, const Path& second) const;

 private:
  /// At most `size` bytes from the start of a file. Throws GB800 where it cannot be read, or is missing.
  [[nodiscard]] virtual Bytes content(const Path& path, std::uint64_t size) const = 0;
};

/// The GB800 that a `FileSource` throws.
[[noreturn]] void refuse_reading(const Path& path, const std::string& cause);

/// The default `FileSource`. `greengames::platform` defines it, so a program that supplies its own links no file call.
[[nodiscard]] const FileSource& system_files();

[[nodiscard]] inline Bytes read_file(const Path& path, std::uint64_t max_bytes = limits::source_bytes) {
  return system_files().read(path, max_bytes);
}

/// ".fbx" for "Hero.FBX".
[[nodiscard]] std::string lower_extension(const Path& path);

}  // namespace gg
