#pragma once

#include "greengames/fit/internal/step.hpp"

/// For limits that leave no room for every kind of map, or for every kind of surface.
namespace gg::fit {

/// Replaces the slot's maps by what they average on the surface: vertex colours for the base colour, and factors for
/// the others. Returns how many materials had one.
std::size_t flatten_maps(Model& model, TextureSlot slot);

/// Gives the kinds of surface (opacity, lighting, metal, roughness and glow) that cover the least area the traits of
/// their nearest: one kind, or half of those past `wanted`. Returns false where all are of one kind already.
bool merge_surface_kinds(Model& model, std::size_t wanted);

}  // namespace gg::fit
