#pragma once

#include "greengames/convert/change.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/sources/read.hpp"

/// From a source model and a profile to the bytes of a GLB. It writes no file and knows no game.
namespace gg::convert {

struct Converted {
  gltf::Glb glb;
  Model model;                                 ///< What `glb` holds.
  vec3 size{0};                                ///< Of its box at rest, in metres.
  std::vector<Path> sources;                   ///< Every file that was read, the one that was named first.
  std::vector<sources::FileContent> contents;  ///< Of each of those.
  std::vector<Change> changes;
  std::vector<fit::Usage> usage;           ///< Every limit but bytes.
  std::vector<std::string> dropped_clips;  ///< By their names in the source.
  std::vector<std::string> not_found;      ///< As in `sources::Source`.
  std::optional<float> visible_loss;       ///< As in `fit::Fitted`.
  /// The source's collision meshes that were left out, each as its triangles' corners in the result's coordinates.
  std::vector<std::vector<vec3>> collision_meshes;
  Transform placing;  ///< From the model as it was read to the result.
};

/// Reads a model with its textures from the host's files, arranges it as `options` asks, and fits it. The same input
/// gives the same bytes with any host. Warnings and notes go to `log`; what stops the job is a thrown `Refusal`.
[[nodiscard]] Converted to_glb(const Path& source, const Options& options, Diagnostics& log, const Host& host = {});

/// The same for a file in memory, whose format `name` tells: "hero.fbx". It reads no other file, so for a model that
/// needs some, give the call above a host with `MemoryFiles`.
[[nodiscard]] Converted to_glb(ByteView source, const Path& name, const Options& options, Diagnostics& log,
                               const Host& host = {});

/// The same for a model that has been read or made. Its first file names it in messages.
[[nodiscard]] Converted to_glb(sources::Source source, const Options& options, Diagnostics& log, const Host& host = {});

}  // namespace gg::convert
