#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "greengames/model/model.hpp"

namespace gg::convert {

/// Idle, walk, jump and fall, as `Profile::character_clips` names them.
inline constexpr std::size_t role_count = 4;

/// For each role, the clip that suits it best going by its title, or `none`. No clip gets two roles.
[[nodiscard]] std::array<int, role_count> cast_roles(std::span<const std::string> titles, std::span<const Clip> clips,
                                                     std::span<const std::string_view> role_names);

}  // namespace gg::convert
