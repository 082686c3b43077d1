#pragma once

#include "greengames/fit/internal/geometry/quadric.hpp"
#include "greengames/fit/internal/geometry/soup.hpp"

namespace gg::fit {

/// What it costs to move each place of a soup, and to give two of its vertices the same attributes. Lengths are shares
/// of the soup's diagonal from its centre, and a cost is an area, as far as it is seen, times a squared length.
class ErrorField {
 public:
  struct Place {
    Quadric error;
    vec3 position{0};
    float area = 0;
    float shown = 0;  ///< That area, weighted by how much it shows.
  };

  /// `triangles` is the count that is aimed at.
  ErrorField(const Soup& soup, std::size_t triangles);

  /// Adds to `error` what joining two vertices costs.
  void add_joining(std::uint32_t vertex, std::uint32_t other, Quadric& error) const;
  /// From now on `vertex` stands for both.
  void join(std::uint32_t vertex, std::uint32_t other);
  /// The attributes that suit a vertex best at a position. Those that nothing says anything of are left alone.
  void solve(std::uint32_t vertex, vec3 position, std::span<float> attributes) const;

  [[nodiscard]] vec3 to_world(vec3 position) const { return position * size_ + centre_; }
  [[nodiscard]] vec3 from_world(vec3 position) const { return (position - centre_) / size_; }

  std::vector<Place> places;  ///< Under the number of each place's first vertex.
  float edge_length = 0;      ///< Roughly, in the result.

 private:
  /// The mean of the linear functions that gave an attribute over some triangles.
  struct Trend {
    vec4 function{0};
    float weight = 0;
  };

  static void add_difference(const Trend& one, const Trend& other, Quadric& error);
  static void blend(Trend& one, const Trend& other);
  void add_face(std::size_t face);
  void add_borders();

  const Soup& soup_;
  vec3 centre_;
  float size_;
  std::size_t width_;
  std::vector<Trend> trends_;  // For each vertex, one for each attribute.
};

}  // namespace gg::fit
