#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/convert/options.hpp"
#include "greengames/game/collision.hpp"
#include "greengames/game/credits.hpp"

namespace gg::import {

using convert::Axis;
using convert::ClipChoice;
using convert::Placement;

/// How files are imported. Those that `convert::Options` also has apply to models alone.
struct Options {
  std::string id;  ///< A valid id, or empty for the slug of the file's name.
  Placement placement;
  std::optional<game::CollisionType> collision;  ///< Without one, a replaced model keeps its type.
  std::optional<std::vector<ClipChoice>> clips;  ///< The only clips to keep, in order.
  std::vector<Path> animations;                  ///< Files that lend their clips.
  profile::Budget budget;  ///< Also for loose textures and sounds. In a game, its profile is always the contract.
  std::vector<std::string> remove;  ///< Nodes or meshes to leave out.
  bool in_place = false;            ///< Removes the clips' horizontal travel.
  std::string layers;               ///< For a .fo3d source: "1=2,3=1".
  game::Credit credit;              ///< The fields that the user gave. Its resource is unused.
  bool replace = false;
  std::vector<std::string> only;  ///< Nodes or meshes to keep, leaving out the rest.
  std::vector<convert::BonePair> bones;
  std::vector<convert::ColorMap> color_maps;
  /// For a .fo3d source that goes into a game, the layers that the game may change: "Hat,Tool=Mallet+Saw".
  std::string wardrobe;
};

}  // namespace gg::import
