#include "greengames/fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fit/internal/deduplicate.hpp"
#include "greengames/fit/internal/fit_bytes.hpp"
#include "greengames/fit/internal/geometry/simplify.hpp"
#include "greengames/fit/internal/hierarchy/collapse.hpp"
#include "greengames/fit/internal/hierarchy/fit_skeleton.hpp"
#include "greengames/fit/internal/hierarchy/skins.hpp"
#include "greengames/fit/internal/keys/idle_tracks.hpp"
#include "greengames/fit/internal/keys/long_clips.hpp"
#include "greengames/fit/internal/surface/fit_materials.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// The model's use of each limit, as both `before` and `after`.
std::vector<Usage> usage_of(const Model& model, const Budget& budget) {
  int side = 0;
  for (const Image& image : model.images) {
    if (image.bytes.empty()) continue;
    const media::ImageInfo info = info_of(image);
    side = std::max({side, info.width, info.height});
  }
  std::vector<Usage> usage;
  const auto add = [&](const char* what, std::size_t count, std::size_t limit) {
    usage.push_back({what, count, count, limit});
  };
  add("triangles", count_triangles(model), budget.triangles);
  add("nodes", gltf::count_written_nodes(model), limits::nodes);
  add("primitives", count_primitives(model), limits::primitives);
  add("materials", model.materials.size(), limits::materials);
  add("images", model.images.size(), limits::images);
  add("image side", side, budget.image_side);
  add("skins", model.skins.size(), limits::skins);
  add("bones in a skin", count_joints(model), limits::joints);
  add("clips", model.clips.size(), limits::clips);
  return usage;
}

[[noreturn]] void refuse(const std::string& file, const std::string& blocker, std::string fix) {
  throw Refusal(Code::cannot_fit, {file}, "cannot fit: " + blocker, std::move(fix));
}

void check_clips(const Model& model, const std::string& file) {
  std::size_t parts = 0;
  for (const Clip& clip : model.clips) parts += count_clip_parts(clip);
  if (parts <= limits::clips) return;
  refuse(file,
         fmt::format("its clips make {} of at most {} s; the limit is {}", counted(parts, "part"), limits::clip_seconds,
                     limits::clips),
         "choose fewer with --clips");
}

void check_something_is_drawn(const Model& model, const std::string& file, const char* fix) {
  if (model.meshes.empty()) refuse(file, "no triangle is left to draw", fix);
}

/// Every limit but those on images' sides and bytes, which the last step meets.
void check_counts(const Model& model, const Budget& budget, const std::string& file) {
  std::vector<std::string> blockers;
  for (const Usage& usage : usage_of(model, budget)) {
    if (usage.after <= usage.limit || usage.what == "image side") continue;
    blockers.push_back(
        fmt::format("{} {} remain (the limit is {})", with_commas(usage.after), usage.what, with_commas(usage.limit)));
  }
  if (blockers.empty()) return;
  refuse(file, listed(blockers),
         budget.keep.empty() ? "leave parts out with --quitar"
                             : "name fewer nodes in --conservar, or leave parts out with --quitar");
}

void check_bytes(const gltf::Glb& glb, const Budget& budget, const std::string& file) {
  if (glb.bytes.size() <= budget.bytes) return;
  refuse(
      file,
      fmt::format("at its coarsest it takes {} bytes (geometry {}, animation {}, images {}, JSON {}); the limit is {}",
                  with_commas(glb.bytes.size()), with_commas(glb.sizes.geometry), with_commas(glb.sizes.animation),
                  with_commas(glb.sizes.images), with_commas(glb.sizes.json), with_commas(budget.bytes)),
      "keep fewer clips with --clips, leave parts out with --quitar, or allow more with --peso");
}

void lose_nothing(Model& model, const NameSet& keep, const Budget& budget, Changes& changes) {
  drop_constant_tracks(model, changes);
  deduplicate(model, changes);
  const std::size_t nodes = model.nodes.size(), primitives = count_primitives(model), skins = model.skins.size();
  unshare_meshes(model, [](const Node& node) { return node.skin != none; });
  merge_skins(model, limits::joints);
  collapse_nodes(model, keep, Instances::keep);
  if (model.nodes.size() > limits::nodes || count_primitives(model) > limits::primitives ||
      count_triangles(model) > budget.triangles) {
    collapse_nodes(model, keep, Instances::bake);
  }

  std::vector<std::string> merged;
  const auto note = [&](std::size_t before, std::size_t after, const char* noun) {
    if (after < before) merged.push_back(fmt::format("{} into {}", counted(before, noun), with_commas(after)));
  };
  note(nodes, model.nodes.size(), "node");
  note(primitives, count_primitives(model), "primitive");
  note(skins, model.skins.size(), "skin");
  if (!merged.empty()) changes.push_back({"merged " + listed(merged)});
}

/// Meets every limit but perhaps that on bytes.
Fitted fit_once(Model model, const Budget& budget, const std::string& file) {
  NameSet keep(budget.keep.begin(), budget.keep.end());
  keep.erase("");
  check_clips(model, file);
  check_something_is_drawn(model, file, "export a model that has a visible mesh");

  Changes changes;
  split_long_clips(model, changes);
  lose_nothing(model, keep, budget, changes);
  drop_control_tracks(model, keep, changes);
  if (count_triangles(model) > budget.triangles) {
    simplify_to_count(model, budget.triangles, changes);
    check_something_is_drawn(model, file, "allow more with --triangulos");
    drop_unused(model);
  }
  fit_skeleton(model, keep, changes);
  fit_materials(model, budget, changes);
  check_counts(model, budget, file);

  Fitted fitted = fit_bytes(std::move(model), budget);
  check_something_is_drawn(fitted.model, file, "check that its triangles have an area, or allow more with --peso");
  fitted.changes.insert_range(fitted.changes.begin(), changes);
  return fitted;
}

/// The triangles that would leave a file within `bytes`, or zero. Fewer triangles share fewer vertices, and the keys
/// should not need their coarsest form, so there is room to spare.
std::size_t affordable_triangles(const Fitted& fitted, std::size_t bytes) {
  const std::size_t geometry = fitted.glb.sizes.geometry, rest = fitted.glb.bytes.size() - geometry;
  return rest >= bytes ? 0 : count_triangles(fitted.model) * (bytes - rest) / geometry * 3 / 5;
}

}  // namespace

Fitted fit(Model model, const Budget& budget, const std::string& file) {
  constexpr int most_retries = 4;
  constexpr std::size_t fewest_triangles = 12;
  const std::vector<Usage> before = usage_of(model, budget);
  // Seams can keep the coarsest geometry above a tight limit on bytes, and a limit on triangles gets past them.
  const std::optional<Model> source = budget.bytes < Budget().bytes ? std::optional(model) : std::nullopt;
  Fitted fitted = fit_once(std::move(model), budget, file);
  Budget tighter = budget;
  for (int retry = 0; source && retry < most_retries && fitted.glb.bytes.size() > budget.bytes; ++retry) {
    tighter.triangles = affordable_triangles(fitted, budget.bytes);
    if (tighter.triangles < fewest_triangles) break;
    fitted = fit_once(*source, tighter, file);
  }
  check_bytes(fitted.glb, budget, file);

  fitted.usage = usage_of(fitted.model, budget);
  for (std::size_t i = 0; i < before.size(); ++i) fitted.usage[i].before = before[i].before;
  return fitted;
}

}  // namespace gg::fit
