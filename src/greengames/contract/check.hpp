#pragma once

#include <string>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/profile/contract.hpp"

namespace gg::contract {

struct ClipInfo {
  std::string name;
  float seconds = 0;  ///< Its last key time.
};

/// A model's use of each limit. What could not be read counts as zero.
struct Stats {
  std::uint64_t bytes = 0;
  std::uint64_t triangles = 0;  ///< A mesh counts once for each node and instance that uses it.
  std::uint64_t nodes = 0;
  std::uint64_t primitives = 0;
  std::uint64_t materials = 0;
  std::uint64_t images = 0;
  std::uint64_t image_side = 0;  ///< The longest, in pixels.
  std::uint64_t skins = 0;
  std::uint64_t joints = 0;  ///< Of the largest skin.
  std::vector<ClipInfo> clips;
  std::uint64_t morphs = 0;  ///< The targets of the mesh that has most.
};

[[nodiscard]] profile::Amounts usage_of(const Stats& stats);

/// Checks any bytes against a profile, and against glTF's own rules for all that the profile allows. Every breach goes
/// to `problems` as an error from GB700 to GB715 in `file`, with repeats folded. Keys and enumeration values that glTF
/// does not know are warnings. Meshopt data is decoded and checked; Draco, KTX2 and AVIF data is only measured.
Stats check_glb(ByteView glb, const std::string& file, Diagnostics& problems,
                const profile::Profile& profile = profile::contract);

}  // namespace gg::contract
