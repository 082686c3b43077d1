#pragma once

#include <string>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::contract {

struct ClipInfo {
  std::string name;
  float seconds = 0;  ///< Its last key time.
};

/// A model's use of each limit. What could not be read counts as zero.
struct Stats {
  std::size_t bytes = 0;
  std::size_t triangles = 0;  ///< A mesh counts once for each node that uses it.
  std::size_t nodes = 0;
  std::size_t primitives = 0;
  std::size_t materials = 0;
  std::size_t images = 0;
  std::size_t image_side = 0;  ///< The longest, in pixels.
  std::size_t skins = 0;
  std::size_t joints = 0;  ///< Of the largest skin.
  std::vector<ClipInfo> clips;
};

/// How much of one limit is used.
struct Usage {
  const char* what;  ///< "triangles".
  std::size_t used = 0;
  std::size_t limit = 0;
};

/// A model's use of each limit on a count or size.
[[nodiscard]] std::vector<Usage> usage_of(const Stats& stats);

/// Checks any bytes against the contract's subset of glTF, and against glTF's own rules for that subset. Every breach
/// goes to `problems` as an error from GB700 to GB715 in `file`, with repeats folded. Keys and
/// enumeration values that glTF does not know are warnings.
Stats check_glb(ByteView glb, const std::string& file, Diagnostics& problems);

}  // namespace gg::contract
