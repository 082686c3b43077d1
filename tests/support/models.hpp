#pragma once

#include <cstdint>

#include "greengames/model/model.hpp"

/// Settled models for tests.
namespace gg::test {

/// A flat-shaded box around the origin, with one UV set that covers each face.
[[nodiscard]] Primitive box_primitive(vec3 size = vec3(1));

/// A smooth unit sphere with one UV set and about `4 * rings * rings` triangles.
[[nodiscard]] Primitive sphere_primitive(int rings);

/// A model with one node called "shape" that draws `primitive`.
[[nodiscard]] Model model_of(Primitive primitive);

/// A tube standing on the origin, 2 m tall, on a chain of joints "joint-0" upwards (nodes 0 to `joints` - 1), drawn by
/// the last node, "tube". Each clip, "clip-0" onwards, bends it smoothly and moves its root, at 30 keys a second.
[[nodiscard]] Model bending_tube(int joints, int clips, std::uint32_t seed = 1, float seconds = 1);

/// The farthest that a drawn vertex of either model is from the nearest drawn vertex of the other, at rest (`clip` is
/// `none`) or at a time in the clip of that index. Quadratic at worst, so for small models.
[[nodiscard]] float farthest_vertex(const Model& a, const Model& b, int clip = none, float seconds = 0);

}  // namespace gg::test
