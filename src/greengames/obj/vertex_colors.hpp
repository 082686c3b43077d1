#pragma once

#include <algorithm>
#include <cmath>

#include "greengames/model/math.hpp"

namespace gg::obj {

/// Finds the one range that a file's vertex colours are written in, since OBJ and its like do not state it.
class ColorRange {
 public:
  void add(vec3 written) {
    brightest_ = std::max({brightest_, written.r, written.g, written.b});
    all_whole_ &= written == glm::floor(written);
  }

  /// The number that stands for white. Fractions a little over one are colours brighter than white.
  [[nodiscard]] float white() const {
    if (brightest_ <= (all_whole_ ? 1 : 16)) return 1;
    return brightest_ <= 256 ? 255 : 65'535;
  }

 private:
  float brightest_ = 0;
  bool all_whole_ = true;
};

}  // namespace gg::obj
