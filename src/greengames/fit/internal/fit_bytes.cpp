// Bytes cannot be predicted, so this tries, writes the file, and measures it. Round 0 compacts keys and vertices by an
// error that cannot be seen, and gives the images the room that is left. Most models end there. Before it, a profile
// that asks for no compaction tries the exact model, and a whole profile a finer error.
//
// While the file is too large, the next round allows keys and vertices more error, always starting from the exact model
// so that errors do not add up, and lets images go lower. Neither kind of data is squeezed while it is a small part of
// the limit, except in the last round. That round may save far more than was needed, so the vertices then take back
// what they can.

#include <algorithm>
#include <utility>

#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/keys/key_sample.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/fit/internal/looks/pictures.hpp"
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

/// How far images go in each round: until their pixels are about as large as the error that keys are allowed. A shape's
/// error shows more than a motion's, so vertices start later.
constexpr int first_round_level = 20, levels_a_round = 4, first_vertex_round = 3;

/// A kind of data is spared while it takes less than this part of the budget, since shrinking it would gain little.
constexpr std::size_t spared_part = 8;

float tolerance_in(int round) { return invisible * static_cast<float>(libm::pow(coarsening, round)); }

std::vector<int> longest_sides(const Model& model, const Job& job) {
  std::vector<int> sides;
  for (const Image& image : model.images) {
    const media::ImageInfo info = info_of(image);
    sides.push_back(std::min(std::max(info.width, info.height), static_cast<int>(job.most(Limit::image_side))));
  }
  return sides;
}

class ByteFitter {
 public:
  ByteFitter(Model& model, Job& job)
      : model_(model),
        job_(job),
        most_(job.most(Limit::bytes)),
        image_sides_(longest_sides(model, job)),
        images_(model, job) {}

  Fitted run() {
    if (job_.profile.compact || !write_exactly()) compact_until_it_fits();
    for (Primitive* primitive : all_primitives(fitted_.model)) {
      if (primitive->normals.empty()) make_normals(*primitive, 0);
    }
    job_.changes.append_range(vertex_changes_);
    job_.changes.append_range(key_changes_);
    images_.report(job_);
    const bool may_show = coarsened_ || images_.is_squeezed();
    if (job_.effort == profile::Effort::normal && (job_.pictures || may_show) && fits() &&
        can_be_pictured(fitted_.model))
      record_visible_loss();
    return std::move(fitted_);
  }

 private:
  static constexpr std::size_t json_per_image = 160;  // What a change of format may add.

  [[nodiscard]] bool fits() const { return fitted_.glb.bytes.size() <= most_; }

  bool write(bool compacted = true) {
    using enum gltf::Integers;
    fitted_.glb = gltf::write(fitted_.model, {.integers = !compacted                                     ? floats_only
                                                          : job_.profile.allows(Extension::quantization) ? any
                                                                                                         : core,
                                              .compressed = job_.packs(),
                                              .sparse = job_.profile.whole});
    return fits();
  }

  bool write_exactly() {
    images_.choose(most_, 0);
    std::swap(fitted_.model, model_);
    fitted_.model.images = images_.images();
    if (write(false)) return true;
    std::swap(fitted_.model, model_);
    for (Image& image : model_.images) image.bytes.clear();
    return false;
  }

  /// Each within its tolerance, if it has one. Materials and images keep their numbers.
  void compact(std::optional<float> vertices, std::optional<float> keys) {
    if (!vertices && !keys) return;
    std::vector<Clip> clips = std::move(fitted_.model.clips);
    if (vertices) {
      std::vector<Clip> exact = std::exchange(model_.clips, {});
      fitted_.model = model_;
      model_.clips = std::move(exact);
    }
    job_.host.both(
        [&] {
          if (!keys) return;
          Job own = job_.branch();
          clips = reduce_keys(model_, *keys, own);
          key_changes_ = std::move(own.changes);
        },
        [&] {
          if (!vertices) return;
          Job own = job_.branch();
          if (*vertices > invisible) {
            fitted_.model.clips = model_.clips;  // Lent, so that the error is measured in motion.
            simplify_to_error(fitted_.model, *vertices, own);
            fitted_.model.clips.clear();
          }
          quantize(fitted_.model, model_, image_sides_, std::min(*vertices, coarsest_rounding), own);
          vertex_changes_ = std::move(own.changes);
        });
    fitted_.model.clips = std::move(clips);
    drop_empty_meshes(fitted_.model);
  }

