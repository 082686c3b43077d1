#include "info.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/game/game.hpp"
#include "greengames/game/package.hpp"

namespace gg::commands {
namespace {

void write_clips(const std::vector<contract::ClipInfo>& clips, JsonWriter& json) {
  for (const auto& [name, seconds] : clips)
    json.begin_object().field("name", name).field("seconds", seconds).end_object();
}

/// Gives the assets' total size.
std::size_t describe_assets(const game::Game& game, cli::Report& report) {
  std::size_t total = 0;
  begin_section(report, "assets", game.models.size() + game.textures.size() + game.sounds.size());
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
  game::ModelLoad load;  // Of the fullest scene.
  for (const std::string& id : game.scene_ids()) {
    const game::ModelLoad own = game.model_load(game.scene_named(id)->pieces);
    load = {std::max(load.pieces, own.pieces), std::max(load.triangles, own.triangles)};
  }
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

void describe_path(const Path& path, const profile::Profile& wanted, const Host& host, cli::Report& report) {
  is_game(path) ? describe_game(path, host, report) : describe_model(path, wanted, host, report);
}

void begin_section(cli::Report& report, const char* key, std::size_t count) {
  report.fields.key(key).begin_array();
  if (count > 0) report.text += fmt::format("{}:\n", key);
}

void describe_limits(const std::vector<LimitUse>& uses, cli::Report& report) {
  begin_section(report, "limits", uses.size());
  for (const auto& [what, used, limit] : uses) {
    report.fields.begin_object().field("name", what).field("used", used);
    if (limit != profile::unlimited) report.fields.field("limit", limit);
    report.fields.end_object();
    const std::string most = limit == profile::unlimited ? "" : fmt::format(" of {:<10}", with_commas(limit));
    report.text +=
        fmt::format("  {:>11}{} {}{}\n", with_commas(used), most, what, used > limit ? "  (over the limit)" : "");
  }
  report.fields.end_array();
}

std::string size_text(vec3 size) { return fmt::format("{:.4g} x {:.4g} x {:.4g}", size.x, size.y, size.z); }

std::string shown(const std::string& name) { return name.empty() ? "(no name)" : printable(name); }

}  // namespace gg::commands
