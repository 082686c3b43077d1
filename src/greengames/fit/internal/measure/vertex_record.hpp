#pragma once

#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/fit/internal/measure/poser.hpp"

namespace gg::fit {

/// A record of where a model's vertices go over its clips, taken before a lossy step to measure it afterwards.
/// It keeps no reference to the model. Distances are in metres. A changed model has clips of the same lengths.
class VertexRecord {
 public:
  /// Records every vertex, or an even sample where there are more than `most_vertices`, at about `moments` moments.
  VertexRecord(const Model& model, std::size_t most_vertices, std::size_t moments);

  /// The farthest that a recorded vertex is from the same vertex of `changed`, which draws its vertices in the same
  /// order.
  [[nodiscard]] float displacement_in(const Model& changed, const Host& host) const;

  /// The farthest that a recorded vertex is from the surface of `changed`.
  [[nodiscard]] float distance_to(const Model& changed, const Host& host) const;

 private:
  struct Part {
    int node;
    int skin;
    Primitive vertices;
  };

  [[nodiscard]] std::vector<vec3> positions_at(std::size_t moment) const;

  std::size_t most_vertices_, moments_;
  Poses poses_;
  std::vector<Skin> skins_;
  std::vector<Part> parts_;
};

}  // namespace gg::fit
