#pragma once

#include <functional>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"
#include "greengames/fo3d/bundle.hpp"

/// Baked descriptions, which load without sources or importers.
///
/// A baked description keeps its source's name, and holds the settings and every description that it attaches. Its
/// meshes, clips, shapes and textures are blobs, shared by a whole tree, in one folder at the top of that tree.
namespace gg::fo3d {

inline constexpr std::string_view blob_folder = "fo3d-data";

/// The hash of a blob's bytes, which is also its file's name.
using BlobId = std::uint64_t;

[[nodiscard]] std::string blob_name(BlobId id);

[[nodiscard]] Bytes encode_blob(const Model& model);
[[nodiscard]] Bytes encode_blob(const CutShapes& shapes);
[[nodiscard]] Bytes encode_blob(const Bytes& texture);
[[nodiscard]] Model decode_model(ByteView bytes, const std::string& file, const Host& host = {});

/// The blob of each asset of a bundle, by resource name.
struct BlobIds {
  std::map<std::string, BlobId> models;
  std::map<std::string, BlobId> shapes;
  std::map<std::string, BlobId> textures;
};

/// `depth` counts the folders between the top of the baked tree and the description.
[[nodiscard]] Bytes encode_description(const Bundle& bundle, const BlobIds& blobs, int depth);

/// `read_blob` takes a path from the description's folder. Throws FO400 for a later release's data, FO401 for damage.
[[nodiscard]] Bundle decode_description(ByteView bytes, const std::string& file,
                                        const std::function<Bytes(const Path&)>& read_blob, const Host& host = {});

/// Loads a baked description with its blobs, whose paths are added to `files` where that is given.
[[nodiscard]] Bundle read_baked(const Path& description, std::vector<Path>* files = nullptr, const Host& host = {});

}  // namespace gg::fo3d
