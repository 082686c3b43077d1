// Bytes cannot be predicted, so this tries, writes the file, and measures it. Round 0 compacts keys and vertices by an
// error that cannot be seen, with the images as good as the whole limit allows. Most models end there. Before it, a
// profile that asks for no compaction tries the exact model, and a whole profile a finer error.
//
// Otherwise the images get the room that everything else has left, and the file is written again. If it is still too
// large, the next round allows keys and vertices more error, always starting from the exact model so that errors do not
// add up, and every second round lets images go a rung lower. Neither kind of data is squeezed while it is a small part
// of the limit, except for images in the last round.

#include <algorithm>
#include <utility>

#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/image_fitter.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// What cannot be seen, as a fraction of the model's size: under a millimetre on a person.
constexpr float invisible = 4e-4F;

/// The same for other engines, whose cameras may come far closer than ours.
constexpr float invisible_when_whole = 2e-4F;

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
Model compact(Model& model, std::span<const int> image_sides, float tolerance, Job& job) {
  std::vector<Clip> clips = std::exchange(model.clips, {});
  Model result = model;
  model.clips = std::move(clips);
  Job key_job = job.branch();
  const auto compact_vertices = [&] {
    if (tolerance > invisible) {
      result.clips = model.clips;  // Lent, so that the error is measured in motion.
      simplify_to_error(result, tolerance, job);
      result.clips.clear();
    }
    quantize(result, model, image_sides, std::min(tolerance, coarsest_rounding), job);
  };
  job.host.both([&] { clips = reduce_keys(model, tolerance, key_job); }, compact_vertices);
  result.clips = std::move(clips);
  drop_empty_meshes(result);
  job.changes.append_range(key_job.changes);
  return result;
}

/// Returns whether the file is small enough.
bool write(Fitted& fitted, const ImageFitter& images, const Job& job, bool compacted = true) {
  using enum gltf::Integers;
  fitted.model.images = images.images();
  fitted.glb = gltf::write(fitted.model, {.integers = !compacted                                    ? floats_only
                                                      : job.profile.allows(Extension::quantization) ? any
                                                                                                    : core,
                                          .compressed = job.packs(),
                                          .sparse = job.profile.whole});
  return fitted.glb.bytes.size() <= job.most(Limit::bytes);
}

std::vector<int> longest_sides(const Model& model, const Job& job) {
  std::vector<int> sides;
  for (const Image& image : model.images) {
    const media::ImageInfo info = info_of(image);
    sides.push_back(std::min(std::max(info.width, info.height), static_cast<int>(job.most(Limit::image_side))));
  }
  return sides;
}

Fitted compact_until_it_fits(Model& model, ImageFitter& images, std::span<const int> image_sides, Job& job) {
  constexpr std::size_t json_per_image = 160;  // What a change of format may add.
  if (job.profile.whole) drop_further_influences(model, job, invisible_when_whole / 2 * rest_box(model).diagonal());
  const std::size_t most = job.most(Limit::bytes), earlier_changes = job.changes.size();
  Fitted fitted;
  if (job.profile.whole) {
    fitted.model = compact(model, image_sides, invisible_when_whole, job);
    if (write(fitted, images, job)) return fitted;
  }
  std::size_t other_bytes = most;  // All but the images.
  for (int round = 0, coarsenings = 0; round <= last_round; ++round) {
    job.host.check_cancelled();
    if (other_bytes > most / spared_part) {
      job.changes.resize(earlier_changes);  // Only the last try is reported.
      fitted.model =
          compact(model, image_sides, invisible * static_cast<float>(libm::pow(coarsening, coarsenings++)), job);
    }
    // In later rounds a file that fits may have room for better images than the last round left it.
    if (write(fitted, images, job) && round == 0) break;
    other_bytes = fitted.glb.bytes.size() - fitted.glb.sizes.images + json_per_image * model.images.size();
    const std::size_t room = most - std::min(most, other_bytes);
    images.choose(round < last_round ? std::max(room, most / spared_part) : room,
                  std::min(first_round_rung + round / 2, ImageFitter::lowest_rung));
    if (write(fitted, images, job)) break;
  }
  return fitted;
}

}  // namespace

Fitted fit_bytes(Model model, Job& job) {
  const std::vector<int> image_sides = longest_sides(model, job);
  ImageFitter images(model, job);
  images.choose(job.most(Limit::bytes), first_round_rung);
  if (!job.profile.compact) {
    Fitted exact{std::move(model)};
    if (write(exact, images, job, false)) {
      images.report(job);
      return exact;
    }
    model = std::move(exact.model);
    for (Image& image : model.images) image.bytes.clear();
  }
  Fitted fitted = compact_until_it_fits(model, images, image_sides, job);
  for (Primitive* primitive : all_primitives(fitted.model)) {
    if (primitive->normals.empty()) make_normals(*primitive, 0);
  }
  images.report(job);
  return fitted;
}

}  // namespace gg::fit
