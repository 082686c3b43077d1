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

  std::vector<std::uint32_t> cells(last_cell_ + 1);
  for (std::uint32_t cell = 0, index = 0; cell <= last_cell_; ++cell) {
    while (index + 2 < size_ && (times[index + 1] - first_) * rate_ < static_cast<float>(cell)) ++index;
    cells[cell] = index;
  }
  times.push_back(std::numeric_limits<float>::infinity());
  times.shrink_to_fit();
  uneven_ = std::make_unique<Uneven>(std::move(times), std::move(cells));
}

float Timeline::operator[](std::uint32_t index) const {
  if (uneven_ != nullptr) return uneven_->times[index];
  return index == 0 ? first_ : static_cast<float>(first_ + (double{last_} - first_) * index / (size_ - 1));
}

std::size_t Timeline::heap_bytes() const {
  if (uneven_ == nullptr) return 0;
  return sizeof(Uneven) + uneven_->times.capacity() * sizeof(float) + uneven_->cells.capacity() * sizeof(std::uint32_t);
}

}  // namespace gg::anim
