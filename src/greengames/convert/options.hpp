#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/profile/budget.hpp"

namespace gg::sources {
class Listings;
}

namespace gg::convert {

enum class Axis : std::uint8_t { x, y, z };

/// How a model is stood up, then turned, then sized.
struct Placement {
  Axis up = Axis::y;            ///< The axis that points up in the model as it is read.
  float turn_degrees = 0;       ///< About Y, anticlockwise seen from above.
  float scale = 1;              ///< Above zero. Unused with `height`.
  std::optional<float> height;  ///< In metres. It also centres the model on X and Z and stands it on Y = 0.

  bool operator==(const Placement&) const = default;
};

struct ClipChoice {
  /// Its name in the source, or the name that it gets by default. Failing that it may be a pattern ("Walk*"), a range
  /// in seconds or frames ("Take@1.5-3", "Take@30f-90f"), or several of those to play together ("Left+Right").
  std::string wanted;
  std::string name;  ///< Empty for its own name, made into an id where the profile wants one.

  bool operator==(const ClipChoice&) const = default;
};

/// Two bones that are one, whatever their names suggest.
struct BonePair {
  std::string lender;  ///< In a file that lends clips.
  std::string model;

  bool operator==(const BonePair&) const = default;
};

struct ColorMap {
  std::string material;  ///< Empty for every material that has no colour map.
  Path file;

  bool operator==(const ColorMap&) const = default;
};

struct Options {
  profile::Budget budget;
  Placement placement;
  std::optional<std::vector<ClipChoice>> clips;  ///< The only clips to keep, in order.
  /// Without `clips`, gives the ids to keep first. Called only where not all fit, since finding them may read files.
  std::function<std::vector<std::string>()> favoured_clips;
  std::vector<Path> animations;     ///< Files that lend their clips.
  std::vector<std::string> remove;  ///< Nodes or meshes to leave out.
  bool in_place = false;            ///< Removes the clips' horizontal travel.
  std::vector<std::string> only;    ///< Nodes or meshes to keep, leaving out the rest.
  std::vector<BonePair> bones;
  std::vector<ColorMap> color_maps;
  sources::Listings* listings = nullptr;  ///< For the models of a batch to share.
};

}  // namespace gg::convert
