#pragma once

#include <functional>

#include "greengames/core/bytes.hpp"

namespace gg::sound {

/// The job of `Helper::sound`, from a request to its answer. It opens no file. `on_decoded` is called once nothing that
/// is left depends on the source's format.
[[nodiscard]] Bytes answer(ByteView request, const std::function<void()>& on_decoded = {});

}  // namespace gg::sound
