#include "greengames/convert/convert.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/far_offset.hpp"
#include "greengames/model/far_origin.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/root_motion.hpp"
#include "greengames/retarget/add_clips.hpp"
#include "greengames/sources/color_maps.hpp"

namespace gg::convert {
namespace {

using profile::Limit;

/// Gives its box. Other engines also have a use for points, lines, or clips alone.
Box check_drawable(const Model& model, const profile::Profile& profile, const std::string& file) {
  if (count_triangles(model) == 0) {
    const bool holds_more =
        !model.meshes.empty() || !model.clips.empty() || !model.cameras.empty() || !model.lights.empty();
    if (profile.whole && holds_more) return {};
    const char* cause = "it has no triangles to draw";
    if (model.clips.empty()) {
      throw Refusal(Code::nothing_to_draw, {file}, cause,
                    "export it with its meshes visible, as faces rather than points or curves");
    }
    throw Refusal(Code::nothing_to_draw, {file}, cause, "to use its clips, add them to the character",
                  {Remedy::animations});
  }
  const Box box = rest_box(model);
  if (box.empty() || !std::isfinite(box.diagonal())) refuse_model(file, "its rest pose is too large to measure");
  return box;
}

/// Extends `frame_rates` to the clips that are added.
void borrow_clips(Converted& result, const Options& options, std::vector<float>& frame_rates, Diagnostics& log,
                  const Host& host) {
  const std::span<const Path> files = options.animations;
  const bool morphs =
      std::ranges::any_of(result.model.meshes, [](const Mesh& mesh) { return !mesh.morph_targets.empty(); });
  std::vector<sources::Source> lenders;
  for (const Path& file : files) {
    host.report({Stage::retargeting, file.string(), lenders.size(), files.size()});
    Diagnostics lender_log;  // What is dropped from a lender's meshes is no loss.
    lenders.push_back(sources::read_model(file, {.images = false, .meshes = morphs, .profile = options.budget.profile},
                                          lender_log, host));
  }
  std::vector<retarget::NamePair> pairs;
  pairs.reserve(options.bones.size());
  for (const auto& [lender, own] : options.bones) pairs.emplace_back(lender, own);
  std::vector<const Model*> models(lenders.size());
  std::ranges::transform(lenders, models.begin(), [](const sources::Source& lender) { return &lender.model; });
  retarget::check_pairs(result.model, models, pairs, result.sources.front().string());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const sources::Source lender = std::move(lenders[i]);
    const std::size_t before = result.model.clips.size();
    retarget::add_clips(result.model, lender.model, files[i].string(), log, host, pairs);
    frame_rates.resize(result.model.clips.size(), lender.frame_rate);
    result.changes.emplace_back(AddedClips{result.model.clips.size() - before, files[i].filename().string()});
    result.sources.append_range(lender.files);
    result.contents.append_range(lender.contents);
  }
}

/// Gives whether any part went.
bool choose_parts(Converted& result, const Options& options, const std::string& file) {
  Model& model = result.model;
  const std::size_t changes = result.changes.size();
  if (!options.remove.empty()) result.changes.emplace_back(remove_parts(model, options.remove, file));
  if (!options.only.empty())
    result.changes.emplace_back(keep_only_parts(model, options.only, options.budget.keep, file));
  if (!options.budget.profile.whole) {
    std::vector<std::string> wanted = options.only;
    wanted.append_range(options.budget.keep);
    if (LeftOutHelpers helpers = remove_helper_meshes(model, wanted, result.collision_meshes); !helpers.names.empty()) {
      result.changes.emplace_back(std::move(helpers));
    }
  }
  return result.changes.size() > changes;
}

/// Placing works in floats, which would lose the shape of a model that its reader left far from the origin.
void centre_if_far(Model& model, const Box& box) {
  FarOrigin far;
  if (!box.empty()) {
    far.add(glm::dvec3(box.min));
    far.add(glm::dvec3(box.max));
  }
  if (box.diagonal() == 0 || far.offset() != glm::dvec3(0)) bring_to_origin(model, Tree(model.nodes).depth_first());
}

void remove_travel(Converted& result) {
  const std::vector<float> metres = remove_horizontal_travel(result.model);
  RemovedTravel removed;
  for (std::size_t i = 0; i < metres.size(); ++i) {
    if (metres[i] > 0) removed.clips.push_back({result.model.clips[i].name, metres[i]});
  }
  if (!removed.clips.empty()) result.changes.emplace_back(std::move(removed));
}

void check_size(vec3 size, const std::string& file, Diagnostics& log) {
  // The longest side, in metres, of anything from a coin to a level.
  constexpr float least_plausible = 0.02F, most_plausible = 100;
  const float longest = std::max({size.x, size.y, size.z});
  if (longest >= least_plausible && longest <= most_plausible) return;
  log.warning(
      Code::implausible_size, {file},
      fmt::format("it measures {:.4g} x {:.4g} x {:.4g} m, where a character is 1.8 m tall; its units may be wrong",
                  size.x, size.y, size.z),
      "give its real height, or a scale of 0.01 for centimetres or 0.001 for millimetres",
      {Remedy::height, Remedy::scale});
}

/// `size` is of the model's box.
void check_loss(const fit::Fitted& fitted, vec3 size, const std::string& file, Diagnostics& log) {
  constexpr float gross_share = 0.1F;
  const auto worst =
      std::ranges::max_element(fitted.changes, {}, [](const fit::Change& change) { return change.error.value_or(0); });
  const float longest = std::max({size.x, size.y, size.z}),
              error = worst == fitted.changes.end() ? 0 : worst->error.value_or(0);
  std::string cause;
  if (fitted.visible_loss >= fit::gross_loss) {
    cause = fit::describe(fit::VisibleLoss{*fitted.visible_loss}).details;
  } else if (longest > 0 && error > gross_share * longest) {
    cause = fmt::format("has a part that is {:.3g} m from where it was, and is {:.3g} m long, because the import {}",
                        error, longest, fit::describe(worst->what).summary);
  } else {
    return;
  }
  log.warning(Code::gross_loss, {file}, "the result " + cause,
              "allow more if you can, leave parts out, or bring it in as several models",
              {Remedy::triangles, Remedy::bytes, Remedy::only_parts});
}

}  // namespace

