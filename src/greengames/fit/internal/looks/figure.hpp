#pragma once

#include <span>
#include <vector>

#include "greengames/fit/internal/looks/maps.hpp"

namespace gg::fit {

/// What a material makes of one point of a surface. Colours are linear, and the normal is in the world.
struct Look {
  vec4 color{1};
  vec3 normal{0, 0, 1};
  vec3 emissive{0};
  float occlusion = 1;
  float roughness = 1;
  float metallic = 0;
};

/// A point of a triangle, as the shares of its three corners.
struct Spot {
  std::uint32_t triangle = 0;
  vec3 shares{1.F / 3};
};

/// A model's drawn triangles in one pose, in the world, with their fronts anticlockwise. The model must outlive it.
class Figure {
 public:
  struct Part {
    int node;
    const Primitive* primitive;
    const Material* material;
    std::uint32_t first_vertex;
    std::uint32_t first_triangle;
    std::vector<vec4> corner_tangents;  ///< Only where there is a normal map, or the primitive has its own.
  };

  Figure(const Model& model, std::span<const mat4> world);

  /// The vertices in another pose.
  [[nodiscard]] std::vector<vec3> positions_in(std::span<const mat4> world) const;

  [[nodiscard]] const Part& part_of(std::uint32_t triangle) const { return parts[part_numbers_[triangle]]; }
  /// The normal times twice the area.
  [[nodiscard]] vec3 span_of(std::uint32_t triangle) const {
    const glm::uvec3 t = triangles[triangle];
    return glm::cross(positions[t.y] - positions[t.x], positions[t.z] - positions[t.x]);
  }
  [[nodiscard]] float area_of(std::uint32_t triangle) const { return glm::length(span_of(triangle)) / 2; }
  [[nodiscard]] vec3 position_at(Spot spot) const { return blend(positions, 0, spot); }
  [[nodiscard]] vec3 normal_at(Spot spot) const { return normalize_or(blend(normals, 0, spot), {0, 0, 1}); }
  /// Of one of the attributes of the triangle's primitive.
  template <class Value>
  [[nodiscard]] Value value_at(const std::vector<Value>& values, Spot spot) const {
    return blend(values, part_of(spot.triangle).first_vertex, spot);
  }
  /// The tangent, bitangent and normal, of a part that has tangents.
  [[nodiscard]] mat3 frame_at(Spot spot) const;

  /// Maps are averaged over a patch `footprint` metres across.
  [[nodiscard]] Look look_at(Spot spot, const Maps& maps, float footprint) const;
  [[nodiscard]] float alpha_at(Spot spot, const Maps& maps, float footprint) const;

  std::vector<Part> parts;
  std::vector<vec3> positions, normals;
  std::vector<glm::uvec3> triangles;
  Box box;

 private:
  template <class Value>
  [[nodiscard]] Value blend(const std::vector<Value>& values, std::uint32_t first, Spot spot) const {
    const glm::uvec3 t = triangles[spot.triangle] - first;
    return values[t.x] * spot.shares.x + values[t.y] * spot.shares.y + values[t.z] * spot.shares.z;
  }
  void add_part(int node, const Primitive& primitive, std::span<const mat4> world);
  [[nodiscard]] Maps::Patch patch_at(Spot spot, int uv_set, float footprint) const;

  const Model& model_;
  std::vector<std::uint32_t> part_numbers_;  // By triangle.
};

}  // namespace gg::fit
