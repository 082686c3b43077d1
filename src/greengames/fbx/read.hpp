#pragma once

#include <functional>
#include <string>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/model/separate_maps.hpp"
#include "greengames/profile/contract.hpp"

namespace gg::fbx {

struct ReadOptions {
  std::string file;        ///< For messages.
  bool clips = true;       ///< False leaves each clip's name and length, but no tracks.
  bool images = true;      ///< False leaves out textures and images.
  bool meshes = true;      ///< False leaves only nodes and clips, for a file that lends its animation.
  bool own_space = false;  ///< True keeps the file's own units and axes, instead of metres with Y up.
  MergeMaps merge_maps;    ///< Without it, those maps are left out.
  /// What the model is read for. It gets only what this allows of the things that are for other engines.
  profile::Profile profile = profile::contract;
  std::function<void(float)> on_frame_rate;  ///< Told the frames a second, where the file states them.
};

/// Whether the bytes start as a binary or ASCII FBX file of any version does.
[[nodiscard]] bool is_fbx(ByteView bytes);

/// Reads a binary or ASCII FBX 7 file into a settled model. External images are left as paths. Each take that moves
/// something becomes a clip of its name. What the model cannot hold is noted in `log`. Throws GB820 for a damaged
/// file, GB821 for an unsupported version and GB811 for a file past the reader's limits.
[[nodiscard]] Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host = {});

}  // namespace gg::fbx
