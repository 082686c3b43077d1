#pragma once

#include <optional>

#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/page.hpp"

namespace gg::fit {

/// Chooses pages that bring materials, primitives and images within their limits, joining the smallest first, so that
/// flat colours go before textures, and large or repeating textures stay as they are where they can. A material with
/// several UV sets joins none. Every primitive has a material. Nothing where no choice is enough.
[[nodiscard]] std::optional<std::vector<Page>> plan_pages(Model& model, bool bake_factors, const Job& job);

}  // namespace gg::fit
