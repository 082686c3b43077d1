#pragma once

#include <optional>

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// A small part of a model's motion, to tell what reducing all of it would leave.
class KeySample {
 public:
  /// Nothing where the keys are few enough to reduce at once, or would fit in `bytes` as they are.
  [[nodiscard]] static std::optional<KeySample> of(const Model& model, std::size_t bytes);

  /// About what all the keys would take after `reduce_keys`, and rather less than more.
  [[nodiscard]] std::size_t bytes_at(float tolerance, const Job& job) const;

 private:
  Model model_;
  double scale_ = 1;  ///< The model's keys for each of the sample's.
};

}  // namespace gg::fit
