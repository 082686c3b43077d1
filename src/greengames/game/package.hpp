#pragma once

#include <string>

#include "greengames/core/host.hpp"
#include "greengames/game/layout.hpp"

/// The .ggx file: gzip over one JSON object.
namespace gg::game {

/// The same files give the same bytes. Throws GB786 past the unpacked limit and GB785 past the packed one, listing
/// what weighs most. It validates nothing else: see `validate`.
[[nodiscard]] Bytes pack(const Files& files, const Host& host = {});

/// Throws GB783 for a damaged package or a path outside the layout, GB781 for a newer one, GB785 for an oversized one,
/// and GB786 as soon as inflating passes the unpacked limit.
[[nodiscard]] Files unpack(ByteView package, const std::string& file);

/// `unpack` on a file. An oversized one is refused unread.
[[nodiscard]] Files read_package(const Path& path, const FileSource& from = system_files());

struct PackageSizes {
  std::size_t packed = 0;
  std::size_t unpacked = 0;
};

/// What the package would weigh, limits aside.
[[nodiscard]] PackageSizes package_sizes(const Files& files);

/// Whether files of these sizes pack within both limits whatever they hold, so that there is no need to read them.
[[nodiscard]] bool surely_packs(const FileSizes& files);

/// The packed size to within a few percent, from a sample of the assets. It takes a small part of `pack`'s time.
[[nodiscard]] std::uint64_t likely_packed_size(const Files& files);

/// Throws what `pack` would, for a game of about that packed size.
[[noreturn]] void refuse_likely_size(std::uint64_t size, const FileSizes& files);

/// What `pack` would refuse with. It compresses only where `surely_packs` cannot tell.
[[nodiscard]] std::optional<Diagnostic> packing_fault(const Files& files);

}  // namespace gg::game
