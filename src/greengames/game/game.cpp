#include "greengames/game/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <ranges>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/assets.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/internal/fold.hpp"
#include "greengames/game/internal/wardrobes.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/scene_reader.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

void list_nodes(const Model& model, ModelAsset& asset) {
  std::vector<bool> draws;
  draws.reserve(model.nodes.size());
  for (const Node& node : model.nodes) draws.push_back(node.mesh != none);
  draws = Tree(model.nodes).with_ancestors(std::move(draws));
  for (std::size_t i = 0; i < draws.size(); ++i) {
    const std::string& name = model.nodes[i].name;
    if (!name.empty()) asset.bones.push_back(name);
    if (!name.empty() && draws[i]) asset.parts.push_back(name);
  }
}

ModelAsset check_model(ByteView bytes, const std::string& path, bool with_box, Diagnostics& problems) {
  ModelAsset model{path, contract::check_glb(bytes, path, problems)};
  // A model that gets no warning always has a box, so the verdict does not depend on `with_box`.
  if (problems.has_errors() || (!with_box && problems.items().empty())) return model;
  try {
    Diagnostics notes;
    const Model read = gltf::read_without_draco(bytes, {.file = path, .clips = false, .images = false}, notes);
    model.box = rest_box(read);
    list_nodes(read, model);
    if (model.box.empty() || !std::isfinite(model.box.diagonal())) {
      problems.error(Code::invalid_data, {path}, "its rest pose is too large to measure",
                     "export it in world units, with its scale applied");
    }
  } catch (const Refusal& refusal) {
    problems.error(Code::invalid_data, {path}, refusal.diagnostic.message, refusal.diagnostic.fix);
  }
  return model;
}

std::set<std::string> models_with_hulls(const Files& files) {
  std::set<std::string> ids;
  Diagnostics ignored;
  for (const auto& [path, bytes] : files) {
    const std::optional<std::string> id = collision_at(path);
    if (id && read_collision(as_text(bytes), path, {}, ignored).has_points()) ids.insert(*id);
  }
  return ids;
}

/// An asset that is faulty is still entered, so that what names it is not reported as well.
void read_assets(Game& game, Boxes boxes, Diagnostics& problems, const Host& host) {
  struct Job {
    std::string path;
    AssetName name;
    ModelAsset model;
    Diagnostics problems;
  };
  std::vector<Job> jobs;
  for (const auto& [path, bytes] : game.files) {
    if (std::optional<AssetName> name = asset_at(path)) jobs.push_back({path, std::move(*name)});
  }
  if (!jobs.empty()) check_allows_assets(game.manifest, problems);

  const std::set<std::string> hulls = models_with_hulls(game.files);
  // A wardrobe's check needs the names of nodes, which come with the boxes.
  if (std::ranges::any_of(game.files, [](const auto& file) { return wardrobe_at(file.first).has_value(); }))
    boxes = Boxes::all;
  std::atomic<std::uint64_t> started = 0;
  host.for_each(jobs.size(), [&](std::size_t i) {
    Job& job = jobs[i];
    host.report({Stage::checking, job.path, started++, jobs.size()});
    const ByteView bytes = game.bytes(job.path);
    if (job.name.kind == AssetKind::model) {
      job.model = check_model(bytes, job.path, boxes == Boxes::all || hulls.contains(job.name.id), job.problems);
    }
    if (job.name.kind == AssetKind::texture) check_texture(bytes, job.path, job.problems);
    if (job.name.kind == AssetKind::sound) check_sound(bytes, job.path, job.problems);
  });
  for (Job& job : jobs) {
    problems.add(job.problems);
    if (job.name.kind == AssetKind::model) game.models.emplace(job.name.id, std::move(job.model));
    if (job.name.kind == AssetKind::texture) game.textures.emplace(job.name.id, job.path);
    if (job.name.kind == AssetKind::sound) game.sounds.emplace(job.name.id, job.path);
  }
}

void read_collisions(Game& game, Diagnostics& problems) {
  for (const auto& [path, bytes] : game.files) {
    const std::optional<std::string> id = collision_at(path);
    if (!id) continue;
    if (const auto model = game.models.find(*id); model != game.models.end()) {
      model->second.collision = read_collision(as_text(bytes), path, model->second.box, problems);
    } else {
      problems.warning(Code::collision_without_model, {path},
                       fmt::format("is the collision of a model {} that does not exist", quote(*id)),
                       "give it the same name as its .glb, or remove it");
    }
  }
}

void match_credits(Game& game, Diagnostics& problems) {
  if (const auto text = game.text(credits_path)) {
    const std::size_t errors = problems.count(Severity::error);
    game.credits = read_credits(*text, problems);
    if (game.credits.empty() && problems.count(Severity::error) > errors) return;
  }
  std::set<std::string_view> credited;
  for (const Credit& credit : game.credits) credited.insert(credit.resource);

  std::set<std::string> resources;
  std::vector<std::string> uncredited;
  for (const auto& [path, bytes] : game.files) {
    const std::optional<AssetName> asset = asset_at(path);
    if (!asset) continue;
    const auto [resource, is_new] = resources.insert(resource_name(asset->kind, asset->id));
    if (!is_new || credited.contains(*resource)) continue;
    problems.add(missing_credit(*resource, path));
    if (uncredited.size() < limits::models) uncredited.push_back(*resource);
  }
  for (const Credit& credit : game.credits) {
    if (resources.contains(credit.resource)) continue;
    problems.warning(Code::credit_without_asset, {credits_path, credit.line},
                     fmt::format("a credit for {}, which the game does not hold", quote(credit.resource)),
                     suggestion(credit.resource, uncredited,
                                R"(remove it, or name a folder and an id without an extension: "modelos/robot")"));
  }
}

