#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "greengames/model/model.hpp"

namespace gg::import {

/// The clips that a character plays by itself: idle, walk, jump and fall.
inline constexpr std::array<std::string_view, 4> role_names{"quieto", "caminar", "saltar", "caer"};

/// For each role, the clip that suits it best going by its title, or `none`. No clip gets two roles.
[[nodiscard]] std::array<int, role_names.size()> cast_roles(std::span<const std::string> titles,
                                                            std::span<const Clip> clips);

}  // namespace gg::import
