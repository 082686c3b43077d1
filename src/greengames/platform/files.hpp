#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"

/// Changing the system's files. Each call that fails throws GB802.
namespace gg {

/// New content for a file, written in full under a hidden name in the same folder; `commit` renames it into place.
/// Staging every file of a change before committing any means that a full disk changes nothing.
class StagedFile {
 public:
  /// Creates missing parent folders. A file that is replaced keeps its permissions.
  StagedFile(Path target, ByteView content);
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  [[nodiscard]] const Path& staged_path() const { return staged_; }
  void commit();

 private:
  Path target_;
  Path staged_;
};

/// Replaces a file atomically: readers see the old content or the new, never a part. What a killed call leaves
/// behind, the next one for that path clears.
void write_file(const Path& path, ByteView content);

/// Writes files, named from `folder`, into a folder that is empty or does not exist yet. A new one appears whole.
/// It clears what a killed call left, as `write_file` does.
void write_new_folder(const Path& folder, const FilesByName& files);

/// Dates a file now, by the file system's clock, which lags a program's. Never throws.
void touch_file(const Path& path);

/// Renames a file, replacing any that has the new name.
void move_file(const Path& from, const Path& to);

/// Removes a file or an empty folder, if it is there.
void remove_file(const Path& path);

/// Whether a file or folder has the hidden name of staged content, which a killed process may have left behind.
[[nodiscard]] bool is_staging_name(const Path& path);

/// Removes those from a folder, but for the work in progress of `write_file` and `write_new_folder`. The caller holds
/// the lock that anyone with a `StagedFile` there would. Never throws.
void remove_leftovers(const Path& folder);

/// A number kept beside a file's content, where the file system has room for one, which version control and most
/// copies leave behind. It suits only what can be worked out again. Neither call throws.
void tag_file(const Path& path, std::uint64_t tag);
[[nodiscard]] std::optional<std::uint64_t> tag_of_file(const Path& path);

/// Now, as a file that changed would have it in its `FileStatus`.
[[nodiscard]] std::int64_t file_time_now();

/// Waits until no other `FolderLock`, of any process, holds the folder. The lock is on the folder itself, so no file
/// is left behind and a killed process holds nothing. A folder that does not exist is not locked.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

/// Creates a folder and those above it, where they are missing.
void make_folders(const Path& folder);

}  // namespace gg
