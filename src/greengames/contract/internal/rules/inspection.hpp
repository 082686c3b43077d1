#pragma once

#include <array>
#include <deque>

#include "greengames/contract/check.hpp"
#include "greengames/contract/internal/rules/object.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/gltf/component.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/math.hpp"

/// What the rules learn of a file. Each `check_` function reads what those above it have filled in.
namespace gg::contract {

using gltf::Component;

/// How far a length may be from 1: enough for values that were rounded to bytes.
inline constexpr double direction_tolerance = 0.00674;
inline constexpr double rotation_tolerance = 0.00769;

/// While every number and every node's whole scale is within this, no drawn position can overflow a float.
inline constexpr double largest_safe_number = 1e9;
inline constexpr Rule enormous{
    Code::invalid_data, "export it in world units, with its scale applied", {}, Severity::warning};

/// What a buffer view or an accessor holds. glTF lets each serve one purpose.
enum class Use : std::uint8_t { unused, vertices, indices, image, binds, key_times, key_values, sparse };

struct View {
  std::optional<std::uint64_t> length;
  std::uint64_t offset = 0;
  std::uint64_t stride = 0;  ///< 0 where it has none.
  ByteView bytes;            ///< Decoded. Empty unless it lies within data that the file holds.
  Use use = Use::unused;
  std::optional<std::size_t> first_attribute;  ///< An accessor.
};

enum class Element : std::uint8_t { scalar, vec2, vec3, vec4, mat2, mat3, mat4 };
inline constexpr std::array<std::string_view, 7> shape_names{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};

/// Sets of number formats, as bits.
namespace formats {
inline constexpr unsigned i8 = 1, u8 = 2, i16 = 4, u16 = 8, u32 = 16, f32 = 32;
inline constexpr unsigned normalized_shift = 6;
inline constexpr unsigned signed_unit = (i8 | i16) << normalized_shift;
inline constexpr unsigned unsigned_unit = (u8 | u16) << normalized_shift;
}  // namespace formats

/// What an accessor's values must be, beyond finite and within its declared bounds.
struct Demands {
  bool unit_vectors = false;  ///< Normals and tangents.
  bool colors = false;
  bool rotations = false;
  bool cubic_rotations = false;
  std::optional<std::uint64_t> vertex_count;  ///< Of the smallest primitive that it indexes.
};

/// The elements that a sparse accessor replaces.
struct Sparse {
  std::uint64_t count = 0;
  Component index_type = Component::uint32;
  ByteView indices;
  ByteView values;
};

struct Accessor {
  std::optional<Element> shape;
  std::optional<Component> component;
  bool normalized = false;
  std::optional<std::uint64_t> count;
  std::optional<std::size_t> view;
  std::uint64_t offset = 0;
  Json min;  ///< Missing unless sound.
  Json max;
  bool has_bounds = false;
  ByteView bytes;  ///< From its first element to its last. Empty unless that can be read.
  std::uint64_t stride = 0;
  std::optional<Sparse> sparse;  ///< Only where all of the accessor can be read. Without a view, the rest is zero.
  Use use = Use::unused;
  Demands demands;

  // These need `shape` and `component`.
  [[nodiscard]] std::size_t components() const;
  [[nodiscard]] std::size_t component_bytes() const;
  /// The offset of a component within an element. Matrix columns start on multiples of four bytes.
  [[nodiscard]] std::size_t component_offset(std::size_t index) const;
  [[nodiscard]] std::size_t element_bytes() const;

