// A chart starts from the largest free triangle, and grows over shared edges to the triangles that face most nearly as
// the chart does on average. It is laid flat by looking at it along that direction, so it stops where the surface turns
// too far away, where it would hide a part of itself, or where far more or fewer pixels are wanted. Since the direction
// is known only at the end, each chart is grown once to find it, and then again. Last, scraps join a neighbour that can
// take them at a steeper angle.

#include "greengames/fit/internal/bake/charts.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "greengames/model/normals.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

using Flat = std::array<vec2, 3>;

constexpr std::size_t most_chart_triangles = 600, most_scrap_triangles = 3;
/// The least cosines between a face and its chart's direction: while that is being found, after, and for a scrap.
constexpr float first_cone = 0.6F, final_cone = 0.55F, scrap_cone = 0.25F;
/// The most that the pixels wanted along a metre may differ within a chart.
constexpr float unevenness = 2.5F;

/// Whether some edge of `one` has all of `other` outside it, or nearly. Both are anticlockwise.
bool keeps_out(const Flat& one, const Flat& other) {
  constexpr float slack = 1e-3F;
  for (int k = 0; k < 3; ++k) {
    const vec2 edge = one[(k + 1) % 3] - one[k];
    const auto is_outside = [&](vec2 point) {
      return edge.x * (point.y - one[k].y) - edge.y * (point.x - one[k].x) <= slack * glm::dot(edge, edge);
    };
    if (std::ranges::all_of(other, is_outside)) return true;
  }
  return false;
}

/// Turns a chart to the direction of some edge that gives it the smallest box, and moves that to the origin.
void straighten(Chart& chart) {
  constexpr std::size_t most_tried = 24;
  const auto turned = [](vec2 point, vec2 along) {
    return vec2(glm::dot(point, along), point.y * along.x - point.x * along.y);
  };
  vec2 best_along(1, 0);
  Box best;
  const std::size_t edges = 3 * chart.corners.size();
  for (std::size_t i = 0; i < edges; i += edges / most_tried + 1) {
    vec2 along = normalize_or({chart.corners[i / 3][(i + 1) % 3] - chart.corners[i / 3][i % 3], 0}, {1, 0, 0});
    for (int quarter = 0; quarter < 2; ++quarter, along = {-along.y, along.x}) {
      Box box;
      for (const Flat& flat : chart.corners) {
        for (const vec2 point : flat) box.add({turned(point, along), 0});
      }
      if (box.size().y > box.size().x) continue;
      if (best.empty() || box.size().x * box.size().y < best.size().x * best.size().y) best = box, best_along = along;
      break;
    }
  }
  for (Flat& flat : chart.corners) {
    for (vec2& point : flat) point = best.empty() ? vec2(0) : turned(point, best_along) - vec2(best.min);
  }
  chart.size = best.size();
}

class Cutter {
 public:
  Cutter(const Figure& figure, const Figure::Part& part, std::span<const float> densities)
      : figure_(figure),
        first_(part.first_triangle),
        densities_(densities.subspan(first_)),
        faces_(part.primitive->indices.size() / 3) {
    const std::vector<std::uint32_t> places = first_at_position(part.primitive->positions);
    const auto place_of = [&](std::uint32_t corner, std::uint32_t steps = 0) {
      return places[figure.triangles[first_ + corner / 3][static_cast<int>((corner + steps) % 3)] - part.first_vertex];
    };
    const CornerFans fans(3 * faces_.size(), places.size(), place_of);
    for (std::uint32_t corner = 0; corner < 3 * faces_.size(); ++corner) {
      const std::span<const std::uint32_t> around = fans.at(place_of(corner, 1));
      const auto twin =
          std::ranges::find(around, place_of(corner), [&](std::uint32_t other) { return place_of(other, 1); });
      faces_[corner / 3].neighbours[corner % 3] = (twin == around.end() ? corner : *twin) / 3;
    }
    for (std::uint32_t face = 0; face < faces_.size(); ++face) {
      faces_[face].area = figure.area_of(first_ + face);
      faces_[face].normal = normalize_or(figure.span_of(first_ + face), vec3(0));
    }
  }

