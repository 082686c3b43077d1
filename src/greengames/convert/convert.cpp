#include "greengames/convert/convert.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/convert/clip_names.hpp"
#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/root_motion.hpp"
#include "greengames/retarget/add_clips.hpp"
#include "greengames/sources/color_maps.hpp"

namespace gg::convert {
namespace {

using profile::Limit;

void check_drawable(const Model& model, const std::string& file) {
  if (count_triangles(model) == 0) {
    const char* cause = "it has no triangles to draw";
    if (model.clips.empty()) {
      throw Refusal(Code::nothing_to_draw, {file}, cause,
                    "export it with its meshes visible, as faces rather than points or curves");
    }
    throw Refusal(Code::nothing_to_draw, {file}, cause, "to use its clips, add them to the character",
                  {Remedy::animations});
  }
  if (const Box box = rest_box(model); box.empty() || !std::isfinite(box.diagonal())) {
    refuse_model(file, "its rest pose is too large to measure");
  }
}

void borrow_clips(Converted& result, std::span<const Path> files, Diagnostics& log, const Host& host) {
  for (const Path& file : files) {
    host.report({Stage::retargeting, file.string(), static_cast<std::uint64_t>(&file - files.data()), files.size()});
    Diagnostics lender_log;  // What is dropped from a lender's meshes is no loss.
    const sources::Source lender = sources::read_model(file, {.images = false, .meshes = false}, lender_log, host);
    const std::size_t before = result.model.clips.size();
    retarget::add_clips(result.model, lender.model, file.string(), log, host);
    result.changes.emplace_back(AddedClips{result.model.clips.size() - before, file.filename().string()});
    result.sources.append_range(lender.files);
    result.contents.append_range(lender.contents);
  }
}

void arrange_clips(Converted& result, const Options& options, Diagnostics& log) {
  const Path& source = result.sources.front();
  const profile::Profile& profile = options.budget.profile;
  std::vector<Clip>& clips = result.model.clips;
  std::vector<std::string>& dropped = result.dropped_clips;
  if (options.clips) {
    dropped = choose_clips(clips, *options.clips, source, profile);
  } else {
    name_clips(clips, source, profile);
    if (count_clips(clips, profile) > profile[Limit::clips]) {
      dropped =
          limit_clips(clips, options.favoured_clips ? options.favoured_clips() : std::vector<std::string>(), profile);
      log.warning(Code::clips_left_out, {source.string()},
                  fmt::format("a model holds {} clips, so {} left out: {}", profile[Limit::clips],
                              counted(dropped.size(), "is", "are"), listed(dropped, 100)),
                  "choose the clips yourself, as in Idle=quieto,Walk=caminar,Attack", {Remedy::clips});
    }
  }
  if (!dropped.empty()) result.changes.emplace_back(LeftOutClips{dropped.size()});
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
  check_drawable(model, file);
  borrow_clips(result, options.animations, log, host);
  const std::size_t source_clips = model.clips.size();
  if (!options.remove.empty()) result.changes.emplace_back(remove_parts(model, options.remove, file));
  profile::Budget budget = options.budget;
  budget.keep = find_nodes_to_keep(model, budget.keep, file);
  arrange_clips(result, options, log);
  const float scale = place(model, options.placement, budget.keep, file);
  if (options.placement != Placement{}) result.changes.emplace_back(Placed{options.placement, scale});
  if (options.in_place) remove_travel(result);

  fit::Fitted fitted = fit::fit(std::move(model), budget, file, host);
  result.model = std::move(fitted.model);
  result.glb = std::move(fitted.glb);
  for (fit::Change& change : fitted.changes) result.changes.emplace_back(std::move(change.what), change.error);
  result.usage = std::move(fitted.usage);
  std::ranges::find(result.usage, Limit::clips, &fit::Usage::what)->before = source_clips;
  result.size = rest_box(result.model).size();
  if (!options.placement.height) check_size(result.size, file, log);
  return result;
}

}  // namespace gg::convert
