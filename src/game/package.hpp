#pragma once

#include <string>

#include "greengames/game/layout.hpp"

/// The .ggx file: gzip over one JSON object.
namespace gg::game {

/// The same files give the same bytes. Throws GB786 past the unpacked limit and GB785 past the packed one, listing
/// what weighs most. It validates nothing else: see `validate`.
[[nodiscard]] Bytes pack(const Files& files);

/// Throws GB783 for a damaged package or a path outside the layout, GB781 for a newer one, GB785 for an oversized one,
/// and GB786 as soon as inflating passes the unpacked limit.
[[nodiscard]] Files unpack(ByteView package, const std::string& file);

/// Whether files of these sizes pack within both limits whatever they hold, so that there is no need to read them.
[[nodiscard]] bool surely_packs(const FileSizes& files);

/// What `pack` would refuse with. It compresses only where `surely_packs` cannot tell.
[[nodiscard]] std::optional<Diagnostic> packing_fault(const Files& files);

}  // namespace gg::game
