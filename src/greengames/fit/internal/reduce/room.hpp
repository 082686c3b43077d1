#pragma once

#include "greengames/fit/internal/bake/bake.hpp"

namespace gg::fit {

/// What a profile leaves room to bake, for a model that is to have so many triangles. Each primitive has a material.
/// What it is given must outlive it.
class Room {
 public:
  Room(const Model& model, const Figure& figure, const Maps& maps, std::size_t triangles, const Job& job);

  /// By material, whether baking would lose nothing that pictures of the model cannot show.
  [[nodiscard]] std::vector<bool> bakeable() const;
  /// For those materials. Nothing where there are none, or there is no room.
  [[nodiscard]] std::optional<Pages> pages_for(const std::vector<bool>& baked) const;
  /// The maps of the other materials, about as fine as they can then stay.
  [[nodiscard]] Maps maps_beside(const std::vector<bool>& baked) const;

 private:
  struct Use {
    float area = 0;
    float texels = 0;  ///< Of its finest map, counting each repeat.
    std::size_t triangles = 0;
    Box uvs;
    bool flat_shaded = true;
    bool is_foliage = false;
    bool carries_more = false;  ///< Something that stripping would drop.
  };

  [[nodiscard]] float share_of(const std::vector<bool>& baked) const;

  const Model& model_;
  const Maps& maps_;
  const Job& job_;
  float size_;
  std::vector<Use> uses_;  // By material.
  double texels_;          // That the bytes for images can hold.
};

}  // namespace gg::fit
