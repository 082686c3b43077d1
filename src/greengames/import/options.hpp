#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/game/collision.hpp"
#include "greengames/game/credits.hpp"

namespace gg::import {

enum class Axis : std::uint8_t { x, y, z };

/// How a model is stood up, then turned, then sized.
struct Placement {
  Axis up = Axis::y;            ///< The axis that points up in the model as it is read.
  float turn_degrees = 0;       ///< About Y, anticlockwise seen from above.
  float scale = 1;              ///< Above zero. Unused with `height`.
  std::optional<float> height;  ///< In metres. It also centres the model on X and Z and stands it on Y = 0.
};

struct ClipChoice {
  std::string wanted;  ///< Its name in the source, or the name that it gets by default.
  std::string name;    ///< A valid id, or empty for the slug of its name.
};

/// The options of `importar`.
struct Options {
  std::string id;  ///< A valid id, or empty for the slug of the file's name.
  Placement placement;
  std::optional<game::CollisionType> collision;  ///< Without one, a replaced model keeps its type.
  std::optional<std::vector<ClipChoice>> clips;  ///< The only clips to keep, in order.
  std::vector<Path> animations;                  ///< Files that lend their clips.
  fit::Budget budget;                            ///< Its bytes and image side also bound loose textures and sounds.
  std::vector<std::string> remove;               ///< Nodes or meshes to leave out.
  bool in_place = false;                         ///< Removes the clips' horizontal travel.
  std::string layers;                            ///< For a .fo3d source: "1=2,3=1".
  game::Credit credit;                           ///< The fields that the user gave. Its resource is unused.
  bool replace = false;
};

}  // namespace gg::import
