#pragma once

#include "greengames/core/files.hpp"

namespace gg {

/// Files that the host holds in memory. Folders follow from their paths, which all start at one root.
class MemoryFiles final : public FileSource {
 public:
  /// `content` is not copied, and must outlive the reading.
  void add(const Path& path, ByteView content);

  [[nodiscard]] FileStatus status(const Path& path) const override;
  [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override;
  [[nodiscard]] Path resolve(const Path& path) const override;

 private:
  [[nodiscard]] Bytes content(const Path& path, std::uint64_t size) const override;

  std::map<Path, ByteView> files_;
  std::map<Path, std::map<std::string, FileKind>> folders_{{"/", {}}};
};

}  // namespace gg
