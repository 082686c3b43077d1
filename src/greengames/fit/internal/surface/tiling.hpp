#pragma once

#include <span>

#include "greengames/model/model.hpp"

/// Bringing UVs that repeat into a small range, so that an atlas need hold few repeats. All of it acts on set 0.
namespace gg::fit {

/// In x and y.
[[nodiscard]] Box uv_bounds(std::span<Primitive* const> primitives);

/// The distance along each axis after which every map of the material repeats; 0 where one is clamped.
[[nodiscard]] vec2 period_of(const Material& material);

/// Moves each triangle by whole periods to the first, so that it shows the same texture. Large triangles are cut
/// first, as finely as `spare_triangles` allows. Returns the number of triangles added.
std::size_t gather_uvs(std::span<Primitive* const> primitives, vec2 period, std::size_t spare_triangles);

}  // namespace gg::fit
