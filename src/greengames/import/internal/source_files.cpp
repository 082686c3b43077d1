#include "greengames/import/internal/source_files.hpp"

#include <algorithm>

#include "greengames/core/diagnostic.hpp"

namespace gg::import {

SourceFiles::Confined::Confined(const FileSource& inner, const Path& source, const Options& options)
    : inner_(inner), options_(options), archive_(archive::archive_above(source)) {
  if (!archive_.empty()) archive_ = inner.resolve(archive_);
}

bool SourceFiles::Confined::allows(const Path& path) const {
  if (archive_.empty()) return true;
  const Path real = resolve(path);
  const auto is_lent = [&](const Path& lender) {
    const bool is_its_data = lower_extension(lender) == ".gltf" && lower_extension(real) == ".bin";
    return is_its_data ? is_within(real, resolve(lender.parent_path())) : real == resolve(lender);
  };
  const auto is_given = [&](const convert::ColorMap& map) { return real == resolve(map.file); };
  return is_within(real, archive_) || std::ranges::any_of(options_.animations, is_lent) ||
         std::ranges::any_of(options_.color_maps, is_given);
}

FileStatus SourceFiles::Confined::status(const Path& path) const {
  return allows(path) ? inner_.status(path) : FileStatus{};
}

std::vector<FolderEntry> SourceFiles::Confined::entries(const Path& folder) const {
  return allows(folder) ? inner_.entries(folder) : std::vector<FolderEntry>{};
}

Bytes SourceFiles::Confined::content(const Path& path, std::uint64_t size) const {
  if (!allows(path)) refuse_reading(path, "it lies outside the archive");
  return inner_.read(path, std::max(size, limits::source_bytes));
}

SourceFiles::SourceFiles(const Path& source, const Options& options, const Host& host)
    : archives_(host.files()), confined_(archives_, source, options), noted_(confined_), host_(host) {
  host_.file_source = &noted_;
}

std::vector<Path> SourceFiles::read_besides(std::span<const Path> known) const {
  const NotedFiles listed(confined_);
  for (const Path& file : known) listed.note(file);
  std::vector<Path> others = noted_.paths();
  std::erase_if(others, [&](const Path& file) { return listed.has_read(file); });
  return others;
}

std::uint64_t hash_of_file(const Path& file, const FileSource& from) {
  try {
    return hash_bytes(from.read(file));
  } catch (const Refusal&) {
    return 0;
  }
}

bool is_within(const Path& path, const Path& folder) { return std::ranges::mismatch(folder, path).in1 == folder.end(); }

}  // namespace gg::import