  void cut(std::vector<Chart>& charts) {
    std::vector<std::uint32_t> seeds(faces_.size());
    std::iota(seeds.begin(), seeds.end(), 0U);
    std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t face) { return faces_[face].area; });
    for (const std::uint32_t seed : seeds) {
      if (faces_[seed].patch != none) continue;
      Patch& patch = patches_.emplace_back();
      grow(seed, faces_[seed].normal == vec3(0) ? vec3(0, 0, 1) : faces_[seed].normal, first_cone);
      vec3 sum(0);
      for (const std::uint32_t face : patch.faces)
        sum += faces_[face].normal * faces_[face].area, faces_[face].patch = none;
      grow(seed, normalize_or(sum, patch.axes[2]), final_cone);
    }
    for (std::size_t scrap = patches_.size(); scrap-- > 0;) dissolve(static_cast<int>(scrap));
    for (Patch& patch : patches_) {
      if (!patch.faces.empty()) charts.push_back(chart_of(patch));
    }
  }

 private:
  struct Face {
    std::array<std::uint32_t, 3> neighbours{};  ///< Itself, at a border.
    vec3 normal{0};
    float area = 0;
    int patch = none;
  };
  struct Patch {
    mat3 axes{1};
    std::vector<std::uint32_t> faces;
    std::vector<Flat> flats;
    std::vector<vec4> boxes;  ///< The least of each flat, then its most negated.
  };

  /// Adds a face to a patch, if it faces it well enough and hides none of it.
  bool take(int number, std::uint32_t face, float least_cosine) {
    Patch& patch = patches_[number];
    if (faces_[face].area > 0 && glm::dot(faces_[face].normal, patch.axes[2]) < least_cosine) return false;
    Flat flat;
    for (int k = 0; k < 3; ++k)
      flat[k] = (figure_.positions[figure_.triangles[first_ + face][k]] - figure_.box.centre()) * patch.axes;
    const vec2 low = glm::min(glm::min(flat[0], flat[1]), flat[2]),
               high = glm::max(glm::max(flat[0], flat[1]), flat[2]);
    for (std::size_t i = 0; i < patch.flats.size(); ++i) {
      if (glm::all(glm::lessThan(patch.boxes[i], vec4(high, -low))) && !keeps_out(flat, patch.flats[i]) &&
          !keeps_out(patch.flats[i], flat))
        return false;
    }
    patch.faces.push_back(face);
    patch.flats.push_back(flat);
    patch.boxes.emplace_back(low, -high);
    faces_[face].patch = number;
    return true;
  }

  void grow(std::uint32_t seed, vec3 axis, float least_cosine) {
    const vec3 right = glm::normalize(glm::cross(std::abs(axis.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0), axis));
    const int number = static_cast<int>(patches_.size()) - 1;
    patches_.back() = {mat3(right, glm::cross(axis, right), axis)};
    const vec3 centre = figure_.position_at({first_ + seed});
    std::priority_queue<std::pair<float, std::uint32_t>> waiting;
    for (waiting.emplace(1.F, seed); !waiting.empty() && patches_.back().faces.size() < most_chart_triangles;) {
      const std::uint32_t face = waiting.top().second;
      waiting.pop();
      if (faces_[face].patch != none || !take(number, face, face == seed ? -1 : least_cosine)) continue;
      for (const std::uint32_t next : faces_[face].neighbours) {
        const float far = glm::distance(figure_.position_at({first_ + next}), centre) / figure_.box.diagonal();
        const bool is_even =
            std::max(densities_[next], densities_[seed]) <= unevenness * std::min(densities_[next], densities_[seed]);
        if (faces_[next].patch == none && is_even) waiting.emplace(glm::dot(faces_[next].normal, axis) - 2 * far, next);
      }
    }
  }

  /// Gives its neighbours whichever faces of a scrap they can take.
  void dissolve(int scrap) {
    Patch& patch = patches_[scrap];
    if (patch.faces.size() > most_scrap_triangles) return;
    for (std::size_t i = patch.faces.size(); i-- > 0;) {
      const std::uint32_t face = patch.faces[i];
      const auto takes = [&](std::uint32_t next) {
        return faces_[next].patch < scrap && take(faces_[next].patch, face, scrap_cone);
      };
      if (!std::ranges::any_of(faces_[face].neighbours, takes)) continue;
      const auto at = static_cast<std::ptrdiff_t>(i);
      patch.faces.erase(patch.faces.begin() + at);
      patch.flats.erase(patch.flats.begin() + at);
      patch.boxes.erase(patch.boxes.begin() + at);
    }
  }

  [[nodiscard]] Chart chart_of(Patch& patch) const {
    Chart chart{.corners = std::move(patch.flats)};
    float wanted = 0, flat_area = 0;
    for (const std::uint32_t face : patch.faces) {
      chart.triangles.push_back(first_ + face);
      wanted += faces_[face].area * densities_[face] * densities_[face];
      flat_area += faces_[face].area * std::abs(glm::dot(faces_[face].normal, patch.axes[2]));
    }
    chart.area = wanted;
    const float scale = flat_area > 0 ? std::sqrt(wanted / flat_area) : 0;
    const vec2 origin = chart.corners[0][0];
    for (Flat& flat : chart.corners) {
      for (vec2& point : flat) point = (point - origin) * scale;
    }
    straighten(chart);
    return chart;
  }

  const Figure& figure_;
  std::uint32_t first_;
  std::span<const float> densities_;
  std::vector<Face> faces_;
  std::vector<Patch> patches_;
};

}  // namespace

void add_charts(const Figure& figure, const Figure::Part& part, std::span<const float> densities,
                std::vector<Chart>& charts) {
  Cutter(figure, part, densities).cut(charts);
}

}  // namespace gg::fit
