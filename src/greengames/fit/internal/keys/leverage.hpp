#pragma once

#include <array>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::fit {

/// How strongly each node's properties move the skin, through the hierarchy.
class Leverage {
 public:
  explicit Leverage(const Model& model);

  /// Metres that the farthest vertex moves for a unit change in a key's value. Never zero.
  [[nodiscard]] float of(int node, Property property) const { return levers_[node][static_cast<int>(property)]; }

  /// What each node carries, in its own space. A node with nothing at or below it carries a small stand-in for
  /// whatever a game may attach.
  [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }

  /// The diagonal, in metres, of the part of the model that moves. Errors are judged against it, so that a door in a
  /// large building is as exact as a door alone.
  [[nodiscard]] float moving_size() const { return moving_size_; }

 private:
  std::vector<std::array<float, 3>> levers_;
  std::vector<Box> boxes_;
  float moving_size_ = 0;
};

}  // namespace gg::fit
