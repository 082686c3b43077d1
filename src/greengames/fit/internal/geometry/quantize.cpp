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
/// However large the model, positions stay this exact, in metres, because a player may stand next to any part of it.
constexpr float coarsest_position = 2.5e-4F;
constexpr float half_diagonal = 0.8661F;  // Of a unit cube: the farthest that rounding moves a point.
constexpr float short_step = 1 / gltf::full_code<std::int16_t>;

float stretch_of(const mat4& matrix) {
  return std::max({glm::length(vec3(matrix[0])), glm::length(vec3(matrix[1])), glm::length(vec3(matrix[2]))});
}

/// Meshes whose positions are in one space, and so share a grid: one rigid mesh, or all those of a skin.
struct Space {
  std::vector<Primitive*> primitives;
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
  }
  std::erase_if(spaces, [](const Space& space) { return space.primitives.empty(); });
  for (Space& space : spaces) {
    for (std::size_t j = 0; space.skin != none && j < model.skins[space.skin].joints.size(); ++j) {
      const Skin& skin = model.skins[space.skin];
      space.stretch = std::max(space.stretch, stretches[skin.joints[j]] * stretch_of(skin.inverse_binds[j]));
    }
  }
  return spaces;
}

/// Returns the farthest that a vertex moved, in metres.
float quantize_positions(const Space& space, Model& model, float allowed) {
  float extent = 0;
  for (const Primitive* primitive : space.primitives) {
    for (const vec3 p : primitive->positions) extent = std::max({extent, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  }
  const float range = space.skin != none && extent > 0 ? extent : 1;
  const bool as_shorts = extent <= range && range * short_step * half_diagonal * space.stretch <= allowed;
  const float grid = grid_within(std::min(allowed / half_diagonal / space.stretch, extent * short_step));
  float worst = 0;
  for (Primitive* primitive : space.primitives) {
    for (vec3& position : primitive->positions) {
      const vec3 stored = as_shorts ? snapped<std::int16_t>(position / range) : on_grid(position, grid);
      const vec3 moved = (as_shorts ? stored * range : stored) - position;
      worst = std::max(worst, glm::dot(moved, moved));
      position = stored;
    }
  }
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

void quantize_surface(Primitive& primitive, const Model& model) {
  for (vec3& normal : primitive.normals) normal = snapped<std::int8_t>(normal);
  quantize_colors(primitive.colors);
  const auto repeats = [](const Texture& texture) {
    return texture.wrap_u == Wrap::repeat && texture.wrap_v == Wrap::repeat;
  };
  for (std::vector<vec2>& uvs : primitive.uvs) {
    quantize_uvs(
        uvs, primitive.material != none && std::ranges::all_of(model.materials[primitive.material].textures, repeats));
  }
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

void quantize(Model& model, const Model& motion, float tolerance, Job& job) {
  constexpr std::size_t moments = 64;
  const Poses poses = spread_poses(motion, moments);
  const float allowed = tolerance * rest_box(model).diagonal();
  const std::vector<Space> spaces = spaces_of(model, poses);
  std::vector<float> errors(spaces.size());
  job.host.for_each(spaces.size(), [&](std::size_t i) {
    const Space& space = spaces[i];
    if (space.skin != none)
      errors[i] = quantize_weights(space.primitives, model.skins[space.skin], poses, weight_share * allowed);
    errors[i] += quantize_positions(space, model, std::min(position_share * allowed, coarsest_position));
    for (Primitive* primitive : space.primitives) {
      quantize_surface(*primitive, model);
      weld(*primitive);
      order_for_drawing(*primitive);
    }
  });
  if (!errors.empty()) job.record(QuantizedVertices{}, std::ranges::max(errors));
}

}  // namespace gg::fit
