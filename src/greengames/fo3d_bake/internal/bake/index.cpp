#include "greengames/fo3d_bake/internal/bake/index.hpp"

#include <algorithm>
#include <ranges>

#include "greengames/fo3d/baked/container.hpp"

namespace gg::serial {

using namespace fo3d_bake;

static auto fields(Tag, Finding& v) {
  return std::tie(static_cast<Diagnostic&>(v), v.include_chain, v.gist, v.in_resource);
}
static auto fields(Tag, SourceRecord& v) { return std::tie(v.path, v.size, v.modified, v.hash); }
static auto fields(Tag, DescriptionRecord& v) { return std::tie(v.project, v.sources, v.hash, v.blobs, v.warnings); }
static auto fields(Tag, ModelRecord& v) { return std::tie(v.sources, v.blob); }
static auto fields(Tag, Index& v) { return std::tie(v.release, v.sources, v.descriptions, v.models); }

}  // namespace gg::serial

namespace gg::fo3d_bake {

namespace {

/// Of a format 1 index, only what its bake wrote matters, so that it can be replaced or removed.
Index read_index_1(ByteView bytes) {
  using std::string, std::tuple, std::vector;
  using Source = tuple<string, std::int64_t, std::int64_t, std::uint64_t>;
  using Warning = tuple<int, string, string, int, int, string, string>;
  using Description = tuple<string, vector<std::uint32_t>, std::uint64_t, vector<fo3d::BlobId>, vector<Warning>>;
  using Models = std::map<ModelKey, tuple<vector<std::uint32_t>, fo3d::BlobId>>;
  const auto stored = fo3d::unseal_value<tuple<string, vector<Source>, std::map<string, Description>, Models>>(
      fo3d::BakedKind::index, bytes, "");
  Index index;
  for (const auto& [name, record] : std::get<2>(stored)) index.descriptions[name].blobs = std::get<3>(record);
  return index;
}

}  // namespace

std::uint64_t hash_of_output(const Path& path) { return FileCache(Host()).hash(path); }

const char* this_release() { return GG_VERSION " 2"; }

Bytes encode_index(const Index& index) { return fo3d::seal_value(fo3d::BakedKind::index, index); }

LastBake::LastBake(const Path& folder, const Path& output, FileCache& sources)
    : prefix_((folder / "").string()),
      output_(output),
      cache_(sources),
      written_(system_files().status(index_path(output)).modified) {
  try {
    const Bytes bytes = read_file(index_path(output));
    index = fo3d::format_of(bytes) == 1 ? read_index_1(bytes)
                                        : fo3d::unseal_value<Index>(fo3d::BakedKind::index, bytes, "");
  } catch (const Refusal&) {
    return;
  }
  unchanged_.resize(index.sources.size(), index.release == this_release() ? std::nullopt : std::optional(false));
  for (const DescriptionRecord& record : index.descriptions | std::views::values) {
    for (const fo3d::BlobId id : record.blobs) blobs_[id];
  }
}

std::string LastBake::path_of(std::uint32_t source) const { return fo3d::beside(prefix_, index.sources[source].path); }

bool LastBake::sources_unchanged(const std::vector<std::uint32_t>& sources) {
  return std::ranges::all_of(sources, [&](std::uint32_t source) {
    if (source >= unchanged_.size()) return false;
    std::optional<bool>& unchanged = unchanged_[source];
    if (unchanged) return *unchanged;
    SourceRecord& record = index.sources[source];
    const std::string path = path_of(source);
    const Stamp now = cache_.stamp(path);
    const bool untouched = now.changed != 0 && now.modified == record.modified && now.changed < written_;
    unchanged = now.size == record.size && (!now.exists() || untouched || cache_.hash(path) == record.hash);
    if (*unchanged) record.modified = now.modified;
    return *unchanged;
  });
}

bool LastBake::is_intact(const Path& path, std::uint64_t hash) const {
  const Stamp now = stamp_of(system_files(), path);
  return now.exists() && (now.changed < written_ || hash_of_output(path) == hash);
}

bool LastBake::has_blob(fo3d::BlobId id) {
  const auto blob = blobs_.find(id);
  if (blob == blobs_.end()) return false;
  if (!blob->second) blob->second = is_intact(blob_path(id), id);
  return *blob->second;
}

bool LastBake::is_up_to_date(const std::string& name, const std::string& project) {
  const auto found = index.descriptions.find(name);
  if (found == index.descriptions.end()) return false;
  const DescriptionRecord& record = found->second;
  return record.project == project && sources_unchanged(record.sources) && is_intact(output_ / name, record.hash) &&
         std::ranges::all_of(record.blobs, [&](fo3d::BlobId id) { return has_blob(id); });
}

}  // namespace gg::fo3d_bake
