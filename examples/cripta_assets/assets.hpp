#pragma once

#include <map>
#include <string>

#include "greengames/model/model.hpp"

/// The crypt's art, as an artist would hand it over. Each map is by id.
namespace gg::cripta {

using Models = std::map<std::string, Model>;

/// A knight, his helmet and a skeleton, on the robot's bones. The skeleton has a part named "casco".
[[nodiscard]] Models characters();
/// Pieces for a grid of 4 m. Each has its origin at floor level, in the middle of its cell or of its wall.
[[nodiscard]] Models kit();
[[nodiscard]] Models props();

/// PNG files.
[[nodiscard]] Bytes masonry_picture();
[[nodiscard]] Bytes key_picture();

/// WAV files.
[[nodiscard]] std::map<std::string, Bytes> sounds();

}  // namespace gg::cripta
