#pragma once

#include "greengames/core/bytes.hpp"

namespace gg::assimp {

/// The job of `Helper::assimp`, from a request to its answer. It opens no file.
[[nodiscard]] Bytes answer(ByteView request);

}  // namespace gg::assimp
