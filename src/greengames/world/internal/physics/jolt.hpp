#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include "greengames/model/math.hpp"

namespace gg::world {

[[nodiscard]] inline JPH::Vec3 to_jolt(vec3 v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline JPH::Quat to_jolt(quat q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }
[[nodiscard]] inline vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
[[nodiscard]] inline quat from_jolt(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }

}  // namespace gg::world
