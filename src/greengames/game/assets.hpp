#pragma once

#include <string>

#include "greengames/game/layout.hpp"

namespace gg::game {

/// In one game.
[[nodiscard]] std::size_t most_assets(AssetKind kind);

/// Checks ids, one id with two extensions, the count of each kind and the total size (GB750 to GB753).
/// To try a change first, make it in a copy of the listing.
void check_inventory(const FileSizes& files, Diagnostics& problems);

/// Checks a loose texture's size and sides, that it is whole, and that `path`'s extension is its format's (GB720 to
/// GB722).
void check_texture(ByteView bytes, const std::string& path, Diagnostics& problems);

/// Checks a sound's size and structure, and that `path`'s extension is its format's (GB730, GB731).
void check_sound(ByteView bytes, const std::string& path, Diagnostics& problems);

}  // namespace gg::game
