#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/game/named_clips.hpp"
#include "greengames/import/clip_names.hpp"
#include "greengames/import/converters.hpp"
#include "greengames/import/in_place.hpp"
#include "greengames/import/parts.hpp"
#include "greengames/import/placement.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/retarget/add_clips.hpp"
#include "greengames/sources/read.hpp"

namespace gg::import {
namespace {

// The longest side, in metres, of anything from a coin to a level.
constexpr float least_plausible = 0.02F;
constexpr float most_plausible = 100;

Model read(Asset& asset, const Options& options, Diagnostics& log) {
  const Path path = asset.sources.front();
  sources::Source source = lower_extension(path) == ".fo3d"
                               ? sources::Source{fo3d_bake::read_outfit(path, options.layers, log), {path}}
                               : sources::read_model(path, {}, log);
  asset.sources = std::move(source.files);
  if (count_triangles(source.model) == 0) {
    throw Refusal(Code::nothing_to_draw, {path.string()}, "it has no triangles to draw",
                  source.model.clips.empty()
                      ? "export it with its meshes visible, as faces rather than points or curves"
                      : "to use its clips, pass it to --animaciones when importing the character");
  }
  if (const Box box = rest_box(source.model); box.empty() || !std::isfinite(box.diagonal())) {
    refuse_model(path.string(), "its rest pose is too large to measure");
  }
  for (const Path& file : options.animations) {
    Diagnostics lender_log;  // What is dropped from a lender's meshes is no loss.
    const sources::Source lender = sources::read_model(file, {.images = false, .meshes = false}, lender_log);
    const std::size_t before = source.model.clips.size();
    retarget::add_clips(source.model, lender.model, file.string(), log);
    asset.changes.push_back({fmt::format("added {} from {}", counted(source.model.clips.size() - before, "clip"),
                                         file.filename().string())});
    asset.sources.append_range(lender.files);
  }
  return std::move(source.model);
}

void arrange_clips(Model& model, Asset& asset, const Path& game, const Options& options, Diagnostics& log) {
  const Path& source = asset.sources.front();
  if (options.clips) {
    asset.dropped_clips = choose_clips(model.clips, *options.clips, source);
  } else {
    name_clips(model.clips, source);
    if (count_clips(model.clips) > limits::clips)
      asset.dropped_clips = limit_clips(model.clips, game::named_clips(game, asset.id));
    if (!asset.dropped_clips.empty()) {
      log.warning(Code::clips_left_out, {source.string()},
                  fmt::format("a model holds {} clips, so {} left out: {}", limits::clips,
                              counted(asset.dropped_clips.size(), "is", "are"), listed(asset.dropped_clips, 100)),
                  "choose the clips yourself, as in --clips Idle=quieto,Walk=caminar,Attack");
    }
  }
  if (!asset.dropped_clips.empty())
    asset.changes.push_back({"left out " + counted(asset.dropped_clips.size(), "clip")});
}

void check_size(const Asset& asset, Diagnostics& log) {
  const float longest = std::max({asset.size.x, asset.size.y, asset.size.z});
  if (longest >= least_plausible && longest <= most_plausible) return;
  log.warning(
      Code::implausible_size, {asset.sources.front().string()},
      fmt::format("it measures {:.4g} x {:.4g} x {:.4g} m, where a character is 1.8 m tall; its units may be wrong",
                  asset.size.x, asset.size.y, asset.size.z),
      "give its real height with --alto, or a factor with --escala (0.01 for centimetres, 0.001 for millimetres)");
}

}  // namespace

void convert_model(Asset& asset, const Path& game, const Options& options, Diagnostics& log) {
  const std::string file = asset.sources.front().string();
  const auto record = [&](std::string what) {
    if (!what.empty()) asset.changes.push_back({std::move(what)});
  };
  Model model = read(asset, options, log);
  const std::size_t source_clips = model.clips.size();
  record(remove_parts(model, options.remove, file));
  fit::Budget budget = options.budget;
  budget.keep = find_nodes_to_keep(model, budget.keep, file);
  arrange_clips(model, asset, game, options, log);
  record(place(model, options.placement, budget.keep, file));
  if (options.in_place) record(remove_travel(model));

  fit::Fitted fitted = fit::fit(std::move(model), budget, file);
  asset.path += ".glb";
  asset.bytes = std::move(fitted.glb.bytes);
  asset.sizes = fitted.glb.sizes;
  asset.changes.append_range(fitted.changes);
  asset.usage = std::move(fitted.usage);
  for (fit::Usage& usage : asset.usage) {
    if (usage.what == "clips") usage.before = source_clips;
  }
  asset.model = std::move(fitted.model);
  asset.triangles = count_triangles(asset.model);
  asset.size = rest_box(asset.model).size();
  for (const Clip& clip : asset.model.clips) asset.clips.push_back({clip.name, clip.source, clip.seconds});
  if (!options.placement.height) check_size(asset, log);
}

}  // namespace gg::import