  [[nodiscard]] bool is(Element wanted, unsigned allowed_formats) const;
};

struct Primitive {
  std::vector<std::size_t> joints;  ///< Accessors by set; empty unless all are sound.
  std::vector<std::size_t> weights;
};

struct Mesh {
  std::vector<Primitive> primitives;
  std::uint64_t triangles = 0;
  bool draws = false;  ///< Whether a triangle has positions.
  bool has_rigid_part = false;
  std::size_t morph_targets = 0;
  std::optional<std::size_t> joint_count;  ///< Of the smallest skin that it is used with.
};

/// What a material asks of the primitives that it is on.
struct MaterialNeeds {
  std::uint64_t uv_sets = 0;
  bool tangents = false;  ///< It needs a direction along the surface, and has no normal map to derive one from.
};

/// What animations need to know of a node.
struct NodeFacts {
  bool has_matrix = false;
  std::size_t morph_targets = 0;
};

struct Inspection : Schema {
  std::optional<ByteView> binary;
  std::deque<Bytes> decoded;  ///< Data URIs and compressed views.
  std::uint64_t decoded_bytes = 0;
  std::uint64_t image_bytes = 0;
  Stats stats;
  std::vector<View> views;
  std::vector<Accessor> accessors;
  std::vector<MaterialNeeds> materials;
  std::size_t variants = 0, cameras = 0, lights = 0;
  std::vector<Mesh> meshes;
  std::vector<NodeFacts> nodes;
  bool draws = false;

  [[nodiscard]] bool allows_morphs() const { return profile[Limit::morphs] > 0; }

  [[nodiscard]] std::uint64_t most_values_read() const {
    return std::max<std::uint64_t>(max_values_read,
                                   profile.whole ? values_read_per_byte * (stats.bytes + decoded_bytes) : 0);
  }

  /// Records what a view holds, and reports a second purpose, or a stride on anything but vertices.
  void use_view(std::size_t index, Use use, const Where& where);
  /// The same for an accessor and its view. Null where there is no index.
  Accessor* use_accessor(std::optional<std::size_t> index, Use use, const Where& where);
  /// Whether the accessor has that shape and one of those formats. Reports it if not.
  bool expect(const Accessor& accessor, Element shape, unsigned allowed_formats, const Where& where);
};

/// Finds the chunks. Gives the JSON text, or nothing where there is none to check.
std::optional<std::string_view> check_container(ByteView glb, Inspection& inspection);
/// Buffers and buffer views.
void check_buffers(Object& root, Inspection& inspection);
void check_accessors(Object& root, Inspection& inspection);
/// Images, samplers and textures.
void check_textures(Object& root, Inspection& inspection);
/// Materials and their variants.
void check_materials(Object& root, Inspection& inspection);
void check_cameras_and_lights(Object& root, Inspection& inspection);
void check_meshes(Object& root, Inspection& inspection);
/// Nodes, skins and scenes.
void check_hierarchy(Object& root, Inspection& inspection);
void check_animations(Object& root, Inspection& inspection);
/// The numbers in the binary chunk.
void check_values(Inspection& inspection);

/// Under a whole profile, takes the `uri` of a buffer or an image, and gives what a data URI holds. Another file is a
/// warning, or an error where the profile has a limit that it could break.
[[nodiscard]] ByteView read_uri(Object& object, bool is_image, Inspection& inspection);

/// Checks the `weights` of a mesh or node, which must be `targets` numbers.
void check_morph_weights(Object& object, std::size_t targets, const Inspection& inspection);

/// How many times a node draws its mesh, by EXT_mesh_gpu_instancing.
[[nodiscard]] std::uint64_t read_instances(Object& node, Inspection& inspection);

/// An image that only an extension may use, and that we do not decode: KTX2 or AVIF.
struct GpuImage {
  std::string_view mime_type;
  std::uint32_t width = 0, height = 0;
};

[[nodiscard]] std::optional<GpuImage> probe_gpu_image(ByteView file);

/// Whether everything before the pixels of a probed image is in order. A JPEG must also be grey or of three channels.
[[nodiscard]] bool has_sound_header(ByteView file, media::ImageFormat format);

/// Whether a node's matrix passes as translation, rotation and scale by the Khronos validator's measure: rebuilt from
/// those, its 1-norm moves by under 5e-5. A long translation can hide shear from that; `is_decomposable` sees it.
[[nodiscard]] bool passes_as_transform(const mat4& matrix);

/// Calls `job(object, index)` for each named thing of a top-level list, once `things` has an entry for each.
void check_each(Object& root, std::string_view key, auto& things, const auto& job) {
  things.resize(root.length(key));
  root.children(key, Need::optional, [&](Object& object, std::size_t index) {
    object.string("name");
    job(object, index);
  });
}

}  // namespace gg::contract
