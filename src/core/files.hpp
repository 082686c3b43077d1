#pragma once

#include <filesystem>
#include <string>

#include "greengames/core/bytes.hpp"
#include "greengames/core/limits.hpp"

namespace gg {

using Path = std::filesystem::path;

/// Reads a regular file. Throws GB800 where it cannot be read and GB801 where it is larger than `max_bytes`.
[[nodiscard]] Bytes read_file(const Path& path, std::size_t max_bytes = limits::source_bytes);

/// A regular file's bytes, mapped rather than copied, which is faster for large files. Throws as `read_file` does.
class MappedFile {
 public:
  explicit MappedFile(const Path& path, std::size_t max_bytes = limits::source_bytes);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] ByteView bytes() const { return bytes_; }

 private:
  ByteView bytes_;
};

/// New content for a file, written in full under a hidden name in the same folder; `commit` renames it into place.
/// Staging every file of a change before committing any means that a full disk changes nothing. Throws GB802.
class StagedFile {
 public:
  /// Creates missing parent folders. A file that is replaced keeps its permissions.
  StagedFile(Path target, ByteView content);
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  void commit();

  /// Whether `path` has the name of a staged file, which a killed process may have left behind.
  [[nodiscard]] static bool is_staging_name(const Path& path);

 private:
  Path target_;
  Path staged_;
};

/// Replaces a file atomically: readers see the old content or the new, never a part. Throws GB802.
void write_file(const Path& path, ByteView content);

/// ".fbx" for "Hero.FBX".
[[nodiscard]] std::string lower_extension(const Path& path);

/// The program called `name` in the running program's folder.
[[nodiscard]] Path sibling_program(std::string_view name);

}  // namespace gg
