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

/// The text of a JSON value that is carried from a source to a result and never read. Empty for none.
using JsonText = std::string;

struct Node {
  std::string name;   ///< May be empty or repeated.
  int parent = none;  ///< Lower than this node's own index.
  Transform local;    ///< The rest pose.
  int mesh = none;
  int skin = none;  ///< With a skin, the joints alone place the mesh, and this node's transform does not.
  int camera = none;
  int light = none;
  std::string humanoid_bone;  ///< Where the file states it, the bone's part in a body, in VRM's terms: "leftUpperArm".
  JsonText extras;
};

/// It looks down its node's -Z.
struct Camera {
  std::string name;
  bool orthographic = false;
  float field_of_view = 0;  ///< Vertical, in radians.
  float aspect = 0;         ///< Width over height, or zero for that of the window.
  vec2 half_size{0};        ///< Of an orthographic view.
  float near_plane = 0;
  float far_plane = 0;  ///< Zero for none.
};

enum class LightKind : std::uint8_t { point, spot, directional };

/// A light of KHR_lights_punctual, in its units. It shines down its node's -Z.
struct Light {
  std::string name;
  LightKind kind = LightKind::point;
  vec3 color{1};
  float intensity = 1;
  float range = 0;        ///< Zero for no end.
  float inner_angle = 0;  ///< Of a spot, in radians from its axis.
  float outer_angle = 0;
};

/// What one morph target adds to each vertex at a weight of one. Each list may be absent.
struct Morph {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  std::vector<vec3> tangents;

  bool operator==(const Morph&) const = default;
};

/// Four more joints for each vertex. These weights are whole shares, and the first four divide what they leave.
struct FurtherInfluences {
  std::vector<glm::u16vec4> joints;
  std::vector<vec4> weights;

  bool operator==(const FurtherInfluences&) const = default;
};

/// Vertex data for an engine's own shaders, under its glTF name: "COLOR_1", "_WIND".
struct NamedAttribute {
  std::string name;
  int width = 4;  ///< How many of each value's components count.
  std::vector<vec4> values;

  bool operator==(const NamedAttribute&) const = default;
};

/// Triangles of one material. A front face is anticlockwise, or clockwise under a node whose world matrix mirrors.
/// Each attribute has one entry per position; all but positions and normals may be absent.
struct Primitive {
  std::vector<vec3> positions;
  std::vector<vec3> normals;           ///< Unit length.
  std::vector<std::vector<vec2>> uvs;  ///< By set. (0, 0) is the top left of the image.
  std::vector<vec4> colors;            ///< Linear RGBA, which multiplies the base colour.
  std::vector<glm::u16vec4> joints;    ///< Into the skin's joints. Present exactly where the mesh's nodes have a skin.
  std::vector<vec4> weights;           ///< Descending, and summing to one.
  std::vector<std::uint32_t> indices;  ///< Three for each triangle.
  int material = none;                 ///< Without one, glTF's default applies: white, metallic and rough.
  /// As authored: a unit xyz, and in w the sign of the bitangent. Without them, normal maps mean MikkTSpace's.
  std::vector<vec4> tangents;
  std::vector<Morph> morphs;  ///< One for each of its mesh's `morph_targets`.
  std::vector<FurtherInfluences> further_influences;
  std::vector<NamedAttribute> named_attributes;
  std::vector<int> variant_materials;  ///< None at all, or for each of the model's `variants` a material or `none`.

  bool operator==(const Primitive&) const = default;
};

struct MorphTarget {
  std::string name;
  float weight = 0;  ///< At rest.

  bool operator==(const MorphTarget&) const = default;
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
  std::vector<MorphTarget> morph_targets;
  std::vector<Primitive> lines;   ///< With two indices for each segment. They may lack normals.
  std::vector<Primitive> points;  ///< With one index for each point. They may lack normals.
  JsonText extras;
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

struct ExtensionMap {
  std::string key;  ///< Such as "clearcoatNormalTexture".
  Texture texture;
  float scale = 1;  ///< Of a normal map.

  bool operator==(const ExtensionMap&) const = default;
};

/// One of glTF's material extensions, for an engine to draw.
struct MaterialExtension {
  std::string name;  ///< Such as "KHR_materials_clearcoat".
  JsonText factors;  ///< An object with all its members but the maps.
  std::vector<ExtensionMap> maps;

  bool operator==(const MaterialExtension&) const = default;
};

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
  std::vector<MaterialExtension> extensions;
  JsonText extras;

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

/// Keys of the weights of the morph targets that a node draws, timed as a `Track`'s are.
struct MorphTrack {
  int node = none;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;
  /// For each key, a weight for each target. A cubic key has three such runs: in-tangents, values, out-tangents.
  std::vector<float> weights;
};

struct Clip {
  std::string name;
  std::string source;                    ///< Its name in the file that it came from, which renaming leaves alone.
  float seconds = 0;                     ///< No key is later. Zero for a pose.
  std::vector<Track> tracks;             ///< At most one for each node and property. The others stay at rest.
  std::vector<MorphTrack> morph_tracks;  ///< At most one for each node.
  JsonText extras;
};

/// What a file says of itself as a whole.
struct Notices {
  std::string copyright;
  std::string scene_name;
  JsonText extras;
  JsonText asset_extras;
  JsonText scene_extras;
};

/// A 3D asset as plain data, in metres, with Y up and +Z in front. Every node is part of the scene.
/// Each reader ends with `settle`, so that later code can trust what the comments in this file say.
///
/// Morph targets, further influences, named attributes, lines, points, variants, material extensions, cameras, lights,
/// extras and notices are only for other engines. Readers give them only where asked, and we pose and draw without.
struct Model {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<std::string> variants;  ///< The names of KHR_materials_variants.
  Notices notices;
  /// What the reader took off every position, in metres, where floats would have lost the shape so far out.
  glm::dvec3 removed_offset{0};
};

}  // namespace gg
