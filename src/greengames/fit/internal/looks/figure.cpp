#include "greengames/fit/internal/looks/figure.hpp"

#include <glm/matrix.hpp>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/tangents.hpp"

namespace gg::fit {
namespace {

const Material gltf_default{.metallic = 1};

}  // namespace

Figure::Figure(const Model& model, std::span<const mat4> world) : model_(model) {
  for_each_drawn(model, [&](int node, const Primitive& primitive) { add_part(node, primitive, world); });
  for (const vec3 position : positions) box.add(position);
}

void Figure::add_part(int node, const Primitive& primitive, std::span<const mat4> world) {
  const auto first = static_cast<std::uint32_t>(positions.size());
  const Material& material = primitive.material == none ? gltf_default : model_.materials[primitive.material];
  Part& part = parts.emplace_back(node, &primitive, &material, first, static_cast<std::uint32_t>(triangles.size()));
  const std::vector<mat4> palette = palette_of(model_, node, world);
  const auto matrix_at = [&](std::size_t v) { return mat3(blended_matrix(primitive, v, palette)); };
  positions.append_range(skinned_positions(primitive, palette));
  const mat3 rigid = normal_matrix(palette.front());
  for (std::size_t v = 0; v < primitive.normals.size(); ++v) {
    const mat3 turn = primitive.joints.empty() ? rigid : normal_matrix(matrix_at(v));
    normals.push_back(normalize_or(turn * primitive.normals[v], {0, 0, 1}));
  }
  normals.resize(positions.size(), {0, 0, 1});

  const bool mirrored = glm::determinant(mat3(world[node])) < 0;
  const glm::uvec3 order = mirrored ? glm::uvec3(0, 2, 1) : glm::uvec3(0, 1, 2);
  const std::vector<std::uint32_t>& indices = primitive.indices;
  for (std::size_t i = 0; i < indices.size(); i += 3)
    triangles.push_back(first + glm::uvec3(indices[i + order.x], indices[i + order.y], indices[i + order.z]));
  part_numbers_.resize(triangles.size(), parts.size() - 1);

  const Texture& relief = material.texture(TextureSlot::normal);
  if ((relief.image == none && primitive.tangents.empty()) || primitive.normals.empty()) return;
  const std::vector<vec4> made =
      primitive.tangents.empty() ? corner_tangents(primitive, relief.uv_set) : std::vector<vec4>();
  part.corner_tangents.reserve(indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::size_t corner = i / 3 * 3 + order[static_cast<int>(i % 3)];
    const vec4 own = made.empty() ? primitive.tangents[indices[corner]] : made[corner];
    const mat3 matrix = primitive.joints.empty() ? mat3(palette.front()) : matrix_at(indices[corner]);
    part.corner_tangents.emplace_back(normalize_or(matrix * vec3(own), {1, 0, 0}), mirrored ? -own.w : own.w);
  }
}

std::vector<vec3> Figure::positions_in(std::span<const mat4> world) const { return posed_positions(model_, world); }

mat3 Figure::frame_at(Spot spot) const {
  const Part& part = part_of(spot.triangle);
  vec3 tangent(0), bitangent(0);
  for (int k = 0; k < 3; ++k) {
    const vec4 own = part.corner_tangents[std::size_t{3} * (spot.triangle - part.first_triangle) + k];
    tangent += vec3(own) * spot.shares[k];
    bitangent += glm::cross(normals[triangles[spot.triangle][k]], vec3(own)) * (own.w * spot.shares[k]);
  }
  return {normalize_or(tangent, {1, 0, 0}), normalize_or(bitangent, {0, 1, 0}), normal_at(spot)};
}

Maps::Patch Figure::patch_at(Spot spot, int uv_set, float footprint) const {
  const Part& part = part_of(spot.triangle);
  const std::vector<vec2>& uvs = part.primitive->uvs[uv_set];
  const glm::uvec3 t = triangles[spot.triangle] - part.first_vertex;
  const vec2 s = uvs[t.y] - uvs[t.x], u = uvs[t.z] - uvs[t.x];
  const float spanned = glm::length(span_of(spot.triangle));
  return {uvs[t.x] + s * spot.shares.y + u * spot.shares.z,
          spanned > 0 ? footprint * std::sqrt(std::abs(s.x * u.y - s.y * u.x) / spanned) : 0};
}

float Figure::alpha_at(Spot spot, const Maps& maps, float footprint) const {
  const Part& part = part_of(spot.triangle);
  const Texture& map = part.material->texture(TextureSlot::base_color);
  float alpha = part.material->base_color.a;
  if (!part.primitive->colors.empty()) alpha *= value_at(part.primitive->colors, spot).a;
  return map.image == none ? alpha : alpha * maps.numbers(map, patch_at(spot, map.uv_set, footprint)).a;
}

Look Figure::look_at(Spot spot, const Maps& maps, float footprint) const {
  using enum TextureSlot;
  const Part& part = part_of(spot.triangle);
  const Material& material = *part.material;
  Look look{material.base_color, normal_at(spot), material.emissive, 1, material.roughness, material.metallic};
  if (!part.primitive->colors.empty()) look.color *= value_at(part.primitive->colors, spot);
  int patched_set = none;
  Maps::Patch patch;
  vec4 surface(1);
  for (const TextureSlot slot : texture_slots) {
    const Texture& map = material.texture(slot);
    if (map.image == none) continue;
    if (map.uv_set != patched_set) patch = patch_at(spot, patched_set = map.uv_set, footprint);
    if (slot == base_color) {
      look.color *= maps.color(map, patch);
    } else if (slot == metallic_roughness) {
      surface = maps.numbers(map, patch);
    } else if (slot == occlusion) {
      const float open = map == material.texture(metallic_roughness) ? surface.r : maps.numbers(map, patch).r;
      look.occlusion = glm::mix(1.F, open, material.occlusion_strength);
    } else if (slot == emissive) {
      look.emissive *= vec3(maps.color(map, patch));
    } else if (!part.corner_tangents.empty()) {
      const vec3 tilt = (vec3(maps.numbers(map, patch)) * 2.F - 1.F) * vec3(vec2(material.normal_scale), 1);
      look.normal = normalize_or(frame_at(spot) * tilt, look.normal);
    }
  }
  look.roughness *= surface.g;
  look.metallic *= surface.b;
  if (material.alpha_mode == AlphaMode::opaque) look.color.a = 1;
  return look;
}

}  // namespace gg::fit
