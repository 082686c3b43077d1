#pragma once

#include <map>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d_bake/internal/file_cache.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"

/// What a bake leaves for the next one. Paths are from the source folder, so either tree may move.
namespace gg::fo3d_bake {

struct SourceRecord {
  std::string path;
  std::int64_t size = 0;  ///< As in `Stamp`, so that absence is recorded too.
  std::int64_t modified = 0;
  std::uint64_t hash = 0;
};

struct DescriptionRecord {
  std::string project;                 ///< Tells one from another.
  std::vector<std::uint32_t> sources;  ///< Into `Index::sources`.
  std::uint64_t hash = 0;              ///< Of the baked file.
  std::vector<fo3d::BlobId> blobs;
  Findings warnings;
};

struct ModelRecord {
  std::vector<std::uint32_t> sources;
  fo3d::BlobId blob = 0;
};

struct Index {
  std::string release;  ///< Of the program that baked.
  std::vector<SourceRecord> sources;
  std::map<std::string, DescriptionRecord> descriptions;
  std::map<ModelKey, ModelRecord> models;
};

/// The version of this program, and the revision of what it takes sources to mean.
[[nodiscard]] const char* this_release();

[[nodiscard]] Bytes encode_index(const Index& index);

/// Of one of the system's files. Zero where it cannot be read.
[[nodiscard]] std::uint64_t hash_of_output(const Path& path);

/// The last bake's index, and what has changed since. A file is hashed only where its times leave doubt.
class LastBake {
 public:
  /// An index that is missing, damaged or of a later format counts as empty. Under another release, whose readers
  /// and checks may differ, every source counts as changed.
  LastBake(const Path& folder, const Path& output, FileCache& sources);

  [[nodiscard]] static Path index_path(const Path& output) { return output / fo3d::blob_folder / "index"; }
  [[nodiscard]] std::string path_of(std::uint32_t source) const;
  [[nodiscard]] Path blob_path(fo3d::BlobId id) const { return output_ / fo3d::blob_folder / fo3d::blob_name(id); }
  bool sources_unchanged(const std::vector<std::uint32_t>& sources);
  /// Whether the blob is one that the last bake wrote, and is still intact.
  bool has_blob(fo3d::BlobId id);
  bool is_up_to_date(const std::string& name, const std::string& project);

  Index index;  ///< The times of sources that were touched but not changed are brought up to date.

 private:
  [[nodiscard]] bool is_intact(const Path& path, std::uint64_t hash) const;

  std::string prefix_;
  Path output_;
  FileCache& cache_;
  std::int64_t written_ = 0;  ///< When the index was. It is written last, so what changed earlier has been seen.
  std::vector<std::optional<bool>> unchanged_;
  std::map<fo3d::BlobId, std::optional<bool>> blobs_;
};

}  // namespace gg::fo3d_bake
