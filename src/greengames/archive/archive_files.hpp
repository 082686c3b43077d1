#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"

namespace gg::archive {

[[nodiscard]] inline bool is_archive_name(const Path& path) { return lower_extension(path) == ".zip"; }

/// The first steps of `path`, up to one that is named as a .zip: "a/pack.zip" for "a/pack.zip/hero.fbx". Or empty.
[[nodiscard]] Path archive_above(const Path& path);

class Zip;

/// Another source of files, in which a .zip is also a folder: "pack.zip/models/hero.fbx" is a file. Nothing is unpacked
/// to disk. A folder's listing still shows a .zip as a file, so no search descends into one, and one within another
/// stays a file. Listing or reading throws GB815 for an archive that is damaged or encrypted or has a path that leaves
/// it, and GB816 for one past the limits.
class ArchiveFiles final : public FileSource {
 public:
  /// `inner` must outlive it.
  explicit ArchiveFiles(const FileSource& inner) : inner_(inner) {}

  /// `host`, reading from these files.
  [[nodiscard]] Host serving(Host host) const {
    host.file_source = this;
    return host;
  }

  [[nodiscard]] FileStatus status(const Path& path) const override;
  [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override;
  [[nodiscard]] Path resolve(const Path& path) const override;

 private:
  struct Location;
  struct Opened {
    std::shared_ptr<const Zip> zip;
    std::exception_ptr refusal;
  };

  [[nodiscard]] Bytes content(const Path& path, std::uint64_t size) const override;
  [[nodiscard]] std::optional<Location> locate(const Path& path) const;
  [[nodiscard]] std::shared_ptr<const Zip> open(const Location& location) const;

  const FileSource& inner_;
  mutable std::mutex mutex_;
  mutable std::map<decltype(FileStatus::identity), Opened> opened_;
  mutable std::uint64_t opened_bytes_ = 0;
};

}  // namespace gg::archive
