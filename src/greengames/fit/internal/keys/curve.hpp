#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "greengames/model/float4.hpp"
#include "greengames/model/model.hpp"

/// Approximating one track. A tolerance is a distance between key values; for rotations that is half the angle.
namespace gg::fit {

/// The square of the distance between two values of a track, of which a rotation has two spellings.
[[nodiscard]] inline float squared_difference(Property property, const vec4& first, const vec4& second) {
  const Float4 a = to_float4(first), b = to_float4(second);
  const float apart = dot4(a - b, a - b);
  return property == Property::rotation ? std::min(apart, dot4(a + b, a + b)) : apart;
}

/// Whether the track never leaves `value` by more than the tolerance.
[[nodiscard]] bool stays_near(const Track& track, vec4 value, float tolerance);

/// A cubic track as a linear one, with keys added until it is within the tolerance.
[[nodiscard]] Track linearized(const Track& cubic, float tolerance);

/// What the values are rounded for: a plain buffer, or meshopt compression, where every bit of precision costs.
enum class KeyStorage : bool { plain, packed };

/// A linear or step track whose values are rounded for storage, from which keys can be left out.
class Curve {
 public:
  using Keys = std::vector<std::uint32_t>;

  /// `exact` must outlive the curve.
  Curve(const Track& exact, float tolerance, KeyStorage storage);

  /// Few keys that stay within the tolerance, always with the first and the last.
  [[nodiscard]] Keys fewest_keys() const;
  [[nodiscard]] bool is_followed_by(const Keys& keys) const;
  [[nodiscard]] Track with_keys(const Keys& keys) const;
  [[nodiscard]] const Track& exact() const { return *exact_; }
  [[nodiscard]] std::size_t bytes_per_value() const;

 private:
  /// Whether the keys between two others can be left out.
  [[nodiscard]] bool can_span(std::size_t from, std::size_t to) const;

  const Track* exact_;
  float tolerance_;
  KeyStorage storage_;
  std::vector<vec4> rounded_;
};

/// `value` rounded, by well under the tolerance, to what is stored or compressed in fewer bytes.
[[nodiscard]] vec4 rounded_key(Property property, vec4 value, float tolerance, KeyStorage storage);

}  // namespace gg::fit
