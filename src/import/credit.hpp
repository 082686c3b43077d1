#pragma once

#include <optional>
#include <string>

#include "greengames/import/asset.hpp"

namespace gg::import {

/// The new text of creditos.json after importing `asset` with the fields that the user gave, or nothing where it stays.
/// An asset that is left without a credit gets warning GB742.
[[nodiscard]] std::optional<std::string> updated_credits(std::string_view text, const Asset& asset, game::Credit given,
                                                         Diagnostics& log);

}  // namespace gg::import
