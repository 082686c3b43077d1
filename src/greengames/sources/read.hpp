#pragma once

#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"
#include "greengames/profile/contract.hpp"

namespace gg::sources {

class Listings;

struct ReadOptions {
  /// True keeps the file's numbers, rather than converting to metres and Y up. Either way, an X file is turned
  /// right-handed and a 3DS file stands Y up.
  bool own_units_and_axes = false;
  bool images = true;  ///< False leaves each image as its reader did: no file is looked for or checked.
  bool clips = true;   ///< False allows a reader to skip the clips' tracks.
  bool meshes = true;  ///< False allows a reader to skip all but nodes and clips.
  int made_image_side = limits::source_image_side;  ///< The most that a map converted from others needs.
  /// What the model is read for. It gets only what this allows of the things that are for other engines.
  profile::Profile profile = profile::contract;
  Listings* listings = nullptr;  ///< For a batch to share; see listings.hpp.
};

/// What a file held when it was read.
struct FileContent {
  std::uint64_t size = 0;
  std::uint64_t hash = 0;  ///< Its `hash_bytes`.

  bool operator==(const FileContent&) const = default;
};

[[nodiscard]] inline FileContent content_of(ByteView bytes) { return {bytes.size(), hash_bytes(bytes)}; }

struct Source {
  Model model;
  std::vector<Path> files;             ///< Every file that was read, the model's own first.
  std::vector<FileContent> contents;   ///< Of each of `files`.
  std::vector<std::string> not_found;  ///< The textures and material files that it names in vain, as it writes them.
  float frame_rate = 0;                ///< The frames a second of its clips, where the file states them.
};

/// Whether the extension, in any letter case, is that of a model format that `read_model` takes.
[[nodiscard]] bool is_model_file(const Path& path);

/// Those formats in words, for messages: "GLB, glTF, ... or STL".
[[nodiscard]] std::string model_formats();

/// Where the file's format comes among those, the ones that hold most of a model first. Past them all for any other.
[[nodiscard]] std::size_t format_rank(const Path& path);

/// Whether the extension is that of an image format that can be decoded.
[[nodiscard]] bool is_image_file(const Path& path);

/// Reads a file of one of the `model_formats` into a settled model, with its textures found and loaded.
/// A texture that is missing or is no image is left out with a warning. Formats other than glTF, FBX and OBJ need
/// `host.helpers` (GB804). Every file comes from `host.files()`. Throws a `Refusal` for a file that cannot be read.
[[nodiscard]] Source read_model(const Path& path, const ReadOptions& options, Diagnostics& log, const Host& host = {});

/// The files that reading `model` would now find for some of its `Source::not_found`. `listings` may be null.
[[nodiscard]] std::vector<Path> find_named_files(const Path& model, std::span<const std::string> names,
                                                 Listings* listings, const FileSource& files);

}  // namespace gg::sources
