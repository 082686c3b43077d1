#include "greengames/archive/archive_files.hpp"

#include "greengames/archive/internal/zip.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::archive {

struct ArchiveFiles::Location {
  Path archive;
  FileStatus status;  ///< The archive's.
  std::string name;   ///< Within it; empty for its top.
};

Path archive_above(const Path& path) {
  Path steps;
  for (const Path& step : path) {
    steps /= step;
    if (is_archive_name(step)) return steps;
  }
  return {};
}

std::optional<ArchiveFiles::Location> ArchiveFiles::locate(const Path& path) const {
  Path archive;
  for (auto step = path.begin(); step != path.end(); ++step) {
    archive /= *step;
    if (!is_archive_name(*step)) continue;
    const FileStatus found = inner_.status(archive);
    if (found.kind != FileKind::file) continue;
    std::string name = path.lexically_relative(archive).lexically_normal().generic_string();
    if (name.ends_with('/')) name.pop_back();
    return Location{archive, found, name == "." ? "" : name};
  }
  return std::nullopt;
}

std::shared_ptr<const Zip> ArchiveFiles::open(const Location& location) const {
  const std::scoped_lock lock(mutex_);
  if (!opened_.contains(location.status.identity)) {
    // Archives are held in memory, so earlier ones make way.
    if (opened_bytes_ + location.status.size > limits::source_bytes) {
      opened_.clear();
      opened_bytes_ = 0;
    }
    Opened opened;
    try {
      opened.zip = std::make_shared<Zip>(inner_.read(location.archive), location.archive.string());
      opened_bytes_ += location.status.size;
    } catch (const std::exception&) {
      opened.refusal = std::current_exception();
    }
    opened_[location.status.identity] = std::move(opened);
  }
  const Opened& opened = opened_.at(location.status.identity);
  if (opened.refusal) std::rethrow_exception(opened.refusal);
  return opened.zip;
}

FileStatus ArchiveFiles::status(const Path& path) const {
  const std::optional<Location> location = locate(path);
  if (!location) return inner_.status(path);
  FileStatus found = location->status;
  found.kind = FileKind::folder;
  if (location->name.empty()) return found;
  try {
    const std::shared_ptr<const Zip> zip = open(*location);
    const Zip::Entry* entry = zip->find(location->name);
    if (entry == nullptr) return {};
    found.kind = entry->kind;
    found.size = entry->size;
  } catch (const std::exception&) {
    return {};  // Reading it tells why.
  }
  found.is_link = false;
  found.identity[0] = hash_bytes(bytes_of(location->name), found.identity[0]);
  return found;
}

std::vector<FolderEntry> ArchiveFiles::entries(const Path& folder) const {
  const std::optional<Location> location = locate(folder);
  if (!location) return inner_.entries(folder);
  const std::shared_ptr<const Zip> zip = open(*location);
  const Zip::Entry* entry = zip->find(location->name);
  if (entry == nullptr || entry->kind != FileKind::folder) refuse_reading(folder, "the archive has no such folder");
  return entry->children;
}

Path ArchiveFiles::resolve(const Path& path) const {
  const std::optional<Location> location = locate(path);
  if (!location) return inner_.resolve(path);
  // A link to an archive keeps its name, which alone says that it is one.
  const Path archive = inner_.resolve(location->archive.parent_path()) / location->archive.filename();
  return location->name.empty() ? archive : (archive / location->name).lexically_normal();
}

Bytes ArchiveFiles::content(const Path& path, std::uint64_t size) const {
  const std::optional<Location> location = locate(path);
  if (!location) return inner_.read(path, std::max(size, limits::source_bytes));
  const std::shared_ptr<const Zip> zip = open(*location);
  const Zip::Entry* entry = zip->find(location->name);
  if (entry == nullptr) refuse_reading(path, "the archive has no such file");
  return zip->extract(*entry, path.string());
}

}  // namespace gg::archive
