#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "greengames/profile/contract.hpp"

namespace gg::profile {

/// `quick` neither draws nor bakes a model that has too many triangles.
enum class Effort : std::uint8_t { quick, normal };

/// What one conversion must meet: a profile, and any of its limits that the user has tightened.
struct Budget {
  std::uint64_t triangles = unlimited;
  std::uint64_t bytes = unlimited;
  int image_side = std::numeric_limits<int>::max();
  std::vector<std::string> keep;  ///< Nodes that must survive, by name.
  Profile profile = contract;
  Effort effort = Effort::normal;

  /// The profile with the lower of each pair of limits, and with the bytes that are aimed at.
  [[nodiscard]] Profile tightened() const {
    Profile result = profile;
    result.most[Limit::triangles] = std::min(triangles, profile[Limit::triangles]);
    result.most[Limit::bytes] = std::min({bytes, profile[Limit::bytes], profile.aimed_bytes});
    result.most[Limit::image_side] = std::min<std::uint64_t>(image_side, profile[Limit::image_side]);
    return result;
  }
};

}  // namespace gg::profile
