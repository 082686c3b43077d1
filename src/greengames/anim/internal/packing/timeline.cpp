#include <cmath>
#include <limits>

#include "greengames/anim/internal/packing/packed_clip.hpp"

namespace gg::anim {

Timeline::Timeline(std::vector<float> times, bool exact) : size_(static_cast<std::uint32_t>(times.size())) {
  if (times.empty()) return;
  first_ = times.front();
  last_ = times.back();
  if (size_ == 1) return;
  last_cell_ = size_ - 2;
  rate_ = std::min(static_cast<float>(size_ - 1) / (last_ - first_), std::numeric_limits<float>::max());

  const float rounding = 2 * std::numeric_limits<float>::epsilon() * last_;
  bool even = !exact;
  for (std::uint32_t i = 1; even && i < size_; ++i) {
    even = times[i] > times[i - 1] && std::abs(times[i] - (*this)[i]) <= rounding;
  }
  if (even) return;

  for (std::uint32_t cell = 0, index = 0; cell <= last_cell_; ++cell) {
    while (index + 2 < size_ && (times[index + 1] - first_) * rate_ < static_cast<float>(cell)) ++index;
    cells_.push_back(index);
  }
  cells_.shrink_to_fit();
  times_ = std::move(times);
  times_.push_back(std::numeric_limits<float>::infinity());
  times_.shrink_to_fit();
}

float Timeline::operator[](std::uint32_t index) const {
  if (!times_.empty()) return times_[index];
  return index == 0 ? first_ : static_cast<float>(first_ + (double{last_} - first_) * index / (size_ - 1));
}

}  // namespace gg::anim