  /// Gives the images what the rest leaves, or else `least` bytes.
  bool write_with_images(std::size_t least, int last_level) {
    if (images_.are_likely_to_fit(most_)) {
      images_.choose(most_, 0);
      if (write_images() || model_.images.empty()) return fits();
    }
    for (Image& image : fitted_.model.images) image.bytes = media::encode_png({1, 1});
    write();
    const std::size_t others =
        fitted_.glb.bytes.size() - fitted_.glb.sizes.images + json_per_image * model_.images.size();
    images_.choose(std::max(most_ - std::min(most_, others), least), last_level);
    return write_images();
  }

  bool write_images() {
    fitted_.model.images = images_.images();
    return write();
  }

  /// Reducing very many keys is too slow to repeat in rounds where they alone would pass the limit.
  int first_hopeful_key_round() {
    std::optional<KeySample> sample = KeySample::of(model_, most_);
    int round = 0;
    while (sample && round < last_round - 1 && sample->bytes_at(tolerance_in(round), job_) > most_) ++round;
    return round;
  }

  void compact_until_it_fits() {
    if (job_.profile.whole) {
      drop_further_influences(model_, job_, invisible_when_whole / 2 * rest_box(model_).diagonal());
      compact(invisible_when_whole, invisible_when_whole);
      images_.choose(most_, 0);
      if (write_images()) return;
    }
    int key_round = first_hopeful_key_round(), round = key_round, vertex_round = 0;
    compact(invisible, tolerance_in(key_round));
    const auto write_round = [&] {
      const int level = round < last_round ? first_round_level + levels_a_round * round : ImageFitter::lowest_level;
      return write_with_images(round < last_round ? most_ / spared_part : 0, level);
    };
    while (!write_round() && round < last_round) {
      job_.host.check_cancelled();
      ++round;
      const auto next = [&](int& own_round, std::size_t bytes) {
        if (bytes <= most_ / spared_part && round < last_round) return std::optional<float>();
        return std::optional(tolerance_in(own_round = round < last_round ? own_round + 1 : last_round));
      };
      const gltf::GlbSizes sizes = fitted_.glb.sizes;
      compact(next(vertex_round, round >= first_vertex_round ? sizes.geometry : 0), next(key_round, sizes.animation));
    }
    coarsened_ = vertex_round > 0;
    if (!fits() || key_round == 0) return;
    for (int finer = 0; finer <= vertex_round && vertex_round > 0; ++finer) {
      compact(tolerance_in(finer), {});
      coarsened_ = finer > 0;
      if (write_round()) return;
    }
  }

  void record_visible_loss() {
    constexpr int finest_side = 2048;
    if (!job_.pictures) {
      model_.images = images_.sources();
      job_.pictures =
          std::make_shared<Pictures>(Figure(model_, fullest_pose(model_)), Maps(model_, finest_side, job_), job_.host);
    }
    const Model& result = fitted_.model;
    fitted_.visible_loss =
        job_.pictures->loss_of(Figure(result, fullest_pose(result)), Maps(result, finest_side, job_), job_.host).whole;
    job_.record(VisibleLoss{*fitted_.visible_loss});
  }

  Model& model_;  // Exact, but without the bytes of its images.
  Job& job_;
  std::size_t most_;
  std::vector<int> image_sides_;
  ImageFitter images_;
  Fitted fitted_;
  std::vector<Change> vertex_changes_, key_changes_;  // Of the latest try.
  bool coarsened_ = false;
};

}  // namespace

Fitted fit_bytes(Model model, Job& job) { return ByteFitter(model, job).run(); }

}  // namespace gg::fit
