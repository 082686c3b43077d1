#pragma once

#include "greengames/fit/internal/bake/transfer.hpp"
#include "greengames/fit/internal/step.hpp"

/// Moving the look of a model onto new maps of a simpler one.
namespace gg::fit {

/// Takes the primitives of the `baked` materials down to their shape and skin, and joins them, so that nothing but
/// shape is left to simplify. They get new materials, from `baked.size()` on, with no more than a way of drawing.
void strip_for_baking(Model& model, const std::vector<bool>& baked);

struct Pages {
  int count = 1;
  int side = 0;
};

/// How many images a page takes for those materials of a model.
[[nodiscard]] int count_baked_maps(const Model& model, const std::vector<bool>& baked);

/// Unwraps the stripped primitives of a marked model, and paints their maps. False, with the model as it was, where the
/// pages cannot hold their charts.
[[nodiscard]] bool bake(Model& model, const Model& source, const Original& original, Pages pages, Job& job);

}  // namespace gg::fit
