#pragma once

#include "greengames/archive/archive_files.hpp"
#include "greengames/core/host.hpp"
#include "greengames/core/noted_files.hpp"
#include "greengames/import/options.hpp"
#include "greengames/sources/listings.hpp"

namespace gg::import {

/// The files that converting one source may read, with a note of those that it does. A source in a .zip sees only that
/// archive and the files that the user named, whatever paths it holds.
class SourceFiles {
 public:
  SourceFiles(const Path& source, const Options& options, const Host& host);

  [[nodiscard]] const Host& host() const { return host_; }

  /// What was read that is not among `known`: a description's parts, or a texture that did not decode.
  [[nodiscard]] std::vector<Path> read_besides(std::span<const Path> known) const;

 private:
  class Confined final : public FileSource {
   public:
    Confined(const FileSource& inner, const Path& source, const Options& options);

    [[nodiscard]] FileStatus status(const Path& path) const override;
    [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override;
    [[nodiscard]] Path resolve(const Path& path) const override { return inner_.resolve(path); }

   private:
    [[nodiscard]] Bytes content(const Path& path, std::uint64_t size) const override;
    [[nodiscard]] bool allows(const Path& path) const;

    const FileSource& inner_;
    const Options& options_;
    Path archive_;  ///< Resolved; empty where the source is in none.
  };

  archive::ArchiveFiles archives_;
  Confined confined_;
  NotedFiles noted_;
  Host host_;
};

/// The listings of folders that a batch shares. Sources in archives see nothing outside them, and so have their own.
class BatchListings {
 public:
  [[nodiscard]] sources::Listings* of(const Path& source) {
    return archive::archive_above(source).empty() ? &on_disk_ : &in_archives_;
  }

 private:
  sources::Listings on_disk_, in_archives_;
};

/// Zero where the file cannot be read.
[[nodiscard]] std::uint64_t hash_of_file(const Path& file, const FileSource& from);

/// Whether `path` is `folder` or lies below it. Both are resolved.
[[nodiscard]] bool is_within(const Path& path, const Path& folder);

}  // namespace gg::import
