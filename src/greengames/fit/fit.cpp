#include "greengames/fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/fit/internal/looks/pictures.hpp"
#include "greengames/fit/internal/measure/simplification_record.hpp"
#include "greengames/fit/internal/morphs/steps.hpp"
#include "greengames/fit/internal/reduce/reduce.hpp"
#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/decoder.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

[[noreturn]] void refuse(const std::string& file, const std::string& blocker, std::string fix,
                         std::vector<Remedy> remedies = {}) {
  throw Refusal(Code::cannot_fit, {file}, "cannot fit: " + blocker, std::move(fix), std::move(remedies));
}

void check_clips(const Model& model, const profile::Profile& profile, const std::string& file) {
  std::uint64_t parts = 0;
  for (const Clip& clip : model.clips) parts += count_clip_parts(clip, profile);
  if (parts <= profile[Limit::clips]) return;
  refuse(file,
         fmt::format("its clips make {} within the limit on length; the limit is {}", counted(parts, "part"),
                     profile[Limit::clips]),
         "choose fewer", {Remedy::clips});
}

void check_something_is_drawn(const Model& model, const std::string& file, const char* fix,
                              std::vector<Remedy> remedies = {}) {
  if (count_triangles(model) == 0) refuse(file, "no triangle is left to draw", fix, std::move(remedies));
}

/// Every limit but those on images' sides and bytes, which the last step meets.
void check_counts(const Model& model, const Job& job, const std::string& file) {
  const profile::Amounts used = usage_of(model);
  std::vector<std::string> blockers;
  for (const auto& [limit, name, code] : profile::all_limits()) {
    if (used[limit] <= job.profile[limit] || limit == Limit::image_side) continue;
    blockers.push_back(
        fmt::format("{} {} remain (the limit is {})", with_commas(used[limit]), name, with_commas(job.profile[limit])));
  }
  if (blockers.empty()) return;
  if (job.keep.empty()) refuse(file, listed(blockers), "leave parts out", {Remedy::remove_parts});
  refuse(file, listed(blockers), "keep fewer nodes, or leave parts out", {Remedy::keep_parts, Remedy::remove_parts});
}

void check_bytes(const gltf::Glb& glb, std::uint64_t most, const std::string& file) {
  if (glb.bytes.size() <= most) return;
  refuse(
      file,
      fmt::format("at its coarsest it takes {} bytes (geometry {}, animation {}, images {}, JSON {}); the limit is {}",
                  with_commas(glb.bytes.size()), with_commas(glb.sizes.geometry), with_commas(glb.sizes.animation),
                  with_commas(glb.sizes.images), with_commas(glb.sizes.json), with_commas(most)),
      "keep fewer clips, leave parts out, or allow more bytes", {Remedy::clips, Remedy::remove_parts, Remedy::bytes});
}

bool has_too_many_parts(const Model& model, const Job& job) {
  return !has_few_enough_parts(model, job) || count_primitives(model) > job.most(Limit::primitives);
}

/// Merges skins, nodes and primitives wherever nothing changes on screen.
void merge_parts(Model& model, Job& job) {
  const std::size_t nodes = model.nodes.size(), primitives = count_primitives(model), skins = model.skins.size();
  unshare_meshes(model, [](const Node& node) { return node.skin != none; });
  merge_skins(model, job.most(Limit::joints));
  collapse_nodes(model, job.keep, Instances::keep);
  if (model.nodes.size() > job.most(Limit::nodes) || count_primitives(model) > job.most(Limit::primitives) ||
      count_triangles(model) > job.most(Limit::triangles)) {
    for (Node& node : model.nodes) node.extras.clear();
    collapse_nodes(model, job.keep, Instances::bake);
  }
  if (model.nodes.size() < nodes || count_primitives(model) < primitives || model.skins.size() < skins) {
    job.record(Merged{{nodes, model.nodes.size()}, {primitives, count_primitives(model)}, {skins, model.skins.size()}});
  }
}

std::vector<Draft> fit_triangles(Model model, Job job, const std::string& file) {
  const std::size_t most = job.most(Limit::triangles);
  std::vector<Draft> drafts;
  if (count_triangles(model) <= most) {
    drafts.emplace_back(std::move(model), std::move(job));
    return drafts;
  }
  job.host.report({Stage::simplifying, file});
  // Looks are measured on every image. Otherwise, only one that is too large is sure to be decoded.
  const bool by_looks = job.effort == profile::Effort::normal && can_be_pictured(model);
  const std::size_t side = std::min<std::size_t>(job.most(Limit::image_side), limits::source_image_side);
  const auto decoder = by_looks ? std::make_shared<const Decoder>(model, 0, std::min(side, most_useful_side))
                                : std::make_shared<const Decoder>(model, side, side);
  job.decoder = decoder;
  job.host.both(
      [&] {
        if (by_looks) {
          drafts = reduce_by_looks(std::move(model), most, job);
          return;
        }
        const SimplificationRecord record(model);
        simplify_quickly(model, most, job.host);
        record.report(model, job);
        drop_unused(model);
        drafts.emplace_back(std::move(model), job);
      },
      [&] { decoder->work_ahead(job.host); });
  return drafts;
}

