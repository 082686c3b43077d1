#pragma once

#include <compare>
#include <functional>
#include <span>

#include "greengames/model/model.hpp"

namespace gg {

/// `usual` is what a packed image has for that kind of map, and is right for a grey one too.
enum class MapChannel : std::uint8_t { usual, red, green, blue, alpha, brightness };

/// How a pixel gives one number: `base` plus `gain` times the channel, which runs from zero to one.
struct MapScale {
  MapChannel channel = MapChannel::usual;
  float base = 0;
  float gain = 1;

  auto operator<=>(const MapScale&) const = default;
};

/// A material's maps that a `Material` has no place for until their pixels are merged.
struct SeparateMaps {
  Texture opacity;  ///< It may be the colour map itself.
  Texture roughness;
  Texture metalness;
  Texture bump;  ///< A normal map or a height map. Its strength is the material's `normal_scale`.
  MapScale opacity_scale;
  MapScale roughness_scale;
  MapScale metalness_scale;
  MapChannel height_channel = MapChannel::usual;
};

/// Gets a reader's model before it is settled, with an entry for each material.
using MergeMaps = std::function<void(Model&, std::span<const SeparateMaps>)>;

}  // namespace gg
