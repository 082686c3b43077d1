#pragma once

#include <vector>

#include "greengames/model/model.hpp"

/// MikkTSpace, the tangents that bakers and glTF mean where a mesh states none.
/// Each call takes settled triangles, and a UV set that they have.
namespace gg {

/// One tangent for each index. The bitangent, `cross(normal, xyz) * w`, points to the top of the image.
[[nodiscard]] std::vector<vec4> corner_tangents(const Primitive& primitive, int uv_set);

/// Replaces the tangents. A vertex that needs several is copied to the end, so the others keep their places.
void make_tangents(Primitive& primitive, int uv_set);

/// Whether the primitive has tangents that would light a normal map visibly otherwise than MikkTSpace's.
[[nodiscard]] bool tangents_differ(const Primitive& primitive, int uv_set);

}  // namespace gg
