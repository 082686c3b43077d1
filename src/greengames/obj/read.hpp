#pragma once

#include <functional>
#include <optional>
#include <string>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/model/separate_maps.hpp"
#include "greengames/profile/contract.hpp"

namespace gg::obj {

/// An MTL file.
struct MaterialFile {
  std::string file;  ///< For messages.
  Bytes bytes;       ///< May be empty for a file that was given before, under another name.
};

struct ReadOptions {
  std::string file;  ///< For messages. Its stem names the first node, and the MTL file to try where no other is found.
  /// Gives the MTL file that the model calls `name`, if there is one. Without it, every material is grey.
  std::function<std::optional<MaterialFile>(std::string_view name)> load_materials;
  /// Says where such a file was looked for, to end a warning with.
  std::function<std::string(std::string_view name)> places_searched;
  MergeMaps merge_maps;  ///< Without it, those maps are left out.
  /// What the model is read for. It gets only what this allows of the things that are for other engines.
  profile::Profile profile = profile::contract;
  bool centre_far = true;           ///< False keeps the numbers of a model too far out for floats, and loses its shape.
  std::function<void()> on_parsed;  ///< Called once the bytes are no longer needed, so that their owner may free them.
};

/// Reads an OBJ file into a settled model, with its images left as paths. Each `o` is a node, and each `g` a node
/// below it. Throws GB866 for a faulty file and GB811 for one past the reader's limits.
[[nodiscard]] Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host = {});

}  // namespace gg::obj