/// Gives up the model's own parts, so that any limit on them can be met. Its morphs are loose until they are restored.
LooseMorphs take_apart(Model& model, Job& job) {
  if (job.profile.whole) drop_lines_points_and_variants(model);
  drop_further_influences(model, job);
  LooseMorphs morphs(model);
  if (!job.profile.whole) deduplicate(model, job);
  merge_parts(model, job);
  if (!job.profile.whole) drop_control_tracks(model, job);
  return morphs;
}

/// For a draft within the limit on triangles. It has `morphs` where it has been taken apart.
Fitted finish(Draft draft, std::optional<LooseMorphs> morphs, const CargoCounts& cargo, const std::string& file) {
  auto& [model, job] = draft;
  // Simplifying can make too many parts, by unsharing meshes.
  if (!morphs && has_too_many_parts(model, job)) morphs = take_apart(model, job);
  if (morphs) {
    job.host.report({Stage::fitting_skeleton, file});
    fit_skeleton(model, job);
    morphs->restore(model);
    limit_morph_targets(model, job.most(Limit::morphs), job);
  }
  job.host.report({Stage::fitting_materials, file});
  fit_materials(model, job);
  supply_tangents(model);
  check_counts(model, job, file);

  job.host.report({Stage::compacting, file});
  Fitted fitted = fit_bytes(std::move(model), job);
  record_lost_cargo(cargo, fitted.model, job);
  fitted.changes = std::move(job.changes);
  return fitted;
}

/// Whether `one` is within the limit on bytes and looks clearly better, or else is nearer to the limit.
bool is_better(const Fitted& one, const Fitted& other, std::uint64_t bytes) {
  constexpr float clearly = 0.97F;
  if (std::max(one.glb.bytes.size(), other.glb.bytes.size()) > bytes)
    return one.glb.bytes.size() < other.glb.bytes.size();
  return one.visible_loss.value_or(0) < clearly * other.visible_loss.value_or(0);
}

/// Meets every limit but perhaps that on bytes.
Fitted fit_once(Model model, Job job, const std::string& file) {
  check_clips(model, job.profile, file);
  const bool must_draw = !job.profile.whole || count_triangles(model) > 0;  // Engines also take clips or points alone.
  if (must_draw) check_something_is_drawn(model, file, "export a model that has a visible mesh");
  const CargoCounts cargo = count_cargo(model);
  drop_what_profile_lacks(model, job);
  limit_morph_targets(model, job.most(Limit::morphs), job);
  split_long_clips(model, job);
  if (job.profile.compact) {
    drop_constant_tracks(model, job);
    drop_needless_tangents(model, job);
    if (job.profile.whole) deduplicate_nameless(model, job), drop_lone_unused_uvs(model, job);
  }
  std::optional<LooseMorphs> morphs;
  if (!job.profile.whole || has_too_many_parts(model, job)) morphs = take_apart(model, job);
  std::vector<Draft> drafts = fit_triangles(std::move(model), job, file);
  if (must_draw) check_something_is_drawn(drafts.front().model, file, "allow more triangles", {Remedy::triangles});

  std::vector<Fitted> results(drafts.size());
  job.host.for_each(drafts.size(),
                    [&](std::size_t i) { results[i] = finish(std::move(drafts[i]), morphs, cargo, file); });
  Fitted& best =
      is_better(results.back(), results.front(), job.profile[Limit::bytes]) ? results.back() : results.front();
  if (must_draw)
    check_something_is_drawn(best.model, file, "check that its triangles have an area, or allow more bytes",
                             {Remedy::bytes});
  return std::move(best);
}

/// The triangles that would leave a file within `bytes`, or zero. Fewer triangles share fewer vertices, and the keys
/// should not need their coarsest form, so there is room to spare.
std::uint64_t affordable_triangles(const Fitted& fitted, std::uint64_t bytes) {
  const std::uint64_t geometry = fitted.glb.sizes.geometry, rest = fitted.glb.bytes.size() - geometry;
  return rest >= bytes ? 0 : count_triangles(fitted.model) * (bytes - rest) / geometry * 3 / 5;
}

