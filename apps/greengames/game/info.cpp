#include "info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/core/text.hpp"
#include "greengames/game/assets.hpp"
#include "greengames/game/game.hpp"
#include "greengames/game/package.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/sources/read.hpp"

namespace gg::commands {
namespace {

constexpr std::size_t deepest_indent = 32;

void heading(cli::Report& report, const char* key, std::size_t count) {
  report.fields.key(key).begin_array();
  if (count > 0) report.text += fmt::format("{}:\n", key);
}

void describe_limits(const std::vector<contract::Usage>& usage, cli::Report& report) {
  heading(report, "limits", usage.size());
  for (const auto& [what, used, limit] : usage) {
    report.fields.begin_object().field("name", what).field("used", used).field("limit", limit).end_object();
    report.text += fmt::format("  {:>11} of {:<10} {}{}\n", with_commas(used), with_commas(limit), what,
                               used > limit ? "  (over the limit)" : "");
  }
  report.fields.end_array();
}

void write_clips(const std::vector<contract::ClipInfo>& clips, JsonWriter& json) {
  for (const auto& [name, seconds] : clips)
    json.begin_object().field("name", name).field("seconds", seconds).end_object();
}

std::string size_text(vec3 size) { return fmt::format("{:.4g} x {:.4g} x {:.4g}", size.x, size.y, size.z); }

std::string shown(const std::string& name) { return name.empty() ? "(no name)" : printable(name); }

/// A GLB's figures are those that `validar` judges. Any other file's are those of the model that it reads as.
contract::Stats stats_of(const Path& path, const Model& model) {
  contract::Stats stats;
  if (lower_extension(path) == ".glb") {
    Diagnostics ignored;
    stats = contract::check_glb(read_file(path), path.string(), ignored);
  }
  if (stats.nodes == 0) {
    stats = {.bytes = std::filesystem::file_size(path),
             .triangles = count_triangles(model),
             .nodes = model.nodes.size(),
             .materials = model.materials.size(),
             .images = model.images.size(),
             .skins = model.skins.size()};
    for (const Mesh& mesh : model.meshes) stats.primitives += mesh.primitives.size();
    for (const Skin& skin : model.skins) stats.joints = std::max(stats.joints, skin.joints.size());
    for (const Clip& clip : model.clips) stats.clips.push_back({clip.name, clip.seconds});
  }
  for (const Image& image : model.images) {
    if (const auto info = media::probe_image(image.bytes)) {
      stats.image_side = std::max<std::size_t>(stats.image_side, std::max(info->width, info->height));
    }
  }
  return stats;
}

/// Each node after its parent, with its children straight after it.
void describe_nodes(const Model& model, cli::Report& report) {
  heading(report, "nodes", model.nodes.size());
  std::vector<std::vector<int>> children(model.nodes.size() + 1);  // The roots first.
  for (int i = static_cast<int>(model.nodes.size()) - 1; i >= 0; --i) children[model.nodes[i].parent + 1].push_back(i);
  std::vector<std::size_t> depths(children.size());
  for (std::vector<int> pending = children.front(); !pending.empty();) {
    const int index = pending.back();
    pending.pop_back();
    pending.append_range(children[index + 1]);
    const Node& node = model.nodes[index];
    const std::size_t depth = depths[index + 1] = depths[node.parent + 1] + 1;
    std::size_t triangles = 0;
    if (node.mesh != none) {
      for (const Primitive& primitive : model.meshes[node.mesh].primitives) triangles += primitive.indices.size() / 3;
    }
    report.fields.begin_object().field("name", node.name).field("depth", depth - 1).field("triangles", triangles);
    report.fields.field("skinned", node.skin != none).end_object();
    report.text += fmt::format("{:{}}{}", "", 2 * std::min(depth, deepest_indent), shown(node.name));
    if (triangles > 0)
      report.text += fmt::format("  ({}{})", counted(triangles, "triangle"), node.skin != none ? ", skinned" : "");
    report.text += '\n';
  }
  report.fields.end_array();
}

void describe_materials(const Model& model, cli::Report& report) {
  heading(report, "materials", model.materials.size());
  for (const Material& material : model.materials) {
    const auto textures =
        std::ranges::count_if(material.textures, [](const Texture& slot) { return slot.image != none; });
    report.fields.begin_object().field("name", material.name).field("textures", textures).end_object();
    report.text += fmt::format("  {}  ({})\n", shown(material.name), counted(textures, "texture"));
  }
  report.fields.end_array();

  heading(report, "images", model.images.size());
  for (const Image& image : model.images) {
    const media::ImageInfo info = media::probe_image(image.bytes).value_or(media::ImageInfo());
    report.fields.begin_object().field("name", image.name).field("width", info.width).field("height", info.height);
    report.fields.field("bytes", image.bytes.size()).end_object();
    report.text += fmt::format("  {}  ({} x {}, {})\n", shown(image.name), info.width, info.height,
                               counted(image.bytes.size(), "byte"));
  }
  report.fields.end_array();
}

void describe_model(const Path& path, cli::Report& report) {
  const Model model = sources::read_model(path, {.clips = false}, report.diagnostics).model;
  const contract::Stats stats = stats_of(path, model);
  const vec3 size = rest_box(model).size();
  report.fields.field("kind", "model")
      .field("bytes", stats.bytes)
      .field("triangles", stats.triangles)
      .key("size")
      .array(size);
  report.text = fmt::format("{}: a model of {} metres\n", printable(path.string()), size_text(size));
  describe_nodes(model, report);
  describe_materials(model, report);

  heading(report, "clips", stats.clips.size());
  write_clips(stats.clips, report.fields);
  report.fields.end_array();
  float longest = 0;
  for (const auto& [name, seconds] : stats.clips) {
    report.text += fmt::format("  {}  ({:.3g} s)\n", shown(name), seconds);
    longest = std::max(longest, seconds);
  }
  std::vector<contract::Usage> usage = contract::usage_of(stats);
  usage.push_back({"seconds in a clip", static_cast<std::size_t>(std::ceil(std::min(longest, 1e9F))),
                   static_cast<std::size_t>(limits::clip_seconds)});
  describe_limits(usage, report);
}

/// Gives the assets' total size.
std::size_t describe_assets(const game::Game& game, cli::Report& report) {
  std::size_t total = 0;
  heading(report, "assets", game.models.size() + game.textures.size() + game.sounds.size());
  for (const auto& [path, bytes] : game.files) {
    const std::optional<game::AssetName> asset = game::asset_at(path);
    if (!asset) continue;
    total += bytes.size();
    report.fields.begin_object().field("id", asset->id).field("kind", name_of(asset->kind)).field("path", path);
    report.fields.field("bytes", bytes.size());
    report.text += fmt::format("  {}  {}", printable(path), counted(bytes.size(), "byte"));
    if (asset->kind == game::AssetKind::model) {
      const game::ModelAsset& model = game.models.at(asset->id);
      report.fields.field("triangles", model.stats.triangles).field("collision", name_of(model.collision.type));
      report.fields.key("size").array(model.box.size()).key("clips").begin_array();
      write_clips(model.stats.clips, report.fields);
      report.fields.end_array();
      std::vector<std::string> clips;
      clips.reserve(model.stats.clips.size());
      for (const contract::ClipInfo& clip : model.stats.clips) clips.push_back(shown(clip.name));
      report.text += fmt::format(", {}, {}, {}", counted(model.stats.triangles, "triangle"),
                                 size_text(model.box.size()), name_of(model.collision.type));
      if (!clips.empty()) report.text += "\n    clips: " + listed(clips, limits::clips);
    }
    report.fields.end_object();
    report.text += '\n';
  }
  report.fields.end_array();
  return total;
}

void describe_game(const Path& path, cli::Report& report) {
  Diagnostics problems;
  const game::Game game = game::load(path, {}, problems);
  const game::Scene& scene = game.scene;
  report.fields.field("kind", "game").field("id", game.manifest.id).field("title", game.manifest.title);
  report.fields.field("api", game.manifest.api)
      .field("pieces", scene.pieces.size())
      .field("actors", scene.actors.size());
  report.text = fmt::format("{}: the game \"{}\", API {}, with {} and {}\n", printable(path.string()),
                            printable(game.manifest.title), game.manifest.api, counted(scene.pieces.size(), "piece"),
                            counted(scene.actors.size(), "actor"));

  const std::size_t asset_bytes = describe_assets(game, report);
  const game::ModelLoad load = game.model_load(scene.pieces);
  const game::PackageSizes package = game::package_sizes(game.files);
  describe_limits({{"models", game.models.size(), limits::models},
                   {"textures", game.textures.size(), limits::textures},
                   {"sounds", game.sounds.size(), limits::sounds},
                   {"bytes of assets", asset_bytes, limits::asset_bytes},
                   {"pieces with a model", load.pieces, limits::model_pieces},
                   {"triangles in the scene", load.triangles, limits::scene_triangles},
                   {"bytes packed", package.packed, limits::package_bytes},
                   {"bytes unpacked", package.unpacked, limits::unpacked_bytes}},
                  report);
  report.fields.field("errors", problems.count(Severity::error));
  if (problems.has_errors()) {
    report.text +=
        fmt::format("it has {}, which `greengames validar` lists\n", counted(problems.count(Severity::error), "error"));
  }
}

}  // namespace

bool is_game(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored) || lower_extension(path) == ".ggx";
}

void describe_path(const Path& path, cli::Report& report) {
  is_game(path) ? describe_game(path, report) : describe_model(path, report);
}

}  // namespace gg::commands
