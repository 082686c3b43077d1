#pragma once

#include <vector>

#include "greengames/anim/skinning.hpp"
#include "greengames/fit/internal/measure/poser.hpp"

namespace gg::fit {

/// A record of where a model's vertices go over its clips, taken before a lossy step to measure it afterwards.
/// It keeps no reference to the model. Distances are in metres.
class Shape {
 public:
  /// Records every vertex, or an even sample where there are more than `most_vertices`, at about `moments` moments.
  Shape(const Model& model, std::size_t most_vertices, std::size_t moments);

  /// The farthest that a recorded vertex is from the same vertex of `changed`, which draws its vertices in the same
  /// order.
  [[nodiscard]] float displacement_in(const Model& changed) const;

  /// The farthest that a recorded vertex is from the surface of `changed`.
  [[nodiscard]] float distance_to(const Model& changed) const;

 private:
  struct Part {
    int node;
    int skin;
    anim::SkinnedMesh mesh;
  };

  Shape(const Model& model, std::size_t stride, std::vector<Moment> moments);
  void place(std::size_t moment, std::vector<vec3>& positions) const;

  std::size_t stride_;
  std::vector<Moment> moments_;
  std::vector<std::vector<anim::Affine>> poses_;
  std::vector<anim::Binding> bindings_;
  std::vector<Part> parts_;
  std::size_t size_ = 0;
};

}  // namespace gg::fit