/// Starts again from the source under tighter limits, where the first try is too large or lost triangles to bytes. What
/// is still too large after that is the smallest that can be made.
Fitted retry_for_bytes(Fitted fitted, const Model& source, const Job& job, const std::string& file) {
  constexpr int most_retries = 4;
  constexpr std::uint64_t fewest_triangles = 12;
  const std::uint64_t bytes = job.profile[Limit::bytes];
  const auto is_too_large = [&](const Fitted& tried) { return tried.glb.bytes.size() > bytes; };
  profile::Profile tighter = job.profile;
  const auto again = [&](profile::Effort effort) {
    return fit_once(source, {tighter, job.keep, job.host, effort, job.decoder}, file);
  };
  // What is only for other engines goes before the shape is given up: first the nodes and cargo, then the morphs.
  if (tighter.whole && is_too_large(fitted)) {
    tighter.whole = false;
    tighter.compact = true;
    fitted = again(job.effort);
  }
  if (count_morph_targets(fitted.model) > 0 && is_too_large(fitted)) {
    tighter.most[Limit::morphs] = 0;
    fitted = again(job.effort);
  }
  if (!is_too_large(fitted)) {
    // Bytes are met by the quick simplifier, and the careful one can do more with about as many triangles.
    const std::uint64_t left = count_triangles(fitted.model),
                        allowed = std::min<std::uint64_t>(count_triangles(source), tighter[Limit::triangles]);
    if (job.effort != profile::Effort::normal || left < fewest_triangles || 10 * left >= 9 * allowed) return fitted;
    tighter.most[Limit::triangles] = left * 9 / 10;
    Fitted careful = again(job.effort);
    return is_better(careful, fitted, bytes) ? std::move(careful) : std::move(fitted);
  }

  // Seams can keep the coarsest geometry too large, and a lower limit on triangles gets past them. The smallest does
  // not depend on the limit, so that asking for its size gives it.
  tighter.most[Limit::triangles] = std::min(fewest_triangles, job.profile[Limit::triangles]);
  tighter.most[Limit::bytes] = 0;
  Fitted smallest = again(profile::Effort::quick);
  if (is_too_large(smallest)) return is_better(fitted, smallest, bytes) ? std::move(fitted) : std::move(smallest);
  tighter.most[Limit::bytes] = bytes;
  for (int retry = 0; retry < most_retries && is_too_large(fitted); ++retry) {
    tighter.most[Limit::triangles] =
        std::max<std::uint64_t>(affordable_triangles(fitted, bytes), count_triangles(fitted.model) / 8);
    if (tighter[Limit::triangles] < fewest_triangles) break;
    fitted = again(job.effort);
  }
  return is_too_large(fitted) ? std::move(smallest) : std::move(fitted);
}

std::uint64_t count_key_bytes(const Model& model) {
  std::uint64_t bytes = 0;
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) bytes += track.values.size() * sizeof(vec4);
  }
  return bytes;
}

}  // namespace

std::size_t count_fitted_skins(Model model, std::size_t most_joints) {
  unshare_meshes(model, [](const Node& node) { return node.skin != none; });
  drop_unweighted_joints(model);
  merge_skins(model, most_joints);
  (void)split_skins(model, most_joints, model.nodes.size());
  return model.skins.size();
}

profile::Amounts usage_of(const Model& model) {
  profile::Amounts used;
  const auto reach = [&](Limit limit, std::uint64_t amount) { used[limit] = std::max(used[limit], amount); };
  used[Limit::triangles] = count_triangles(model);
  used[Limit::nodes] = gltf::count_written_nodes(model);
  used[Limit::primitives] = count_primitives(model);
  used[Limit::materials] = model.materials.size();
  used[Limit::images] = model.images.size();
  used[Limit::skins] = model.skins.size();
  used[Limit::joints] = count_joints(model);
  used[Limit::clips] = model.clips.size();
  used[Limit::morphs] = count_morph_targets(model);
  for (const Image& image : model.images) {
    if (const auto info = media::probe_image(image.bytes))
      reach(Limit::image_side, std::max(info->width, info->height));
  }
  for (const Clip& clip : model.clips) reach(Limit::clip_seconds, profile::whole_seconds(clip.seconds));
  return used;
}

Fitted fit(Model model, const Budget& budget, const std::string& file, const Host& host) {
  constexpr std::uint64_t ample_bytes_a_triangle = 100;
  const profile::Profile wanted = budget.tightened();
  const std::uint64_t bytes = wanted[Limit::bytes];
  NameSet keep(budget.keep.begin(), budget.keep.end());
  keep.erase("");
  const profile::Amounts before = usage_of(model);

  // Starting again takes a copy, which is spared where bytes are ample.
  const std::uint64_t triangles = std::min(before[Limit::triangles], wanted[Limit::triangles]);
  const bool tight = bytes / ample_bytes_a_triangle < triangles || budget.bytes == bytes || wanted.whole ||
                     count_key_bytes(model) / 2 > bytes;
  const std::optional<Model> source = tight && bytes != profile::unlimited ? std::optional(model) : std::nullopt;
  const Job job{wanted, keep, host, budget.effort, std::make_shared<Decoder>()};
  Fitted fitted = fit_once(std::move(model), job, file);
  if (source) fitted = retry_for_bytes(std::move(fitted), *source, job, file);
  check_bytes(fitted.glb, bytes, file);

  const profile::Amounts after = usage_of(fitted.model);
  for (const auto& [limit, name, code] : profile::all_limits()) {
    if (limit != Limit::bytes) fitted.usage.push_back({limit, before[limit], after[limit], wanted[limit]});
  }
  return fitted;
}

}  // namespace gg::fit
