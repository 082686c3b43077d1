#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "greengames/contract/check.hpp"
#include "greengames/convert/clip_names.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/clip_edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/profile/engines.hpp"
#include "greengames/sources/read.hpp"
#include "info.hpp"

namespace gg::commands {
namespace {

constexpr std::size_t deepest_indent = 32;

/// With all that the file holds. One whose keys are damaged can still be listed without them.
sources::Source read_whole(const Path& path, Diagnostics& log, const Host& host) {
  try {
    Diagnostics own;
    sources::Source source = sources::read_model(path, {.profile = profile::gltf}, own, host);
    log.add(own);
    return source;
  } catch (const Refusal&) {
    return sources::read_model(path, {.clips = false}, log, host);
  }
}

/// A GLB's figures are those that `validar` judges. Any other file's are those of the model that it reads as.
profile::Amounts figures_of(const sources::Source& source, const profile::Profile& wanted, const Host& host) {
  using profile::Limit;
  const Path& path = source.files.front();
  profile::Amounts as_read = fit::usage_of(source.model);
  as_read[Limit::bytes] = source.contents.front().size;
  if (lower_extension(path) != ".glb") return as_read;
  Diagnostics ignored;
  const contract::Stats stats = contract::check_glb(host.files().read(path), path.string(), ignored, wanted);
  if (stats.nodes == 0) return as_read;
  profile::Amounts judged = contract::usage_of(stats);
  for (const Limit limit : {Limit::image_side, Limit::morphs}) judged[limit] = std::max(judged[limit], as_read[limit]);
  return judged;
}

std::size_t count_indices(std::span<const Primitive> shapes) {
  std::size_t indices = 0;
  for (const Primitive& shape : shapes) indices += shape.indices.size();
  return indices;
}

/// Each node after its parent, with its children straight after it.
void describe_nodes(const Model& model, cli::Report& report) {
  begin_section(report, "nodes", model.nodes.size());
  const Tree tree(model.nodes);
  const std::vector<int> depths = tree.depths();
  const Mesh nothing;
  for (const int index : tree.depth_first()) {
    const Node& node = model.nodes[index];
    const Mesh& mesh = node.mesh == none ? nothing : model.meshes[node.mesh];
    const std::size_t depth = depths[index], triangles = count_indices(mesh.primitives) / 3;
    report.fields.begin_object().field("name", node.name).field("depth", depth).field("triangles", triangles);
    report.fields.field("skinned", node.skin != none);
    std::vector<std::string> facts;
    if (triangles > 0) facts.push_back(counted(triangles, "triangle"));
    for (const auto& [key, unit, count] : {std::tuple{"lines", "line", count_indices(mesh.lines) / 2},
                                           {"points", "point", count_indices(mesh.points)}}) {
      if (count == 0) continue;
      report.fields.field(key, count);
      facts.push_back(counted(count, unit));
    }
    if (node.skin != none) facts.emplace_back("skinned");
    if (node.camera != none) facts.emplace_back("camera");
    if (node.light != none) facts.emplace_back("light");
    if (!node.humanoid_bone.empty()) {
      report.fields.field("humanoidBone", node.humanoid_bone);
      facts.push_back(printable(node.humanoid_bone));
    }
    report.fields.end_object();
    report.text += fmt::format("{:{}}{}{}\n", "", 2 * std::min(depth + 1, deepest_indent), shown(node.name),
                               facts.empty() ? "" : "  (" + listed(facts) + ')');
  }
  report.fields.end_array();
}

void describe_materials(const Model& model, cli::Report& report) {
  begin_section(report, "materials", model.materials.size());
  for (const Material& material : model.materials) {
    const auto textures =
        std::ranges::count_if(material.textures, [](const Texture& slot) { return slot.image != none; });
    std::vector<std::string> facts;
    facts.reserve(material.extensions.size() + 1);
    for (const MaterialExtension& extension : material.extensions) facts.push_back(extension.name);
    report.fields.begin_object().field("name", material.name).field("textures", textures);
    report.fields.key("extensions").array(facts).end_object();
    facts.insert(facts.begin(), counted(textures, "texture"));
    report.text += fmt::format("  {}  ({})\n", shown(material.name), listed(facts));
  }
  report.fields.end_array();

  begin_section(report, "variants", model.variants.size());
  for (const std::string& variant : model.variants) {
    report.fields.value(variant);
    report.text += "  " + shown(variant) + '\n';
  }
  report.fields.end_array();

  begin_section(report, "images", model.images.size());
  for (const Image& image : model.images) {
    const media::ImageInfo info = media::probe_image(image.bytes).value_or(media::ImageInfo());
    report.fields.begin_object().field("name", image.name).field("width", info.width).field("height", info.height);
    report.fields.field("bytes", image.bytes.size()).end_object();
    report.text += fmt::format("  {}  ({} x {}, {})\n", shown(image.name), info.width, info.height,
                               counted(image.bytes.size(), "byte"));
  }
  report.fields.end_array();
}

void describe_morphs(const Model& model, cli::Report& report) {
  begin_section(report, "morphs",
                std::ranges::count_if(model.meshes, [](const Mesh& mesh) { return !mesh.morph_targets.empty(); }));
  for (const Mesh& mesh : model.meshes) {
    if (mesh.morph_targets.empty()) continue;
    std::vector<std::string> names;
    names.reserve(mesh.morph_targets.size());
    for (const MorphTarget& target : mesh.morph_targets) names.push_back(target.name);
    report.fields.begin_object().field("mesh", mesh.name).key("targets").array(names).end_object();
    std::ranges::transform(names, names.begin(), shown);
    report.text += fmt::format("  {}: {}\n", shown(mesh.name), listed(names, names.size()));
  }
  report.fields.end_array();
}

void describe_cameras_and_lights(const Model& model, cli::Report& report) {
  const auto item = [&](const std::string& name, const char* type) {
    report.fields.begin_object().field("name", name).field("type", type).end_object();
    report.text += fmt::format("  {}  ({})\n", shown(name), type);
  };
  begin_section(report, "cameras", model.cameras.size());
  for (const Camera& camera : model.cameras) item(camera.name, camera.orthographic ? "orthographic" : "perspective");
  report.fields.end_array();
  begin_section(report, "lights", model.lights.size());
  constexpr std::array kinds{"point", "spot", "directional"};
  for (const Light& light : model.lights) item(light.name, kinds[std::to_underlying(light.kind)]);
  report.fields.end_array();
}

/// Every clip, with the id that importing gives it and that chooses it.
void describe_clips(const sources::Source& source, const profile::Profile& wanted, cli::Report& report) {
  const std::vector<Clip>& clips = source.model.clips;
  std::vector<Clip> named;
  std::size_t width = 0;
  for (const Clip& clip : clips) {
    named.push_back({clip.name, clip.source, clip.seconds - convert::late_start(clip, wanted)});
    width = std::max(width, shown(clip.name).size());
  }
  convert::name_clips(named, source.files.front(), wanted);
  begin_section(report, "clips", clips.size());
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const Clip& clip = clips[i];
    const float start = convert::late_start(clip, profile::contract);
    const float rate = source.frame_rate > 0 ? source.frame_rate : guess_frame_rate(clip).value_or(0);
    report.fields.begin_object().field("name", clip.name).field("seconds", clip.seconds);
    report.fields.field("start", first_key_time(clip)).field("id", named[i].name);
    if (rate > 0) report.fields.field("framesPerSecond", rate);
    report.fields.end_object();
    std::string length = fmt::format("({:.3g} s", clip.seconds - start);
    if (clip.seconds - start >= 100) length = fmt::format("({:.0f} s", clip.seconds - start);
    if (start > 0) length += fmt::format(" from {:.4g} s", start);
    if (rate > 0 && clip.seconds > start) length += fmt::format(", {:.0f} frames", (clip.seconds - start) * rate);
    length += ')';
    if (wanted.clip_ids && named[i].name != clip.name) length = fmt::format("{:<21} id {}", length, named[i].name);
    report.text += fmt::format("  {:<{}}  {}\n", shown(clip.name), std::min<std::size_t>(width, 48), length);
  }
  report.fields.end_array();
}

}  // namespace

void describe_model(const Path& path, const profile::Profile& wanted, const Host& host, cli::Report& report) {
  const sources::Source source = read_whole(path, report.diagnostics, host);
  const Model& model = source.model;
  const profile::Amounts used = figures_of(source, wanted, host);
  const vec3 size = rest_box(model).size();
  report.fields.field("kind", "model").field("bytes", used[profile::Limit::bytes]);
  report.fields.field("triangles", used[profile::Limit::triangles]).key("size").array(size);
  report.text = fmt::format("{}: a model of {} metres\n", printable(path.string()), size_text(size));
  describe_nodes(model, report);
  describe_materials(model, report);
  describe_morphs(model, report);
  describe_cameras_and_lights(model, report);
  describe_clips(source, wanted, report);
  std::vector<LimitUse> uses;
  for (const auto& [limit, name, code] : profile::all_limits()) {
    if (wanted[limit] > 0 || used[limit] > 0) uses.push_back({name, used[limit], wanted[limit]});
  }
  describe_limits(uses, report);
}

}  // namespace gg::commands
