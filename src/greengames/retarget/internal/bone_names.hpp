#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "greengames/retarget/humanoid.hpp"

namespace gg::retarget {

/// What a name says of a bone, before the rest of its skeleton is known.
struct BoneLabel {
  BodyPart part{};
  Side side = Side::left;
  int rank = 0;  ///< Of several bones with one part, the lowest is meant.
  /// What it is instead where another name says more plainly that it has this part: "Leg" beside "UpLeg" is the shin.
  std::optional<BodyPart> otherwise;
  int number = 0;        ///< The first in the name.
  bool deforms = false;  ///< Rigify marks it so, among the controls of the same name.
};

/// A label for each name that has one. Words that most of the names start with, such as the rig's, are passed over.
[[nodiscard]] std::vector<std::optional<BoneLabel>> label_bones(std::span<const std::string_view> names);

}  // namespace gg::retarget
