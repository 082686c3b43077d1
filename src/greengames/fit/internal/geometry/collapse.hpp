#pragma once

#include "greengames/fit/internal/geometry/soup.hpp"

namespace gg::fit {

/// Simplifies a soup of marked primitives to at most `triangles`, spending them where its `Attention` says that they
/// show. It always reaches the count, keeps closed surfaces closed, and moves no triangle to another chart. The box
/// holds while there are triangles for it.
[[nodiscard]] SoupMesh collapse_by_attention(const Soup& soup, std::size_t triangles, const Host& host);

}  // namespace gg::fit
