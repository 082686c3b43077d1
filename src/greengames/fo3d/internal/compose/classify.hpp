#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "greengames/fo3d/bundle.hpp"

/// Quick tests of triangles against a shape, so that only those on its border are clipped.
namespace gg::fo3d {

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

/// For each vertex that is asked about, one bit for each plane of a shape that it is on or outside.
/// Planes are held in lanes, so that the compiler tests several at a time.
class Outcodes {
 public:
  static constexpr std::size_t lanes = 8, bits = 32;
  using Code = std::array<std::uint32_t, lanes>;

  Outcodes(const CutShape& shape, float tolerance, std::size_t vertices)
      : blocks_((shape.planes.size() + lanes - 1) / lanes), width_((blocks_.size() + bits - 1) / bits), at_(vertices) {
    for (std::size_t i = 0; i < blocks_.size() * lanes; ++i) {
      const vec4 plane = i < shape.planes.size() ? shape.planes[i] + vec4(0, 0, 0, tolerance) : vec4(0, 0, 0, -1);
      for (int c = 0; c < 4; ++c) blocks_[i / lanes][c][i % lanes] = plane[c];
    }
  }

  /// Lists the planes that any corner is on or outside. Where all three are for some plane, gives only the first such
  /// plane and returns true, unless `every` is set.
  bool find_planes(const Corners& corners, std::span<const vec3> points, bool every, std::vector<std::size_t>& planes) {
    for (const std::uint32_t vertex : corners) {
      if (at_[vertex] == 0) classify(vertex, points[vertex]);
    }
    const Code *a = &codes_[at_[corners[0]] - 1], *b = &codes_[at_[corners[1]] - 1], *c = &codes_[at_[corners[2]] - 1];
    planes.clear();
    for (std::size_t word = 0; !every && word < width_; ++word) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::uint32_t all = a[word][lane] & b[word][lane] & c[word][lane];
        if (all == 0) continue;
        planes.push_back(plane_of(word, lane, all));
        return true;
      }
    }
    for (std::size_t word = 0; word < width_; ++word) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::uint32_t any = a[word][lane] | b[word][lane] | c[word][lane]; any != 0; any &= any - 1) {
          planes.push_back(plane_of(word, lane, any));
        }
      }
    }
    return false;
  }

 private:
  static std::size_t plane_of(std::size_t word, std::size_t lane, std::uint32_t set) {
    return (word * bits + std::countr_zero(set)) * lanes + lane;
  }

  void classify(std::uint32_t vertex, vec3 point) {
    at_[vertex] = static_cast<std::uint32_t>(codes_.size()) + 1;
    for (std::size_t first = 0; first < blocks_.size(); first += bits) {
      Code code{};
      std::uint32_t bit = 1;
      for (const auto& [x, y, z, w] : std::span(blocks_).subspan(first, std::min(bits, blocks_.size() - first))) {
#pragma GCC unroll 1  // Unrolled, it is not vectorised.
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          code[lane] |= x[lane] * point.x + y[lane] * point.y + z[lane] * point.z + w[lane] >= 0 ? bit : 0;
        }
        bit <<= 1;
      }
      codes_.push_back(code);
    }
  }

  std::vector<std::array<std::array<float, lanes>, 4>> blocks_;
  std::size_t width_;              ///< Codes for each vertex.
  std::vector<std::uint32_t> at_;  ///< One more than where each vertex's codes start; 0 before it is classified.
  std::vector<Code> codes_;
};

}  // namespace gg::fo3d
