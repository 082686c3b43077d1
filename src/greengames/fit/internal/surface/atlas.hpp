#pragma once

#include <span>

#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/page.hpp"

namespace gg::fit {

/// Paints each page's images, and points its materials and their UVs at them. The materials use UV set 0 alone.
/// A page with more tiles than any image can hold is left as it is.
void build_atlases(Model& model, std::span<const Page> pages, Job& job);

/// Multiplies a colour into a primitive's vertex colours.
void tint_vertices(Primitive& primitive, vec4 color);

/// The size of the material's largest map; zero without one.
[[nodiscard]] glm::ivec2 resolution_of(const Material& material, const std::vector<Image>& images);

/// The primitives of each material.
[[nodiscard]] std::vector<std::vector<Primitive*>> primitives_by_material(Model& model);

}  // namespace gg::fit
