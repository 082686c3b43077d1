#pragma once

#include <span>

#include "greengames/platform/files.hpp"

namespace gg::import {

/// A source and the hash that it had.
struct HashedFile {
  Path path;
  std::uint64_t hash = 0;
};

/// Tells without reading them that an asset's sources are as they were. The asset's file is tagged with a digest of
/// their hashes and of what the disk says about them. Times differ in each copy of a game, so they stay out of its
/// ledger.
class Freshness {
 public:
  /// Make it before reading any source. `disk` shows archives as files.
  Freshness(Path game, const FileSource& disk) : game_(std::move(game)), disk_(disk) {}

  /// Records that the files have those hashes, unless one may have changed since it was read.
  void vouch(const std::string& asset_path, std::span<const HashedFile> files) const;

  /// False tells nothing.
  [[nodiscard]] bool is_vouched(const std::string& asset_path, std::span<const HashedFile> files) const;

  /// A number that changes whenever a file does, or the archive that holds it.
  [[nodiscard]] std::uint64_t stamp(const Path& file) const;

 private:
  [[nodiscard]] FileStatus status(const Path& file) const;
  [[nodiscard]] std::uint64_t digest(std::span<const HashedFile> files) const;

  Path game_;
  const FileSource& disk_;
  std::int64_t started_ = file_time_now();
};

}  // namespace gg::import
