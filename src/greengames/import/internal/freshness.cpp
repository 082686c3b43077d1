#include "greengames/import/internal/freshness.hpp"

#include <algorithm>
#include <set>

#include "greengames/archive/archive_files.hpp"

namespace gg::import {

FileStatus Freshness::status(const Path& file) const {
  const FileStatus own = disk_.status(file);
  if (own.kind != FileKind::missing) return own;
  const FileStatus archive = disk_.status(archive::archive_above(file));
  return archive.kind == FileKind::file ? archive : own;
}

std::uint64_t Freshness::stamp(const Path& file) const {
  const FileStatus found = status(file);
  // Not the device's number, which may differ after a restart.
  return hash_bytes(bytes_of(std::array{found.size, found.identity[1], static_cast<std::uint64_t>(found.modified),
                                        static_cast<std::uint64_t>(found.changed)}));
}

std::uint64_t Freshness::digest(std::span<const HashedFile> files) const {
  std::set<std::array<std::uint64_t, 2>> facts;
  for (const auto& [path, hash] : files) facts.insert({stamp(path), hash});
  return hash_bytes(bytes_of(std::vector(facts.begin(), facts.end())));
}

void Freshness::vouch(const std::string& asset_path, std::span<const HashedFile> files) const {
  const std::uint64_t tag = digest(files);
  const auto is_settled = [&](const HashedFile& file) {
    // A disk that counts whole seconds, or pairs of them, gives two changes within one the same time.
    constexpr std::int64_t second = 1'000'000'000;
    const std::int64_t changed = status(file.path).changed;
    return changed != 0 && changed < started_ - (changed % second == 0 ? 2 * second : 0);
  };
  if (std::ranges::all_of(files, is_settled)) tag_file(game_ / asset_path, tag);
}

bool Freshness::is_vouched(const std::string& asset_path, std::span<const HashedFile> files) const {
  return tag_of_file(game_ / asset_path) == digest(files);
}

}  // namespace gg::import