Scene read_scene(const Game& game, const std::string& path, Diagnostics& problems) {
  Scene scene;
  const std::optional<std::string_view> text = game.text(path);
  if (!text) {
    problems.error(Code::malformed_scene, {path},
                   path == scene_path ? "the game has no scene" : "is listed in juego.json, and does not exist",
                   R"(create it; the least is { "piezas": [] })");
    return scene;
  }
  attempt(problems, [&] {
    const JsonDocument document = parse_json(*text, path, Code::malformed_scene);
    scene = SceneReader{document, game, problems}.scene();
  });
  return scene;
}

/// A scene's file that the manifest does not list is no part of the game.
void read_scenes(Game& game, Diagnostics& problems) {
  game.scene = read_scene(game, scene_path, problems);
  for (const std::string& id : game.manifest.scenes) {
    game.further_scenes.emplace(id, read_scene(game, path_of_scene(id), problems));
  }
  std::erase_if(game.files, [&](const auto& file) {
    const std::optional<std::string> id = scene_at(file.first);
    if (!id || game.scene_named(*id) != nullptr) return false;
    game.skipped.push_back(file.first);
    return true;
  });
}

/// False where a script cannot be read as text at all. Stray bytes do no harm in a comment, so they get a warning.
bool check_script_encodings(const Files& files, Diagnostics& problems) {
  bool readable = true;
  for (const auto& [path, bytes] : files) {
    if (!is_script_path(path)) continue;
    const std::string_view text = as_text(bytes);
    if (is_utf16(text)) {
      problems.error(Code::not_utf8, {path}, "is saved as UTF-16", "save it as UTF-8");
      readable = false;
    } else if (!is_valid_utf8(text)) {
      const auto stray = std::ranges::mismatch(text, valid_utf8(text)).in1;
      problems.warning(Code::not_utf8, {path, 1 + static_cast<int>(std::count(text.begin(), stray, '\n'))},
                       "has text that is not UTF-8, perhaps Windows-1252", "save it as UTF-8");
    }
  }
  return readable;
}

Diagnostic missing_manifest(const std::string& file) {
  return {Severity::error,
          Code::malformed_manifest,
          {file},
          fmt::format("not a game: there is no {}", manifest_path),
          "name a game's folder, or start one",
          {Remedy::new_game}};
}

}  // namespace

const contract::ClipInfo* ModelAsset::clip(std::string_view name) const {
  const auto found = std::ranges::find(stats.clips, name, &contract::ClipInfo::name);
  return found == stats.clips.end() ? nullptr : &*found;
}

std::vector<std::string> ModelAsset::clip_names() const {
  return {std::from_range, stats.clips | std::views::transform(&contract::ClipInfo::name)};
}

const Scene* Game::scene_named(std::string_view id) const {
  if (id == main_scene) return &scene;
  const auto found = further_scenes.find(id);
  return found == further_scenes.end() ? nullptr : &found->second;
}

std::vector<std::string> Game::scene_ids() const {
  std::vector<std::string> ids{main_scene};
  ids.append_range(manifest.scenes);
  return ids;
}

ByteView Game::bytes(std::string_view path) const {
  const auto found = files.find(path);
  return found == files.end() ? ByteView() : found->second;
}

std::optional<std::string_view> Game::text(std::string_view path) const {
  if (!files.contains(path)) return std::nullopt;
  return without_bom(as_text(bytes(path)));
}

ModelLoad Game::model_load(const std::vector<Piece>& pieces) const {
  ModelLoad load;
  for (const Piece& piece : pieces) {
    if (piece.shape != Shape::model) continue;
    ++load.pieces;
    if (const auto found = models.find(piece.model); found != models.end())
      load.triangles += found->second.stats.triangles;
  }
  return load;
}

Game validate(Files files, const ScriptChecker& check_scripts, Diagnostics& problems, Boxes boxes, const Host& host) {
  Game game{std::move(files)};
  Diagnostics found;
  if (const auto text = game.text(manifest_path)) {
    game.manifest = read_manifest(*text, found);
  } else {
    found.add(missing_manifest(manifest_path));
  }
  // The rest of a game from the future would be judged by the wrong rules.
  if (!std::ranges::contains(found.items(), Code::unknown_game_version, &Diagnostic::code)) {
    check_inventory(sizes_of(game.files), found);
    read_assets(game, boxes, found, host);
    read_collisions(game, found);
    read_wardrobes(game, found);
    match_credits(game, found);
    read_scenes(game, found);
    const bool scripted = std::ranges::any_of(game.files, [](const auto& file) { return is_script_path(file.first); });
    if (scripted && check_script_encodings(game.files, found) && check_scripts) check_scripts(game, found);
  }
  problems.add(fold_repeats(found));
  return game;
}

Game load(const Path& path, const ScriptChecker& check_scripts, Diagnostics& problems, Boxes boxes, const Host& host) {
  const FileSource& from = host.files();
  if (!from.is_folder(path)) return validate(read_package(path, from), check_scripts, problems, boxes, host);
  Listing listing = list_folder(path, problems, from);
  if (!listing.files.contains(manifest_path) && !listing.files.contains(scene_path)) {
    throw Refusal(missing_manifest(path.string()));
  }
  Game game = validate(read_files(path, listing.files, from), check_scripts, problems, boxes, host);
  game.skipped.append_range(listing.skipped);
  std::ranges::sort(game.skipped);
  return game;
}

}  // namespace gg::game
