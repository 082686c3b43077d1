#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/model/math.hpp"

namespace gg {

/// An index that refers to nothing.
inline constexpr int none = -1;

struct Node {
  std::string name;   ///< May be empty or repeated.
  int parent = none;  ///< Lower than this node's own index.
  Transform local;    ///< The rest pose.
  int mesh = none;
  int skin = none;  ///< With a skin, the joints alone place the mesh, and this node's transform does not.
};

/// Triangles of one material. A front face is anticlockwise, or clockwise under a node whose world matrix mirrors.
/// Each attribute has one entry per position; colours, UV sets, joints and weights may be absent.
struct Primitive {
  std::vector<vec3> positions;
  std::vector<vec3> normals;           ///< Unit length.
  std::vector<std::vector<vec2>> uvs;  ///< By set. (0, 0) is the top left of the image.
  std::vector<vec4> colors;            ///< Linear RGBA, which multiplies the base colour.
  std::vector<glm::u16vec4> joints;    ///< Into the skin's joints. Present exactly where the mesh's nodes have a skin.
  std::vector<vec4> weights;           ///< Descending, and summing to one.
  std::vector<std::uint32_t> indices;  ///< Three for each triangle.
  int material = none;                 ///< Without one, glTF's default applies: white, metallic and rough.

  bool operator==(const Primitive&) const = default;
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
};

struct Image {
  std::string name;
  Bytes bytes;       ///< An encoded image file. Empty until `path` has been found.
  std::string path;  ///< The file that the source names, as it wrote it; may be empty for an embedded image.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
  int image = none;
  int uv_set = 0;  ///< Every primitive of the material has this set.
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool nearest = false;  ///< Magnified without smoothing, as pixel art is.

  bool operator==(const Texture&) const = default;
};

enum class TextureSlot : std::uint8_t { base_color, metallic_roughness, normal, occlusion, emissive };
inline constexpr std::array texture_slots{TextureSlot::base_color, TextureSlot::metallic_roughness, TextureSlot::normal,
                                          TextureSlot::occlusion, TextureSlot::emissive};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// glTF's metallic-roughness material, but not metallic by default. Colours are linear.
struct Material {
  std::string name;
  vec4 base_color{1};
  float metallic = 0;
  float roughness = 1;
  vec3 emissive{0};  ///< Includes the strength, so it may exceed one.
  float normal_scale = 1;
  float occlusion_strength = 1;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  std::array<Texture, texture_slots.size()> textures;

  [[nodiscard]] Texture& texture(TextureSlot slot) { return textures[static_cast<std::size_t>(slot)]; }
  [[nodiscard]] const Texture& texture(TextureSlot slot) const { return textures[static_cast<std::size_t>(slot)]; }
  bool operator==(const Material&) const = default;
};

/// A vertex is drawn at the weighted sum of `world(joints[j]) * inverse_binds[j] * position`.
struct Skin {
  std::vector<int> joints;  ///< Nodes, each at most once.
  std::vector<mat4> inverse_binds;

  bool operator==(const Skin&) const = default;
};

enum class Property : std::uint8_t { translation, rotation, scale };
inline constexpr std::array all_properties{Property::translation, Property::rotation, Property::scale};
enum class Interpolation : std::uint8_t { linear, step, cubic };

/// Keys of one property of one node, with glTF's meaning. The first and last key hold outside their times.
struct Track {
  int node = none;
  Property property = Property::translation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Seconds: at least one, not negative, strictly rising.
  /// (x, y, z, 0), or a unit quaternion's (x, y, z, w). A cubic key has three: in-tangent, value, out-tangent.
  std::vector<vec4> values;
};

struct Clip {
  std::string name;
  std::string source;         ///< Its name in the file that it came from, which renaming leaves alone.
  float seconds = 0;          ///< No key is later. Zero for a pose.
  std::vector<Track> tracks;  ///< At most one for each node and property. The others stay at rest.
};

/// A 3D asset as plain data, in metres, with Y up and +Z in front. Every node is part of the scene.
/// Each reader ends with `settle`, so that later code can trust what the comments in this file say.
struct Model {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
};

}  // namespace gg
