// After Garland and Heckbert, a place's error is the sum of its squared distances to the planes of the triangles that
// it stands for. After Hoppe, each attribute is a linear function over each of those triangles. A vertex keeps their
// mean, and how far they stray from that mean is added to the place's error, so that a place is judged with the best
// attributes that it could have. Planes across borders and seams hold those in place.
//
// Every term is weighted by the triangle's attention. An attribute's weight is the distance that the surface would have
// to move to look as wrong as a unit of it does.

#include "greengames/fit/internal/geometry/error_field.hpp"

#include <algorithm>

#include "greengames/model/normals.hpp"

namespace gg::fit {
namespace {

// The distances that a unit of each attribute is as bad as. A joint's signature is of about that size too.
constexpr float normal_distance = 0.008F, color_distance = 0.03F, joint_distance = 0.04F;
/// A sliding pattern, beside a moving surface; and how much of one any map is taken to have.
constexpr float slide_weight = 2.5F, least_pattern = 0.05F;
/// How wide a strip of surface it is as bad to move as an open border, or as a plain seam.
constexpr float border_band = 0.02F, seam_band = 0.025F;
/// What is never seen still counts for a little, since a game may cut a model open or put its camera inside.
constexpr float unseen_shape = 0.05F, unseen_surface = 0.002F;

float shape_weight(const Attention& attention) {
  constexpr float relief_weight = 3, outline_weight = 10;
  return unseen_shape + attention.seen + relief_weight * attention.relief + outline_weight * attention.outline;
}

}  // namespace

ErrorField::ErrorField(const Soup& soup, std::size_t triangles)
    : places(soup.mesh.positions.size()),
      soup_(soup),
      centre_(soup.box.centre()),
      size_(std::max(soup.box.diagonal(), std::numeric_limits<float>::min())),
      width_(soup.columns.size()),
      trends_(places.size() * width_) {
  for (std::size_t v = 0; v < places.size(); ++v) places[v].position = from_world(soup.mesh.positions[v]);
  const std::vector<std::uint32_t>& indices = soup.mesh.indices;
  double seen = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const vec3 corner = places[indices[i]].position;
    seen +=
        glm::length(glm::cross(places[indices[i + 1]].position - corner, places[indices[i + 2]].position - corner)) *
        (0.05 + soup.attention[indices[i]].seen);
  }
  edge_length = static_cast<float>(std::sqrt(seen / static_cast<double>(triangles + 1)));
  for (std::size_t face = 0; face < indices.size() / 3; ++face) add_face(face);
  add_borders();
}

void ErrorField::add_face(std::size_t face) {
  const std::span<const std::uint32_t> corners = std::span(soup_.mesh.indices).subspan(3 * face, 3);
  const glm::dvec3 origin = places[corners[0]].position, to_b = glm::dvec3(places[corners[1]].position) - origin,
                   to_c = glm::dvec3(places[corners[2]].position) - origin, span = glm::cross(to_b, to_c);
  const double twice_area = glm::length(span);
  if (!(twice_area > 0)) return;
  const glm::dvec3 normal = span / twice_area;
  // A value that rises by one towards that corner has this slope.
  const vec3 towards_b = glm::cross(to_c, normal) / twice_area, towards_c = glm::cross(normal, to_b) / twice_area;
  const auto area = static_cast<float>(twice_area / 6);  // Each corner's.
  const auto rise = [&](int corner, std::size_t column) {
    return soup_.mesh.attributes[corners[corner] * width_ + column] -
           soup_.mesh.attributes[corners[0] * width_ + column];
  };

  for (const std::uint32_t vertex : corners) {
    const Attention& attention = soup_.attention[vertex];
    const float shown = shape_weight(attention), seen = unseen_surface + attention.seen;
    Place& place = places[soup_.places[vertex]];
    place.error.add({normal, -glm::dot(normal, origin)}, area * shown);
    place.area += area;
    place.shown += area * shown;
    float stretch = 0;  // Of the latest pair of UVs: the square of the length that a unit spans.
    for (std::size_t column = 0; column < width_; ++column) {
      vec3 slope = towards_b * rise(1, column) + towards_c * rise(2, column);
      float weight = 0;
      const Column kind = soup_.columns[column];
      if (kind == Column::normal || kind == Column::color) {
        const float scale = kind == Column::normal ? normal_distance : color_distance;
        weight = scale * scale * seen;
        // These are bounded, so a steep slope on a small triangle says little of what lies an edge away.
        slope /= std::sqrt(1 + glm::dot(slope, slope) * edge_length * edge_length / 4);
      } else if (kind == Column::u || kind == Column::v) {
        constexpr float most_stretch = 4;
        if (kind == Column::u) {
          const float covered = std::abs(rise(1, column) * rise(2, column + 1) - rise(2, column) * rise(1, column + 1));
          stretch = static_cast<float>(twice_area) / std::max(covered, static_cast<float>(twice_area) / most_stretch);
        }
        weight = stretch * slide_weight * (attention.pattern + least_pattern * seen);
      } else {
        const float scale = kind == Column::joint ? joint_distance : 1;
        weight = scale * scale * (unseen_shape + attention.seen);
      }
      const Trend trend{
          {slope, soup_.mesh.attributes[vertex * width_ + column] - glm::dot(slope, places[vertex].position)},
          area * weight};
      if (!std::isfinite(trend.function.w * trend.weight)) continue;
      add_difference(trends_[vertex * width_ + column], trend, place.error);
      blend(trends_[vertex * width_ + column], trend);
    }
  }
}

