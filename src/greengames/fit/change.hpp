#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/model.hpp"

/// What fitting did, as data. `describe` alone makes sentences of it.
namespace gg::fit {

struct Fall {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

/// What a model carries for other engines, apart from morph targets and further influences.
enum class Cargo : std::uint8_t {
  cameras,
  lights,
  extras,
  lines_and_points,
  uv_sets,
  named_attributes,
  variants,
  material_extensions
};
inline constexpr std::size_t cargo_kinds = static_cast<std::size_t>(Cargo::material_extensions) + 1;

// clang-format off
struct DroppedCargo { std::vector<std::pair<Cargo, std::uint64_t>> counts; };
struct BakedMorphs { std::vector<std::string> targets; };
struct KeptFourInfluences {};
struct RemovedSkins { std::uint64_t count; };
struct StilledNodes { std::vector<std::string> nodes; };
struct FlattenedMaps { TextureSlot slot; std::uint64_t materials; };
struct MergedUnlikeMaterials { Fall materials; };
struct DroppedUnusedUvs { std::uint64_t primitives; };
struct DroppedFlatNormals { std::uint64_t primitives; };
struct SplitClip { std::string name; float seconds; std::vector<std::string> parts; };
struct DroppedRestTracks { std::uint64_t count; };
struct DroppedControls { std::vector<std::string> nodes; };
struct RemovedDuplicates { std::uint64_t images, materials, meshes; };
struct Merged { Fall nodes, primitives, skins; };
struct Simplified { Fall triangles; };
struct RemovedIdleNodes { std::vector<std::string> nodes; };
struct SharedBones { std::uint64_t bones, skins; };
struct FoldedJoints { std::vector<std::string> joints; };  ///< With none, the skins were only bound in the rest pose.
struct BoundRigidParts { std::uint64_t count; };
struct DroppedEffects { std::uint64_t materials; };  ///< Unlit shading or strong emission, which the profile lacks.
struct MovedColorsToVertices { Fall materials; };
struct PackedOcclusion { std::uint64_t maps; };
struct DroppedMaps { std::uint64_t count; };
struct MadeStatesAlike {};
struct AddedTriangles { std::uint64_t count; };
struct BuiltAtlas { std::uint64_t materials; media::Size size; bool textured; float least_scale; };
struct QuantizedVertices {};
struct ReducedKeys { Fall keys; };  ///< With no fall, they were only quantised.
struct EncodedImage { std::string name; media::Size before, after; media::ImageFormat format; int quality; };  ///< 0: lossless.
struct Baked { std::uint64_t materials, pages; int side; };
struct ThinnedFoliage { Fall leaves; };
struct VisibleLoss { float percent; };  ///< Of all the steps together: 0 for the same pictures, and 100 for nothing alike.
// clang-format on

using Step =
    std::variant<SplitClip, DroppedRestTracks, DroppedControls, RemovedDuplicates, Merged, Simplified, RemovedIdleNodes,
                 SharedBones, FoldedJoints, BoundRigidParts, DroppedEffects, MovedColorsToVertices, PackedOcclusion,
                 DroppedMaps, MadeStatesAlike, AddedTriangles, BuiltAtlas, QuantizedVertices, ReducedKeys, EncodedImage,
                 DroppedCargo, BakedMorphs, KeptFourInfluences, RemovedSkins, StilledNodes, FlattenedMaps,
                 MergedUnlikeMaterials, DroppedUnusedUvs, DroppedFlatNormals, Baked, ThinnedFoliage, VisibleLoss>;

/// A `VisibleLoss` from which the result is plainly damaged.
inline constexpr float gross_loss = 45;

struct Change {
  Step what;
  /// How far the surface moves, in metres, at worst over the clips. Absent where the shape is untouched.
  std::optional<float> error;
};

struct Wording {
  std::string summary;           ///< Fit for a credit, which a game's players read. Empty for what is no change.
  std::string details;           ///< Follows it in a report, with its own punctuation.
  std::vector<Remedy> remedies;  ///< What avoids the change.
};

[[nodiscard]] Wording describe(const Step& step);

}  // namespace gg::fit