Converted to_glb(const Path& source, const Options& options, Diagnostics& log, const Host& host) {
  const auto side = static_cast<int>(options.budget.tightened()[Limit::image_side]);
  sources::Source read = sources::read_model(
      source, {.made_image_side = side, .profile = options.budget.profile, .listings = options.listings}, log, host);
  if (options.color_maps.empty()) sources::propose_color_maps(read, options.listings, log, host);
  return to_glb(std::move(read), options, log, host);
}

Converted to_glb(ByteView source, const Path& name, const Options& options, Diagnostics& log, const Host& host) {
  MemoryFiles files;
  files.add(name, source);
  Host in_memory = host;
  in_memory.file_source = &files;
  return to_glb(name, options, log, in_memory);
}

Converted to_glb(sources::Source source, const Options& options, Diagnostics& log, const Host& host) {
  if (source.files.empty()) source.files.emplace_back();
  for (const ColorMap& map : options.color_maps) sources::give_color_map(source, map.material, map.file, log, host);
  Converted result{
      .model = std::move(source.model), .sources = std::move(source.files), .contents = std::move(source.contents)};
  result.not_found = std::move(source.not_found);
  Model& model = result.model;
  const std::string file = result.sources.front().string();
  const profile::Profile& profile = options.budget.profile;
  Box box = check_drawable(model, profile, file);
  std::vector<float> frame_rates(model.clips.size(), source.frame_rate);
  borrow_clips(result, options, frame_rates, log, host);
  const std::size_t source_clips = model.clips.size();
  if (choose_parts(result, options, file)) box = check_drawable(model, profile, file);
  profile::Budget budget = options.budget;
  budget.keep = find_nodes_to_keep(model, budget.keep, file);
  if (const auto grew = !profile.whole || options.placement.height ? grow_rest_pose(model) : std::nullopt) {
    result.changes.emplace_back(*grew);
    box = check_drawable(model, profile, file);
  }
  ChosenClips clips = arrange_clips(model.clips, options, frame_rates, result.sources.front(), log);
  result.dropped_clips = std::move(clips.dropped);
  result.changes.append_range(clips.changes);

  const bool asked_to_place = options.placement != Placement{};
  const glm::dvec3 offset_as_read = model.removed_offset;
  if (asked_to_place || !profile.whole) centre_if_far(model, box);
  if (const glm::dvec3 offset = model.removed_offset; offset != glm::dvec3(0)) {
    result.changes.emplace_back(RemovedOffset{offset.x, offset.y, offset.z});
  }
  const Placed placed =
      place(model, options.placement, budget.keep, file, profile.whole ? Wrappers::keep : Wrappers::bake);
  if (asked_to_place) result.changes.emplace_back(placed);
  const mat4 placing = to_matrix(placed.whole);
  result.placing = placed.whole;
  result.placing.translation = transform_point(placing, offset_as_read - model.removed_offset);
  for (std::vector<vec3>& mesh : result.collision_meshes) {
    for (vec3& corner : mesh)
      corner = transform_point(placing, glm::dvec3(corner) - (model.removed_offset - offset_as_read));
  }
  if (options.in_place) remove_travel(result);

  fit::Fitted fitted = fit::fit(std::move(model), budget, file, host);
  result.size = rest_box(fitted.model).size();
  check_loss(fitted, result.size, file, log);
  result.visible_loss = fitted.visible_loss;
  result.model = std::move(fitted.model);
  result.glb = std::move(fitted.glb);
  for (fit::Change& change : fitted.changes) result.changes.emplace_back(std::move(change.what), change.error);
  result.usage = std::move(fitted.usage);
  std::ranges::find(result.usage, Limit::clips, &fit::Usage::what)->before = source_clips;
  if (!options.placement.height && (!profile.whole || result.size != vec3(0))) check_size(result.size, file, log);
  return result;
}

}  // namespace gg::convert
