#include "greengames/fit/internal/fit_bytes.hpp"

#include <algorithm>

#include "greengames/core/parallel.hpp"
#include "greengames/fit/internal/geometry/quantize.hpp"
#include "greengames/fit/internal/geometry/simplify.hpp"
#include "greengames/fit/internal/keys/reduce_keys.hpp"
#include "greengames/fit/internal/surface/image_fitter.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fit {
namespace {

/// What cannot be seen, as a fraction of the model's size: under a millimetre on a person.
constexpr float invisible = 4e-4F;

/// Each round allows this much more error, up to about a twentieth of the model's size.
constexpr float coarsening = 1.4F;
constexpr int last_round = 14;

/// Images go down to half their size before the shape is touched.
constexpr int first_round_rung = 5;

/// A kind of data is spared while it takes less than this part of the budget, since shrinking it would gain little.
constexpr std::size_t spared_part = 8;

/// Keys and vertices within `tolerance`. Materials and images keep their numbers.
Model compact(const Model& model, float tolerance, Changes& changes) {
  Model result;
  std::vector<Clip> clips;
  Changes key_changes;
  const auto compact_vertices = [&] {
    result = {model.nodes, model.meshes, model.materials, model.images, model.skins};
    if (tolerance > invisible) {
      result.clips = model.clips;
      simplify_to_error(result, tolerance, changes);
      result.clips.clear();
    }
    quantize(result, model, std::min(tolerance, 4 * invisible), changes);
    drop_empty_meshes(result);
  };
  parallel_invoke([&] { clips = reduce_keys(model, tolerance, key_changes); }, compact_vertices);
  result.clips = std::move(clips);
  changes.append_range(key_changes);
  return result;
}

/// Returns whether the file is small enough.
bool write(Fitted& fitted, const ImageFitter& images, const Budget& budget) {
  fitted.model.images = images.images();
  fitted.glb = gltf::write(fitted.model);
  return fitted.glb.bytes.size() <= budget.bytes;
}

}  // namespace

Fitted fit_bytes(Model model, const Budget& budget) {
  constexpr std::size_t json_per_image = 160;  // What a change of format may add.
  ImageFitter images(model, budget.image_side);
  images.choose(budget.bytes, first_round_rung);

  Fitted fitted;
  std::size_t other_bytes = budget.bytes;
  for (int round = 0, shape_round = 0; round <= last_round; ++round) {
    if (other_bytes > budget.bytes / spared_part) {
      fitted.changes.clear();
      fitted.model =
          compact(model, invisible * std::pow(coarsening, static_cast<float>(shape_round++)), fitted.changes);
    }
    if (write(fitted, images, budget) && round == 0) break;
    other_bytes = fitted.glb.bytes.size() - fitted.glb.sizes.images + json_per_image * model.images.size();
    const std::size_t room = budget.bytes - std::min(budget.bytes, other_bytes);
    images.choose(round < last_round ? std::max(room, budget.bytes / spared_part) : room,
                  std::min(first_round_rung + round / 2, ImageFitter::lowest_rung));
    if (write(fitted, images, budget)) break;
  }
  images.report(fitted.changes);
  return fitted;
}

}  // namespace gg::fit
