#pragma once

#include <numeric>
#include <span>

#include "greengames/model/model.hpp"

namespace gg {

/// The corners of faces, sorted into fans: the sets within which normals are smoothed.
class CornerFans {
 public:
  /// `fan_of(corner)` is below `fans`.
  CornerFans(std::size_t corners, std::size_t fans, const auto& fan_of) : starts_(fans + 2), corners_(corners) {
    // A counting sort. Counts stand two places on, so that filling leaves each start in place.
    for (std::uint32_t corner = 0; corner < corners; ++corner) ++starts_[fan_of(corner) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t corner = 0; corner < corners; ++corner) corners_[starts_[fan_of(corner) + 1]++] = corner;
  }

  /// In rising order. It may be empty.
  [[nodiscard]] std::span<const std::uint32_t> at(std::size_t fan) const {
    return std::span(corners_).subspan(starts_[fan], starts_[fan + 1] - starts_[fan]);
  }

 private:
  std::vector<std::uint32_t> starts_, corners_;
};

/// The mean, weighted by area, of the faces at some corners. `area_at(corner)` gives a face's normal times its area, or
/// zero for one that is not to count.
[[nodiscard]] vec3 mean_normal(std::span<const std::uint32_t> corners, const auto& area_at, vec3 fallback) {
  decltype(area_at(0U)) sum(0);
  for (const std::uint32_t corner : corners) sum += area_at(corner);
  return normalize_or(sum, fallback);
}

/// Replaces the normals. Faces that meet at less than `crease_degrees` are shaded as one surface, across UV seams
/// too; 0 shades every face flat. Vertices are split where they need several normals.
void make_normals(Primitive& primitive, float crease_degrees);

}  // namespace gg
