#pragma once

#include <vector>

#include "greengames/fbx/internal/syntax/record.hpp"

namespace gg::fbx {

/// A record's numbers, whether stored as an array (plain, compressed or text) or as single values, converted to `T`:
/// `std::int32_t`, `std::int64_t`, `float` or `double`. Empty for a missing record.
template <class T>
[[nodiscard]] std::vector<T> read_array(const Record& record);

}  // namespace gg::fbx
