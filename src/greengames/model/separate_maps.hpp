#pragma once

#include <functional>
#include <span>

#include "greengames/model/model.hpp"

namespace gg {

/// A material's maps that a `Material` has no place for until their pixels are merged.
struct SeparateMaps {
  Texture opacity;  ///< It may be the colour map itself.
  Texture roughness;
  Texture metalness;
  Texture bump;         ///< A normal map or a height map.
  bool glossy = false;  ///< `roughness` holds its complement.
};

/// Gets a reader's model before it is settled, with an entry for each material.
using MergeMaps = std::function<void(Model&, std::span<const SeparateMaps>)>;

}  // namespace gg
