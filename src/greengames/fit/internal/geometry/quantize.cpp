// Values are only rounded here; the writer then finds the smallest type that holds them exactly. Positions become
// 16-bit fractions where they lie within a metre of their node, or are skinned, since bind matrices can undo a scale
// and no node then gains one. Others stay floats, on a grid that clears their low bits. How far rounding moves a vertex
// is scaled by the most that any pose stretches its space.

#include <glm/ext/matrix_transform.hpp>
#include <meshoptimizer.h>

#include <algorithm>

#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/rounding.hpp"
#include "greengames/gltf/component.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

using gltf::snapped;

/// The parts of the tolerance that positions and weights may use.
constexpr float position_share = 0.12F, weight_share = 0.5F;
/// Under compression each bit costs. Rounded weights move only a few vertices, and those along the bend of a joint.
constexpr float packed_weight_share = 5, coarsest_packed_position = 1e-3F;
/// However large the model, positions stay this exact, in metres, because a player may stand next to any part of it.
constexpr float coarsest_position = 2.5e-4F;
constexpr float half_diagonal = 0.8661F;  // Of a unit cube: the farthest that rounding moves a point.
constexpr float short_step = 1 / gltf::full_code<std::int16_t>;

/// Meshes whose positions are in one space, and so share a grid: one rigid mesh, or all those of a skin.
struct Space {
  std::vector<Primitive*> primitives;  ///< Triangles only.
  std::vector<Primitive*> shapes;      ///< With lines and points.
  int skin = none;
  float stretch = 0;  ///< The most metres that one unit ever spans.
};

std::vector<Space> spaces_of(Model& model, const Poses& poses) {
  std::vector<float> stretches(model.nodes.size());
  for (const auto& pose : poses) {
    for (std::size_t node = 0; node < pose.size(); ++node)
      stretches[node] = std::max(stretches[node], stretch_of(pose[node]));
  }
  std::vector<Space> spaces(model.meshes.size() + model.skins.size());
  std::vector<bool> listed(model.meshes.size());
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Node& node = model.nodes[index];
    if (node.mesh == none) continue;
    Space& space = spaces[node.skin == none ? node.mesh : model.meshes.size() + node.skin];
    space.skin = node.skin;
    if (node.skin == none) space.stretch = std::max(space.stretch, stretches[index]);
    if (listed[node.mesh]) continue;
    listed[node.mesh] = true;
    for (Primitive& primitive : model.meshes[node.mesh].primitives) space.primitives.push_back(&primitive);
    for_each_shape(model.meshes[node.mesh], [&](Primitive& shape) { space.shapes.push_back(&shape); });
  }
  std::erase_if(spaces, [](const Space& space) { return space.shapes.empty(); });
  for (Space& space : spaces) {
    for (std::size_t j = 0; space.skin != none && j < model.skins[space.skin].joints.size(); ++j) {
      const Skin& skin = model.skins[space.skin];
      space.stretch = std::max(space.stretch, stretches[skin.joints[j]] * stretch_of(skin.inverse_binds[j]));
    }
  }
  return spaces;
}

/// What a morph target adds to a position is rounded as finely as that position, which is now in units of `range`.
void quantize_displacements(const Space& space, float range, float grid) {
  for (Primitive* shape : space.shapes) {
    for (Morph& morph : shape->morphs) {
      for (vec3& added : morph.positions) added = on_grid(added / range, grid);
    }
  }
}

