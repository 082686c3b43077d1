#include "greengames/model/normals.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

#include "greengames/model/edit.hpp"
#include "greengames/model/weld.hpp"

namespace gg {
namespace {

/// Around a vertex with more faces than this, only the first ones are averaged, which keeps the work linear.
constexpr std::size_t most_faces_averaged = 64;

/// Each face's unit normal (zero where it has no area) and, in w, twice its area.
std::vector<vec4> face_normals(const Primitive& primitive) {
  std::vector<vec4> faces(primitive.indices.size() / 3);
  for (std::size_t face = 0; face < faces.size(); ++face) {
    const auto corner = [&](int k) { return glm::dvec3(primitive.positions[primitive.indices[3 * face + k]]); };
    const glm::dvec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const double length = glm::length(across);
    faces[face] = length > 0 ? vec4(across / length, length) : vec4(0);
  }
  return faces;
}

/// By its series, since the system's cosine may differ in the last bit. For angles up to half a turn.
float cosine_of(double radians) {
  double sum = 1;
  for (int n = 24; n > 0; n -= 2) sum = 1 - sum * radians * radians / (n * (n - 1));
  return static_cast<float>(sum);
}

}  // namespace

// Each corner takes the mean, weighted by area, of the faces at its position that lie within the crease angle of its
// own. Corners of one vertex that arrive at the same normal go on sharing a vertex.
void make_normals(Primitive& primitive, float crease_degrees) {
  const std::vector<vec4> faces = face_normals(primitive);
  const std::vector<std::uint32_t> first = first_at_position(primitive.positions);
  const CornerFans fans(primitive.indices.size(), first.size(),
                        [&](std::uint32_t corner) { return first[primitive.indices[corner]]; });
  const float least_cosine = crease_degrees > 0 ? cosine_of(glm::radians(crease_degrees)) : 0.999999F;

  std::vector<std::uint32_t> sources;
  std::vector<vec3> normals;
  sources.reserve(first.size());
  normals.reserve(first.size());
  for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    const auto around = fans.at(vertex), averaged = around.first(std::min(around.size(), most_faces_averaged));
    const std::size_t first_made = sources.size();
    std::uint64_t last_joined = 0;  // A bit for each of the averaged faces.
    vec3 normal(0);
    for (const std::uint32_t corner : around) {
      const vec3 own(faces[corner / 3]);
      std::uint64_t joined = 0;
      for (std::size_t i = 0; i < averaged.size(); ++i)
        joined |= std::uint64_t{own == vec3(0) || glm::dot(own, vec3(faces[averaged[i] / 3])) >= least_cosine} << i;
      if (joined != last_joined || joined == 0) {
        vec3 sum(0);
        for (std::size_t i = 0; i < averaged.size(); ++i) {
          if ((joined >> i & 1) != 0) sum += vec3(faces[averaged[i] / 3]) * faces[averaged[i] / 3].w;
        }
        normal = normalize_or(sum, own == vec3(0) ? vec3(0, 1, 0) : own);
        last_joined = joined;
      }
      std::uint32_t& index = primitive.indices[corner];
      std::size_t made = std::max(first_made, sources.size() - std::min(sources.size(), most_faces_averaged));
      while (made < sources.size() && (sources[made] != index || normals[made] != normal)) ++made;
      if (made == sources.size()) {
        sources.push_back(index);
        normals.push_back(normal);
      }
      index = static_cast<std::uint32_t>(made);
    }
  }
  primitive.normals.clear();
  gather_vertices(primitive, sources);
  primitive.normals = std::move(normals);
}

}  // namespace gg
