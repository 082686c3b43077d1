#pragma once

#include "greengames/model/model.hpp"

namespace gg::gltf {

/// The number of bytes of each kind in a GLB.
struct GlbSizes {
  std::size_t json = 0;  ///< With the container's headers.
  std::size_t geometry = 0;
  std::size_t animation = 0;
  std::size_t images = 0;
};

struct Glb {
  Bytes bytes;
  GlbSizes sizes;
};

/// Where numbers may be stored as normalised integers.
enum class Integers : std::uint8_t {
  floats_only,
  core,  ///< Where core glTF has them: UVs, colours, weights and rotations.
  any,   ///< Also where that requires KHR_mesh_quantization.
};

struct WriteOptions {
  Integers integers = Integers::any;
  bool compressed = false;  ///< EXT_meshopt_compression may be required.
  bool sparse = false;      ///< Morph targets may have sparse accessors.
};

/// Writes all of a settled model whose images are PNG, JPEG or WebP. It checks no limit; the fit module meets those.
/// Each attribute and track is stored in the smallest type that holds its values exactly, so this loses nothing, and
/// quantising a model means rounding its values first. Normals may be absent, for flat shading. The same model gives
/// the same bytes.
[[nodiscard]] Glb write(const Model& model, const WriteOptions& options = {});

/// The nodes that `write` gives the model: one more than it has where a skin's joints lack the common ancestor that
/// glTF demands.
[[nodiscard]] std::size_t count_written_nodes(const Model& model);

}  // namespace gg::gltf