/// Returns the farthest that a vertex moved, in metres.
float quantize_positions(const Space& space, Model& model, float allowed, const Job& job) {
  float extent = 0;
  for (const Primitive* shape : space.shapes) {
    for (const vec3 p : shape->positions) extent = std::max({extent, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  }
  if (job.packs()) {
    // A small part of a large model may be looked at alone.
    constexpr float least_steps = 1024;
    const float grid = grid_within(std::min(allowed / half_diagonal / space.stretch, extent / least_steps));
    if (grid == 0) return 0;
    quantize_displacements(space, 1, grid);
    return round_positions_for_packing(space.shapes, grid) * space.stretch;
  }
  const float range = space.skin != none && extent > 0 ? extent : 1;
  const bool as_shorts = job.profile.allows(Extension::quantization) && extent <= range &&
                         range * short_step * half_diagonal * space.stretch <= allowed;
  const float grid = grid_within(std::min(allowed / half_diagonal / space.stretch, extent * short_step));
  float worst = 0;
  for (Primitive* shape : space.shapes) {
    for (vec3& position : shape->positions) {
      const vec3 stored = as_shorts ? snapped<std::int16_t>(position / range) : on_grid(position, grid);
      const vec3 moved = (as_shorts ? stored * range : stored) - position;
      worst = std::max(worst, glm::dot(moved, moved));
      position = stored;
    }
  }
  quantize_displacements(space, as_shorts ? range : 1, as_shorts ? grid_within(short_step) : grid);
  if (as_shorts && space.skin != none) {
    for (mat4& inverse_bind : model.skins[space.skin].inverse_binds)
      inverse_bind = glm::scale(inverse_bind, vec3(range));
  }
  return std::sqrt(worst) * space.stretch;
}

void quantize_uvs(std::vector<vec2>& uvs, bool repeats) {
  constexpr float slack = 1e-4F, float_grid = 0x1p-15F;
  Box box;
  for (const vec2 uv : uvs) box.add(vec3(uv, 0));
  vec2 shift(0);
  for (int axis = 0; axis < 2 && repeats; ++axis) {
    if (box.min[axis] < -slack || box.max[axis] > 1 + slack) shift[axis] = std::ceil(box.max[axis] - slack) - 1;
  }
  const vec2 low = vec2(box.min) - shift, high = vec2(box.max) - shift;
  const float least = std::min(low.x, low.y), most = std::max(high.x, high.y);
  for (vec2& uv : uvs) {
    if (most > 1 + slack || least < -1 - slack) {
      uv = on_grid(uv - shift, float_grid);
    } else {
      uv = least < -slack ? snapped<std::int16_t>(uv - shift) : snapped<std::uint16_t>(uv - shift);
    }
  }
}

/// Eight linear bits are too few for dark colours.
void quantize_colors(std::vector<vec4>& colors) {
  const bool as_bytes = std::ranges::all_of(colors, [](vec4 color) {
    const vec3 error = glm::abs(vec3(snapped<std::uint8_t>(color) - color));
    return glm::all(glm::lessThanEqual(error, vec3(color) * 0.02F + 1e-4F));
  });
  for (vec4& color : colors) color = as_bytes ? snapped<std::uint8_t>(color) : snapped<std::uint16_t>(color);
}

void quantize_directions(Primitive& primitive, const Job& job) {
  if (!job.profile.allows(Extension::quantization)) return;
  for (Morph& morph : primitive.morphs) {
    for (std::vector<vec3>* list : {&morph.normals, &morph.tangents}) {
      const bool as_bytes =
          std::ranges::all_of(*list, [](vec3 added) { return glm::clamp(added, -1.F, 1.F) == added; });
      for (vec3& added : *list) added = as_bytes ? snapped<std::int8_t>(added) : on_grid(added, 0x1p-7F);
    }
  }
  if (job.packs()) return round_directions_for_packing(primitive);
  for (vec3& normal : primitive.normals) normal = snapped<std::int8_t>(normal);
  for (vec4& tangent : primitive.tangents) tangent = snapped<std::int8_t>(tangent);
}

void quantize_surface(Primitive& primitive, const Model& model, std::span<const int> image_sides, const Job& job) {
  quantize_directions(primitive, job);
  quantize_colors(primitive.colors);
  for (NamedAttribute& named : primitive.named_attributes) {
    if (named.name.starts_with("COLOR_")) quantize_colors(named.values);
  }
  if (job.packs()) {
    const std::vector<float> grids = uv_grids_for_packing(primitive, model, image_sides);
    for (std::size_t set = 0; set < grids.size(); ++set) {
      for (vec2& uv : primitive.uvs[set]) uv = on_grid(uv, grids[set]);
    }
    return;
  }
  const auto repeats = [](const Texture& texture) {
    return texture.wrap_u == Wrap::repeat && texture.wrap_v == Wrap::repeat;
  };
  // A whole profile's UVs may also serve maps and shaders that are not in the file.
  const bool may_shift = !job.profile.whole && primitive.material != none &&
                         model.materials[primitive.material].extensions.empty() &&
                         std::ranges::all_of(model.materials[primitive.material].textures, repeats);
  for (std::vector<vec2>& uvs : primitive.uvs) quantize_uvs(uvs, may_shift);
}

/// Orders triangles for the GPU's vertex cache, and vertices by first use.
void order_for_drawing(Primitive& primitive) {
  constexpr unsigned cache_size = 16;
  std::vector<std::uint32_t>& indices = primitive.indices;
  meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(), primitive.positions.size(),
                                  cache_size);
  drop_unused_vertices(primitive);
}

}  // namespace

void quantize(Model& model, const Model& motion, std::span<const int> image_sides, float tolerance, Job& job) {
  constexpr std::size_t moments = 64;
  const Poses poses = spread_poses(motion, moments);
  const float allowed = tolerance * rest_box(model).diagonal();
  const float position_error =
      std::min(position_share * allowed, job.packs() ? coarsest_packed_position : coarsest_position);
  // A skin's binds may take on a scale, which all its meshes, and no others, must have.
  if (!job.packs()) unshare_meshes(model, [](const Node& node) { return node.skin != none; });
  const std::vector<Space> spaces = spaces_of(model, poses);
  std::vector<float> errors(spaces.size());
  job.host.for_each(spaces.size(), [&](std::size_t i) {
    const Space& space = spaces[i];
    const auto has_four = [](const Primitive* primitive) { return primitive->further_influences.empty(); };
    if (space.skin != none && std::ranges::all_of(space.primitives, has_four))
      errors[i] = quantize_weights(space.primitives, model.skins[space.skin], poses,
                                   (job.packs() ? packed_weight_share : weight_share) * allowed);
    if (job.packs())
      std::ranges::for_each(space.primitives, [](Primitive* primitive) { drop_flat_normals(*primitive); });
    errors[i] += quantize_positions(space, model, position_error, job);
    for (Primitive* primitive : space.primitives) {
      quantize_surface(*primitive, model, image_sides, job);
      weld(*primitive);
      job.packs() ? order_for_packing(*primitive) : order_for_drawing(*primitive);
    }
  });
  if (!errors.empty()) job.record(QuantizedVertices{}, std::ranges::max(errors));
  const auto flat =
      std::ranges::count_if(all_primitives(model), [](const Primitive* one) { return one->normals.empty(); });
  if (flat > 0) job.record(DroppedFlatNormals{static_cast<std::uint64_t>(flat)});
}

}  // namespace gg::fit
