#pragma once

#include <array>
#include <string_view>

/// How glTF spells the model's enumerations, in their order.
namespace gg::gltf {

inline constexpr std::array wrap_codes{10497, 33071, 33648};
inline constexpr int nearest_filter = 9728;
inline constexpr int linear_filter = 9729;
inline constexpr int mipmap_filter = 9987;
inline constexpr std::array<std::string_view, 3> property_names{"translation", "rotation", "scale"};
inline constexpr std::array<std::string_view, 3> interpolation_names{"LINEAR", "STEP", "CUBICSPLINE"};

}  // namespace gg::gltf
