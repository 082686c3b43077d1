// Subtracting a convex shape from triangles. Most are wholly inside or outside, which the shape's box, two ellipsoids
// and its planes settle in turn. Any other is clipped by the planes that it crosses, in its own barycentric
// coordinates. That leaves the convex polygon to remove, and the ring between that polygon and the triangle is filled
// with new triangles, whose vertices mix the attributes of the three corners.
#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/model/influences.hpp"

namespace gg::fo3d {
namespace {

/// A point of a triangle, as the weights of its corners.
using Barycentric = glm::dvec3;

/// Below this share of a triangle's area, a fragment is rounding error.
constexpr double least_area = 1e-9;

double area(const Barycentric& a, const Barycentric& b, const Barycentric& c) { return glm::dot(a, glm::cross(b, c)); }

/// Points this near a plane are on it: a few float roundings at the size of the shape's coordinates.
float tolerance_of(const Box& box) { return 1e-6F * glm::length(glm::max(glm::abs(box.min), glm::abs(box.max))); }

using Corners = std::array<std::uint32_t, 3>;

/// The ellipsoids within and around a shape. They settle most triangles near a round one, whose planes are many.
class Shell {
 public:
  Shell(const CutShape& shape, float tolerance) : centre_(shape.box.centre()), scale_(1.F / shape.box.size()) {
    const float margin = 2 * tolerance * glm::length(scale_);
    outer_ = inner_ = shape.reach + margin;
    for (const vec4 plane : shape.planes) {
      inner_ = std::min(inner_, -glm::dot(plane, vec4(centre_, 1)) / glm::length(vec3(plane) / scale_) - margin);
    }
    inner_ = std::max(inner_, 0.F);
  }

  enum class Side { inside, outside, unknown };

  [[nodiscard]] Side side_of(const Corners& corners, std::span<const vec3> points) const {
    const auto at = [&](int k) { return (points[corners[k]] - centre_) * scale_; };
    const vec3 a = at(0), b = at(1), c = at(2), towards = a + b + c;
    if (std::max({glm::dot(a, a), glm::dot(b, b), glm::dot(c, c)}) < inner_ * inner_) return Side::inside;
    const float nearest = std::min({glm::dot(a, towards), glm::dot(b, towards), glm::dot(c, towards)});
    return nearest > outer_ * glm::length(towards) ? Side::outside : Side::unknown;
  }

 private:
  vec3 centre_;
  vec3 scale_;  ///< Makes the ellipsoids spheres.
  float inner_;
  float outer_;
};

class Cutter {
 public:
  Cutter(Surface& surface, const CutShape& shape)
      : surface_(surface), shape_(shape), tolerance_(tolerance_of(shape.box)), shell_(shape, tolerance_) {}

  void run() {
    const vec3 low = shape_.box.min - tolerance_, high = shape_.box.max + tolerance_;
    std::vector<std::uint8_t> beyond_box(surface_.rest.size());
    std::ranges::transform(surface_.rest, beyond_box.begin(), [&](vec3 p) {
      return (p.x < low.x) | (p.y < low.y) << 1 | (p.z < low.z) << 2 | (p.x > high.x) << 3 | (p.y > high.y) << 4 |
             (p.z > high.z) << 5;
    });
    std::vector<std::uint32_t>& indices = surface_.primitive.indices;
    auto kept = indices.begin();
    for (auto at = indices.begin(); at != indices.end(); at += 3) {
      const Corners corners{at[0], at[1], at[2]};
      if ((beyond_box[corners[0]] & beyond_box[corners[1]] & beyond_box[corners[2]]) != 0 || !cut(corners)) {
        kept = std::ranges::copy(corners, kept).out;
      }
    }
    indices.erase(kept, indices.end());
    indices.append_range(fragments_);
  }

 private:
  [[nodiscard]] glm::dvec3 distances(const Corners& corners, std::size_t plane) const {
    glm::dvec3 found;
    for (int k = 0; k < 3; ++k) {
      const double distance = glm::dot(glm::dvec4(shape_.planes[plane]), glm::dvec4(surface_.rest[corners[k]], 1));
      found[k] = std::abs(distance) <= tolerance_ ? 0 : distance;
    }
    return found;
  }

