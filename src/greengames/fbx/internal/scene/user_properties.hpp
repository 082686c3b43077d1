#pragma once

#include "greengames/fbx/internal/syntax/record.hpp"
#include "greengames/model/model.hpp"

namespace gg::fbx {

/// The properties that the artist added to an object, as a JSON object. Empty where there are none.
[[nodiscard]] JsonText user_properties(const Record& owner);

}  // namespace gg::fbx
