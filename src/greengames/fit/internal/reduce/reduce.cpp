// A very dense model is first made coarser by the quick simplifier, and then marked with what shows. Two candidates are
// simplified from that: one keeps every material, and one is stripped of all that may be baked. The second is drawn as
// if it had been baked, by looking each pixel up on the source, which takes a small part of the time that baking does.
// Where each wins on some materials, a third takes the better way for each. Only a candidate that may win is baked.

#include "greengames/fit/internal/reduce/reduce.hpp"

#include <algorithm>

#include "greengames/fit/internal/bake/bake.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/looks/attention.hpp"
#include "greengames/fit/internal/looks/pictures.hpp"
#include "greengames/fit/internal/measure/simplification_record.hpp"
#include "greengames/fit/internal/reduce/foliage.hpp"
#include "greengames/fit/internal/reduce/room.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

struct Candidate {
  Model model;
  std::vector<bool> baked;  ///< By material.
  std::optional<Pages> pages;
  Loss loss;
  std::vector<Change> changes;
};

class Planner {
 public:
  Planner(const Model& source, std::size_t most, Job& job)
      : source_(source),
        most_(most),
        job_(job),
        maps_(source, 2 * static_cast<int>(std::min<std::size_t>(job.most(Limit::image_side), most_useful_side)), job),
        figure_(source, fullest_pose(source)),
        room_(source, figure_, maps_, most, job) {}

  std::vector<Candidate> run() {
    job_.host.both([&] { mark_working_copy(); },
                   [&] { job_.pictures = std::make_shared<Pictures>(figure_, maps_, job_.host); });
    const std::vector<bool> nothing(source_.materials.size()), bakeable = room_.bakeable();
    Candidate kept, baked;
    job_.host.both([&] { kept = simplified(nothing); },
                   [&] {
                     if (!room_.pages_for(bakeable)) return;
                     tree_.emplace(figure_.triangles, figure_.positions, job_.host);
                     baked = simplified(bakeable);
                   });
    // A trial is hopeful: it has no seams, and is sampled only once.
    constexpr float least_gain = 2, safe_gain = 10;
    std::vector<Candidate> chosen;
    if (baked.pages) measure(kept);
    if (baked.pages && kept.loss.whole > least_gain) {
      measure(baked);
      baked = better_way(kept, std::move(baked));
      const float gain = kept.loss.whole - baked.loss.whole;
      Job baking = job_.branch();
      if (gain > least_gain && bake(baked.model, source_, original_for(baked.baked), *baked.pages, baking)) {
        baked.changes.append_range(baking.changes);
        chosen.push_back(std::move(baked));
        if (gain > safe_gain) return chosen;
      }
    }
    chosen.insert(chosen.begin(), std::move(kept));
    return chosen;
  }

 private:
  void mark_working_copy() {
    constexpr std::size_t least_coarse = 100'000;
    const std::size_t enough = std::max(least_coarse, 4 * most_);
    working_ = source_;
    if (2 * figure_.triangles.size() > 3 * enough) simplify_quickly(working_, enough, job_.host);
    mark_attention(working_, maps_, job_.host);
  }

  [[nodiscard]] Original original_for(const std::vector<bool>& baked) const {
    return {figure_, maps_, *tree_, motion_groups(source_), baked};
  }

  [[nodiscard]] Candidate simplified(const std::vector<bool>& baked) const {
    Candidate candidate{.baked = baked, .pages = room_.pages_for(baked)};
    Model start = working_;
    if (candidate.pages) strip_for_baking(start, baked);
    candidate.model = start;
    simplify_marked(candidate.model, most_, job_.host);
    if (const std::optional<ThinnedFoliage> thinned = thin_foliage(start, candidate.model)) {
      candidate.changes.emplace_back(*thinned);
      simplify_marked(candidate.model = std::move(start), most_, job_.host);
    }
    if (count_triangles(candidate.model) == 0) candidate.pages.reset();
    return candidate;
  }

  void measure(Candidate& candidate) const {
    const std::vector<bool>& baked = candidate.baked;
    const Figure figure(candidate.model, fullest_pose(candidate.model));
    const Maps maps = room_.maps_beside(baked);
    if (!candidate.pages) {
      candidate.loss = job_.pictures->loss_of(figure, maps, job_.host);
    } else {
      const Original original = original_for(baked);
      const Transfer transfer(original, figure, job_.host);
      const auto is_stripped = [&](std::uint32_t triangle) {
        return figure.part_of(triangle).primitive->material >= std::ssize(baked);
      };
      float seen = 0;
      for (std::uint32_t triangle = 0; triangle < figure.triangles.size(); ++triangle) {
        if (is_stripped(triangle))
          seen +=
              figure.area_of(triangle) *
              std::sqrt(to_attention(figure.value_at(marks_of(*figure.part_of(triangle).primitive), {triangle})).seen);
      }
      constexpr float waste = 1.5F;  // Of a page, along each side.
      const float pixel = waste * std::sqrt(seen / static_cast<float>(candidate.pages->count)) /
                          static_cast<float>(candidate.pages->side);
      candidate.loss = job_.pictures->loss_of(figure, maps, job_.host, [&](Spot spot, float footprint) {
        return is_stripped(spot.triangle) ? transfer.look_at(spot, std::max(footprint, pixel))
                                          : figure.look_at(spot, maps, footprint);
      });
    }
  }

  /// `baked`, or a mixture of the two where that does better.
  [[nodiscard]] Candidate better_way(const Candidate& kept, Candidate baked) const {
    constexpr float worth_trying = 0.93F, clearly = 0.8F;
    std::vector<bool> mixture = baked.baked;
    float hoped = baked.loss.whole;
    for (std::size_t material = 0; material < kept.loss.by_material.size(); ++material) {
      const float own = kept.loss.by_material[material], anew = baked.loss.by_material[material];
      if (!mixture[material] || own >= clearly * anew) continue;
      mixture[material] = false;
      hoped -= anew - own;
    }
    if (hoped >= worth_trying * std::min(kept.loss.whole, baked.loss.whole) || !room_.pages_for(mixture)) return baked;
    Candidate mixed = simplified(mixture);
    if (!mixed.pages) return baked;
    measure(mixed);
    return mixed.loss.whole < baked.loss.whole ? std::move(mixed) : std::move(baked);
  }

  const Model& source_;
  std::size_t most_;
  Job& job_;
  Maps maps_;
  Figure figure_;
  Room room_;
  Model working_;
  std::optional<TriangleTree> tree_;
};

}  // namespace

std::vector<Draft> reduce_by_looks(Model model, std::size_t most, const Job& job) {
  unshare_meshes(model, [](const Node&) { return true; });
  drop_unused(model);
  const SimplificationRecord record(model);
  const int unnamed = name_default_material(model);
  Job planning = job;
  std::vector<Draft> drafts;
  for (Candidate& candidate : Planner(model, most, planning).run()) {
    unmark_attention(candidate.model);
    for (Primitive* primitive : all_primitives(candidate.model)) {
      if (primitive->material == unnamed) primitive->material = none;
    }
    drop_unused(candidate.model);
    Draft& draft = drafts.emplace_back(std::move(candidate.model), planning);
    record.report(draft.model, draft.job);
    draft.job.changes.append_range(candidate.changes);
  }
  return drafts;
}

}  // namespace gg::fit