  /// False where the triangle stays whole. Otherwise what is left of it, if anything, is in `fragments_`.
  bool cut(const Corners& corners) {
    const Shell::Side side = shell_.side_of(corners, surface_.rest);
    if (side != Shell::Side::unknown) return side == Shell::Side::inside;
    planes_.clear();
    const mat3 points(surface_.rest[corners[0]], surface_.rest[corners[1]], surface_.rest[corners[2]]);
    for (std::size_t plane = 0; plane < shape_.planes.size(); ++plane) {
      const vec3 rough = vec3(shape_.planes[plane]) * points;  // Floats are enough for the many that are far off.
      if (std::max({rough.x, rough.y, rough.z}) + shape_.planes[plane].w < -tolerance_) continue;
      const glm::dvec3 d = distances(corners, plane);
      if (std::min({d.x, d.y, d.z}) >= 0 && d != glm::dvec3(0)) return false;
      planes_.push_back(plane);
    }
    if (planes_.empty()) return true;

    inside_ = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (const std::size_t plane : planes_) {
      const glm::dvec3 d = distances(corners, plane);
      if (d == glm::dvec3(0)) {
        const auto at = [&](int k) { return surface_.rest[corners[k]]; };
        if (glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), vec3(shape_.planes[plane])) < 0) return false;
      }
      clip(d);
      if (inside_.size() < 3) return false;
    }
    double removed = 0;
    for (std::size_t i = 2; i < inside_.size(); ++i) removed += area(inside_[0], inside_[i - 1], inside_[i]);
    if (removed < least_area) return false;
    fill_around_inside(corners);
    return true;
  }

  /// Keeps the part of `inside_` that is behind a plane, given the corners' distances from it.
  void clip(const glm::dvec3& corner_distances) {
    if (std::ranges::all_of(inside_, [&](const Barycentric& p) { return glm::dot(p, corner_distances) <= 0; })) return;
    clipped_.clear();
    for (std::size_t i = 0; i < inside_.size(); ++i) {
      const Barycentric &from = inside_[i], &to = inside_[i + 1 == inside_.size() ? 0 : i + 1];
      const double a = glm::dot(from, corner_distances), b = glm::dot(to, corner_distances);
      if (a <= 0) clipped_.push_back(from);
      if (a * b < 0) clipped_.push_back(glm::mix(from, to, a / (a - b)));
    }
    inside_.swap(clipped_);
  }

  /// Triangulates the ring between the triangle and the convex polygon within it. Each side of the triangle is joined
  /// to the polygon's nearest point, and each corner fans out over the polygon's edges between two such points.
  void fill_around_inside(const Corners& corners) {
    const std::size_t count = inside_.size();
    std::array<std::size_t, 3> nearest{};  // To the side that leaves each corner.
    for (int k = 0; k < 3; ++k) {
      nearest[k] =
          std::ranges::min_element(inside_, {}, [&](const Barycentric& p) { return p[(k + 2) % 3]; }) - inside_.begin();
    }
    vertices_.assign(count, unmade);
    const auto vertex = [&](std::size_t i) {
      if (vertices_[i] == unmade) vertices_[i] = vertex_at(corners, inside_[i]);
      return vertices_[i];
    };
    const glm::dmat3 corner(1);
    for (int k = 0; k < 3; ++k) {
      const int next = (k + 1) % 3;
      if (area(corner[k], corner[next], inside_[nearest[k]]) > least_area) {
        fragments_.append_range(Corners{corners[k], corners[next], vertex(nearest[k])});
      }
      for (std::size_t i = nearest[k]; i != nearest[next]; i = (i + 1) % count) {
        const std::size_t after = (i + 1) % count;
        if (area(corner[next], inside_[after], inside_[i]) > least_area) {
          fragments_.append_range(Corners{corners[next], vertex(after), vertex(i)});
        }
      }
    }
  }

  std::uint32_t vertex_at(const Corners& corners, const Barycentric& point) {
    for (int k = 0; k < 3; ++k) {
      if (point[k] == 1) return corners[k];
    }
    const vec3 share(point);
    const auto mix = [&](auto& values) {
      values.push_back(values[corners[0]] * share.x + values[corners[1]] * share.y + values[corners[2]] * share.z);
    };
    Primitive& primitive = surface_.primitive;
    mix(surface_.rest);
    mix(primitive.positions);
    mix(primitive.normals);
    primitive.normals.back() = normalize_or(primitive.normals.back(), primitive.normals[corners[0]]);
    for (std::vector<vec2>& set : primitive.uvs) mix(set);
    if (!primitive.colors.empty()) mix(primitive.colors);
    if (!primitive.joints.empty()) {
      Influences influences;
      for (int rank = 0; rank < 4; ++rank) {
        for (int k = 0; k < 3; ++k) {
          influences.add(primitive.joints[corners[k]][rank], primitive.weights[corners[k]][rank] * share[k]);
        }
      }
      influences.normalize();
      primitive.joints.push_back(influences.joints);
      primitive.weights.push_back(influences.weights);
    }
    return static_cast<std::uint32_t>(surface_.rest.size()) - 1;
  }

  static constexpr std::uint32_t unmade = ~0U;
  Surface& surface_;
  const CutShape& shape_;
  float tolerance_;
  Shell shell_;
  std::vector<std::uint32_t> fragments_;
  // Working memory for one triangle.
  std::vector<std::size_t> planes_;
  std::vector<Barycentric> inside_;  ///< Its part within the shape: a convex polygon.
  std::vector<Barycentric> clipped_;
  std::vector<std::uint32_t> vertices_;  ///< Of `inside_`.
};

}  // namespace

void subtract(Surface& surface, const CutShape& shape) { Cutter(surface, shape).run(); }

}  // namespace gg::fo3d
