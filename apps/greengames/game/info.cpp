#include "info.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/game/game.hpp"
#include "greengames/game/package.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/sources/read.hpp"

namespace gg::commands {
namespace {

constexpr std::size_t deepest_indent = 32;

void heading(cli::Report& report, const char* key, std::size_t count) {
  report.fields.key(key).begin_array();
  if (count > 0) report.text += fmt::format("{}:\n", key);
}

struct Usage {
  const char* what;
  std::uint64_t used;
  std::uint64_t limit;
};

void describe_limits(const std::vector<Usage>& usage, cli::Report& report) {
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
std::pair<profile::Amounts, std::vector<contract::ClipInfo>> figures_of(const sources::Source& source) {
  using profile::Limit;
  const Path& path = source.files.front();
  profile::Amounts as_read = fit::usage_of(source.model);
  as_read[Limit::bytes] = source.contents.front().size;
  Diagnostics ignored;
  contract::Stats stats;
  if (lower_extension(path) == ".glb") stats = contract::check_glb(read_file(path), path.string(), ignored);
  if (stats.nodes == 0) {
    stats.clips.clear();
    for (const Clip& clip : source.model.clips) stats.clips.push_back({clip.name, clip.seconds});
    return {as_read, stats.clips};
  }
  stats.image_side = std::max(stats.image_side, as_read[Limit::image_side]);
  return {contract::usage_of(stats), stats.clips};
}

/// Each node after its parent, with its children straight after it.
void describe_nodes(const Model& model, cli::Report& report) {
  heading(report, "nodes", model.nodes.size());
  const Tree tree(model.nodes);
  const std::vector<int> depths = tree.depths();
  for (const int index : tree.depth_first()) {
    const Node& node = model.nodes[index];
    const std::size_t depth = depths[index] + 1;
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

void describe_model(const Path& path, const Host& host, cli::Report& report) {
  const sources::Source source = sources::read_model(path, {.clips = false}, report.diagnostics, host);
  const Model& model = source.model;
  const auto [used, clips] = figures_of(source);
  const vec3 size = rest_box(model).size();
  report.fields.field("kind", "model").field("bytes", used[profile::Limit::bytes]);
  report.fields.field("triangles", used[profile::Limit::triangles]).key("size").array(size);
  report.text = fmt::format("{}: a model of {} metres\n", printable(path.string()), size_text(size));
  describe_nodes(model, report);
  describe_materials(model, report);

  heading(report, "clips", clips.size());
  write_clips(clips, report.fields);
  report.fields.end_array();
  for (const auto& [name, seconds] : clips) report.text += fmt::format("  {}  ({:.3g} s)\n", shown(name), seconds);
  std::vector<Usage> usage;
  for (const auto& [limit, name, code] : profile::all_limits())
    usage.push_back({name, used[limit], profile::contract[limit]});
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
      std::vector<std::string> clips = model.clip_names();
      std::ranges::transform(clips, clips.begin(), shown);
      report.text += fmt::format(", {}, {}, {}", counted(model.stats.triangles, "triangle"),
                                 size_text(model.box.size()), name_of(model.collision.type));
      if (!clips.empty()) report.text += "\n    clips: " + listed(clips, clips.size());
    }
    report.fields.end_object();
    report.text += '\n';
  }
  report.fields.end_array();
  return total;
}

void describe_game(const Path& path, const Host& host, cli::Report& report) {
  Diagnostics problems;
  const game::Game game = game::load(path, {}, problems, game::Boxes::all, host);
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

bool is_game(const Path& path) { return system_files().is_folder(path) || lower_extension(path) == ".ggx"; }

void describe_path(const Path& path, const Host& host, cli::Report& report) {
  is_game(path) ? describe_game(path, host, report) : describe_model(path, host, report);
}

}  // namespace gg::commands