void ErrorField::add_borders() {
  const std::vector<std::uint32_t>& indices = soup_.mesh.indices;
  const auto after = [](std::uint32_t corner, std::uint32_t steps = 1) {
    return corner / 3 * 3 + (corner + steps) % 3;
  };
  const auto place_of = [&](std::uint32_t corner) { return soup_.places[indices[corner]]; };
  const CornerFans fans(indices.size(), places.size(), place_of);
  for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
    constexpr std::size_t most_searched = 256;
    const std::uint32_t from = indices[corner], to = indices[after(corner)];
    std::span<const std::uint32_t> around = fans.at(place_of(after(corner)));
    around = around.first(std::min(around.size(), most_searched));
    const auto twin =
        std::ranges::find(around, place_of(corner), [&](std::uint32_t other) { return place_of(after(other)); });
    float band = border_band;
    if (twin != around.end()) {
      const float contrast = std::max(soup_.contrast(to, indices[*twin]), soup_.contrast(from, indices[after(*twin)]));
      band = seam_band * contrast;
    }
    if (band == 0) continue;
    const glm::dvec3 start = places[from].position, edge = glm::dvec3(places[to].position) - start;
    const glm::dvec3 across =
        glm::cross(edge, glm::cross(edge, glm::dvec3(places[indices[after(corner, 2)]].position) - start));
    const double length = glm::length(across);
    if (!(length > 0)) continue;
    for (const std::uint32_t end : {from, to}) {
      const float seen = unseen_shape + soup_.attention[end].seen;
      places[soup_.places[end]].error.add(glm::dvec4(across, -glm::dot(across, start)) / length,
                                          glm::length(edge) / 2 * band * seen);
    }
  }
}

void ErrorField::add_difference(const Trend& one, const Trend& other, Quadric& error) {
  if (one.weight == 0 || other.weight == 0 || one.function == other.function) return;
  error.add(one.function - other.function, double{one.weight} * other.weight / (double{one.weight} + other.weight));
}

void ErrorField::blend(Trend& one, const Trend& other) {
  one.weight += other.weight;
  if (other.weight > 0) one.function += (other.function - one.function) * (other.weight / one.weight);
}

void ErrorField::add_joining(std::uint32_t vertex, std::uint32_t other, Quadric& error) const {
  for (std::size_t column = 0; column < width_; ++column)
    add_difference(trends_[vertex * width_ + column], trends_[other * width_ + column], error);
}

void ErrorField::join(std::uint32_t vertex, std::uint32_t other) {
  for (std::size_t column = 0; column < width_; ++column)
    blend(trends_[vertex * width_ + column], trends_[other * width_ + column]);
}

void ErrorField::solve(std::uint32_t vertex, vec3 position, std::span<float> attributes) const {
  for (std::size_t column = 0; column < width_; ++column) {
    const Trend& trend = trends_[vertex * width_ + column];
    if (trend.weight > 0) attributes[column] = glm::dot(trend.function, vec4(position, 1));
  }
}

}  // namespace gg::fit
