#pragma once

#include <functional>
#include <string>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/model/model.hpp"
#include "greengames/profile/contract.hpp"

namespace gg::gltf {

struct ReadOptions {
  std::string file;  ///< For messages.
  /// Gives the bytes of an external buffer, or of a map that must be converted, from its percent-decoded URI, or
  /// throws. Without it, such a file is refused.
  std::function<Bytes(const std::string& path)> load_buffer;
  bool clips = true;                                ///< False leaves each clip's name and length, but no tracks.
  bool images = true;                               ///< False leaves out textures and images.
  int made_image_side = limits::source_image_side;  ///< The most that a map converted from others needs.
  /// What the model is read for. It gets only what this allows of the things that are for other engines.
  profile::Profile profile = profile::contract;
  bool centre_far = false;  ///< True brings a model in map coordinates to the origin: see `Model::removed_offset`.
};

/// Reads the default scene of a `.glb`, `.gltf` or `.vrm` file into a settled model. External images are left as paths.
/// What is left out is noted in `log`, or under a whole profile gets one warning GB819.
/// Throws GB812 for a damaged file and GB813 for an unsupported one.
[[nodiscard]] Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host = {});

/// The same, but it refuses Draco, which no game's model has. So a program that calls only this links no decoder.
[[nodiscard]] Model read_without_draco(ByteView bytes, const ReadOptions& options, Diagnostics& log,
                                       const Host& host = {});

}  // namespace gg::gltf
