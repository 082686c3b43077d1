#pragma once

#include <assimp/scene.h>

#include <string>
#include <vector>

#include "greengames/model/model.hpp"
#include "xml.hpp"

/// What Assimp loses or gets wrong in COLLADA, read from the file itself. Assimp is then given a text with stand-ins
/// for those things, which show where each belongs in its scene.
namespace gg::assimp {

/// A geometry with morph targets. Its stand-in has the number of each point in place of its position.
struct MorphedGeometry {
  std::vector<vec3> points;
  std::vector<MorphTarget> targets;
  std::vector<std::vector<vec3>> offsets;  ///< By target and point.
};

struct WeightCurve {
  int geometry = none;
  std::size_t target = 0;
  bool stepped = false;
  std::vector<float> times;
  std::vector<float> weights;
};

struct WeightClip {
  std::string name;  ///< Empty for the one timeline of a file that declares no clips.
  std::vector<WeightCurve> curves;
};

/// One of Assimp's meshes, as a part of a morphed geometry.
struct MorphedPart {
  int geometry = none;
  std::vector<std::uint32_t> points;  ///< Of each vertex.
};

struct Morphs {
  std::vector<MorphedGeometry> geometries;
  std::vector<WeightClip> clips;
  std::vector<MorphedPart> parts;  ///< By mesh, once `restore_positions` has run.
};

[[nodiscard]] Morphs take_morphs(Xml& xml);

/// Puts true positions back in the scene's meshes, and fills `parts`.
void restore_positions(const aiScene& scene, Morphs& morphs);

/// The morph targets of a primitive that still has its mesh's vertices.
[[nodiscard]] std::vector<Morph> morphs_of(const Primitive& primitive, const MorphedPart& part, const Morphs& morphs);

/// The keys of one geometry's weights, without a node. It has no times where the clip has no such keys.
[[nodiscard]] MorphTrack track_of(const WeightClip& clip, int geometry, const Morphs& morphs);

/// The stand-in for a camera or light is a child of its node, with one of these names and then its index.
inline constexpr std::string_view camera_stand_in = "greengames-camera-", light_stand_in = "greengames-light-";

/// `metres` is the length of the file's unit.
void take_cameras(Xml& xml, float metres, Model& model);
/// Ambient lights are left to Assimp.
void take_lights(Xml& xml, Model& model);

/// Numbers each mesh's UV sets from zero without gaps, in its materials too. 3ds Max starts at one.
void renumber_uv_sets(const aiScene& scene);

}  // namespace gg::assimp
