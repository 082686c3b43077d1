#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg::obj {

/// The vertex colours in a piece of a file, as they are written.
struct Paint {
  struct Numbers {
    std::size_t position;
    vec3 color;
  };
  /// What follows ZBrush's "#MRGB": eight hexadecimal digits for each vertex, of which the first two are a mask.
  struct Polypaint {
    std::size_t positions_before;
    std::string_view digits;
  };

  std::vector<Numbers> numbers;
  std::vector<Polypaint> polypaint;
};

/// A linear colour for each position, white where it has none; or nothing where none has.
[[nodiscard]] std::vector<vec4> vertex_colors(std::span<const Paint> pieces, std::size_t positions);

}  // namespace gg::obj
