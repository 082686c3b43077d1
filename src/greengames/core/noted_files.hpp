#pragma once

#include <mutex>

#include "greengames/core/files.hpp"

namespace gg {

/// Another source of files, with a note of each file that has been read through it.
class NotedFiles final : public FileSource {
 public:
  /// `inner` must outlive it.
  explicit NotedFiles(const FileSource& inner) : inner_(inner) {}

  /// Counts a file as read, if it exists.
  void note(const Path& path) const;
  /// Whether `path` leads to a file that was read, by whatever links or spellings.
  [[nodiscard]] bool has_read(const Path& path) const;
  /// One path for each of those files, sorted.
  [[nodiscard]] std::vector<Path> paths() const;

  [[nodiscard]] FileStatus status(const Path& path) const override { return inner_.status(path); }
  [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override { return inner_.entries(folder); }
  [[nodiscard]] Path resolve(const Path& path) const override { return inner_.resolve(path); }

 private:
  [[nodiscard]] Bytes content(const Path& path, std::uint64_t size) const override;

  const FileSource& inner_;
  mutable std::mutex mutex_;
  mutable std::map<decltype(FileStatus::identity), Path> read_;
};

}  // namespace gg
