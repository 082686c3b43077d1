#pragma once

#include "greengames/fit/internal/measure/vertex_record.hpp"
#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// A model's shape before it is simplified: in poses of its clips, and under its strongest morph targets.
class SimplificationRecord {
 public:
  explicit SimplificationRecord(Model& model);

  /// Records the fall in triangles, if any, with how far the shape is from the result at worst.
  void report(const Model& simplified, Job& job) const;

 private:
  std::size_t triangles_;
  VertexRecord posed_;
  std::vector<std::pair<std::size_t, VertexRecord>> morphed_;  // By the number of a target.
};

}  // namespace gg::fit
