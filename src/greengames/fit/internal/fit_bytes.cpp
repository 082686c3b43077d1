// Bytes cannot be predicted, so this tries, writes the file, and measures it. Round 0 compacts keys and vertices by an
// error that cannot be seen, with the images as good as the whole limit allows. Most models end there.
//
// Otherwise the images get the room that everything else has left, and the file is written again. If it is still too
// large, the next round allows keys and vertices more error, always starting from the exact model so that errors do not
// add up, and every second round lets images go a rung lower. Neither kind of data is squeezed while it is a small part
// of the limit, except for images in the last round.

#include <algorithm>

#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/image_fitter.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fit {
namespace {

/// What cannot be seen, as a fraction of the model's size: under a millimetre on a person.
constexpr float invisible = 4e-4F;

/// Vertices are rounded by no more than this; any further error is spent on simplifying.
constexpr float coarsest_rounding = 4 * invisible;

/// Each round allows this much more error, up to about a twentieth of the model's size.
constexpr float coarsening = 1.4F;
constexpr int last_round = 14;

/// Images go down to half their size before the shape is touched.
constexpr int first_round_rung = 5;

/// A kind of data is spared while it takes less than this part of the budget, since shrinking it would gain little.
constexpr std::size_t spared_part = 8;

/// Keys and vertices within `tolerance`. Materials and images keep their numbers.
Model compact(const Model& model, float tolerance, Job& job) {
  Model result;
  std::vector<Clip> clips;
  Job key_job = job.branch();
  const auto compact_vertices = [&] {
    result = {model.nodes, model.meshes, model.materials, model.images, model.skins};
    if (tolerance > invisible) {
      result.clips = model.clips;  // Lent, so that the error is measured in motion.
      simplify_to_error(result, tolerance, job);
      result.clips.clear();
    }
    if (job.profile.allows(Extension::quantization))
      quantize(result, model, std::min(tolerance, coarsest_rounding), job);
    drop_empty_meshes(result);
  };
  job.host.both([&] { clips = reduce_keys(model, tolerance, key_job); }, compact_vertices);
  result.clips = std::move(clips);
  job.changes.append_range(key_job.changes);
  return result;
}

/// Returns whether the file is small enough.
bool write(Fitted& fitted, const ImageFitter& images, const Job& job) {
  fitted.model.images = images.images();
  fitted.glb = gltf::write(fitted.model, gltf::Quantization{job.profile.allows(Extension::quantization)});
  return fitted.glb.bytes.size() <= job.most(Limit::bytes);
}

}  // namespace

Fitted fit_bytes(Model model, Job& job) {
  constexpr std::size_t json_per_image = 160;  // What a change of format may add.
  const std::size_t most = job.most(Limit::bytes), earlier_changes = job.changes.size();
  ImageFitter images(model, job);
  images.choose(most, first_round_rung);

  Fitted fitted;
  std::size_t other_bytes = most;  // All but the images.
  for (int round = 0, coarsenings = 0; round <= last_round; ++round) {
    job.host.check_cancelled();
    if (other_bytes > most / spared_part) {
      job.changes.resize(earlier_changes);  // Only the last try is reported.
      fitted.model = compact(model, invisible * static_cast<float>(libm::pow(coarsening, coarsenings++)), job);
    }
    // In later rounds a file that fits may have room for better images than the last round left it.
    if (write(fitted, images, job) && round == 0) break;
    other_bytes = fitted.glb.bytes.size() - fitted.glb.sizes.images + json_per_image * model.images.size();
    const std::size_t room = most - std::min(most, other_bytes);
    images.choose(round < last_round ? std::max(room, most / spared_part) : room,
                  std::min(first_round_rung + round / 2, ImageFitter::lowest_rung));
    if (write(fitted, images, job)) break;
  }
  images.report(job);
  return fitted;
}

}  // namespace gg::fit
