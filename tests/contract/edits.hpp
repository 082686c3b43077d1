#pragma once

#include "sample.hpp"

namespace gg::test {

struct Edited {
  std::string change;  ///< What was done, for a failure's message.
  Bytes glb;
};

/// Copies of `base`, each with one JSON value changed, removed or added, or one number of its data overwritten.
[[nodiscard]] std::vector<Edited> single_edits(const Sample& base, std::size_t count, std::uint32_t seed);

}  // namespace gg::test
