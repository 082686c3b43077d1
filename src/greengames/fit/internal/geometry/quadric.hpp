#pragma once

#include <glm/matrix.hpp>

#include "greengames/model/math.hpp"

namespace gg::fit {

/// A weighted sum of the squares of linear functions of a point, such as its distances to planes.
class Quadric {
 public:
  /// The function is the dot product with (x, y, z, 1).
  void add(glm::dvec4 function, double weight) {
    const glm::dvec3 slope(function), scaled = slope * weight;
    squares_ += scaled * slope;
    products_ += scaled * glm::dvec3(slope.y, slope.z, slope.x);
    linear_ += scaled * function.w;
    constant_ += weight * function.w * function.w;
  }

  Quadric& operator+=(const Quadric& other) {
    squares_ += other.squares_, products_ += other.products_, linear_ += other.linear_, constant_ += other.constant_;
    return *this;
  }

  [[nodiscard]] double at(glm::dvec3 point) const {
    return glm::dot(point, matrix() * point + 2.0 * linear_) + constant_;
  }

  /// Where it is least. Along directions that hardly matter, that stays near `anchor`.
  [[nodiscard]] glm::dvec3 least_near(glm::dvec3 anchor) const {
    constexpr double pull_share = 1e-3;
    const double pull = pull_share * (squares_.x + squares_.y + squares_.z);
    if (!(pull > 0)) return anchor;
    const glm::dvec3 step = glm::inverse(matrix() / pull + glm::dmat3(1)) * ((matrix() * anchor + linear_) / pull);
    return std::isfinite(step.x + step.y + step.z) ? anchor - step : anchor;
  }

 private:
  [[nodiscard]] glm::dmat3 matrix() const {
    return {squares_.x,  products_.x, products_.z, products_.x, squares_.y,
            products_.y, products_.z, products_.y, squares_.z};
  }

  glm::dvec3 squares_{0}, products_{0}, linear_{0};  // The products are xy, yz and zx.
  double constant_ = 0;
};

}  // namespace gg::fit
