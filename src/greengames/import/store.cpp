#include "greengames/import/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "greengames/contract/check.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/assets.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/manifest.hpp"
#include "greengames/game/named_clips.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/starter.hpp"
#include "greengames/import/internal/collision_update.hpp"
#include "greengames/import/internal/credit.hpp"
#include "greengames/import/internal/recipe.hpp"
#include "greengames/import/internal/stored_wardrobe.hpp"

namespace gg::import {
namespace {

/// The last guard: whatever went wrong before, no asset that `validar` would refuse gets into a game.
void check_asset(const Asset& asset) {
  if (!std::isfinite(glm::length(asset.size))) {
    throw Refusal(Code::inconsistent_source, {asset.sources.front().string()},
                  "at that scale, it is too large to measure", "give its real height", {Remedy::height});
  }
  Diagnostics problems;
  if (asset.kind == game::AssetKind::model) contract::check_glb(asset.bytes, asset.path, problems);
  for (const auto& [id, bytes] : asset.further_models) contract::check_glb(bytes, id, problems);
  if (asset.kind == game::AssetKind::texture) game::check_texture(asset.bytes, asset.path, problems);
  if (asset.kind == game::AssetKind::sound) game::check_sound(asset.bytes, asset.path, problems);
  for (const Diagnostic& problem : problems.items()) {
    if (problem.severity != Severity::error) continue;
    throw Refusal(Code::invalid_result, {asset.sources.front().string()},
                  "the converted file fails check " + name_of(problem.code) + ": " + problem.message,
                  "this is a fault in greengames: report it, with the command line and its input");
  }
}

/// The hashes that say whose work a source is: its own and its data files', but not its textures'.
std::set<std::uint64_t> identity_of(const Remembered& remembered) {
  std::set<std::uint64_t> hashes;
  for (const auto& [path, hash] : remembered.read) {
    const bool is_its_data = lower_extension(path) == ".bin" && lower_extension(remembered.source) == ".gltf";
    if (path == remembered.source || is_its_data || lower_extension(remembered.source) == ".fo3d") hashes.insert(hash);
  }
  return hashes;
}

/// The change that one asset makes to a game.
class Update {
 public:
  Update(const Asset& asset, LockedGame& game, const Options& options, Diagnostics& log)
      : asset_(asset), options_(options), log_(log), game_(game) {}

  /// Leaves the game to be committed.
  Stored apply() {
    open_game();
    find_old_versions();
    check_room();
    keep_old_versions();
    Remembered memory = remember();
    const Bytes old_credits = game_.read(game::credits_path);
    CreditUpdate credits = update_credits(as_text(old_credits), asset_, predecessor(memory), options_.credit, log_);
    wardrobe_.credit(credits.text, options_.credit.changes);
    const bool changes = stored_.outcome != Outcome::unchanged;
    CollisionUpdate collision;
    if (asset_.kind == game::AssetKind::model)
      collision = update_collision(game_, asset_, changes, options_.collision, log_);
    if (asset_.kind == game::AssetKind::model && stored_.outcome == Outcome::replaced) warn_of_lost_clips();

    // In this order, no step loses a file, gives an asset another's credit, or leaves a hull outside its model.
    Transaction& steps = game_.changes;
    if (credits.changes_hands) {
      steps.write(game::credits_path, bytes_of(game::without_credit(as_text(old_credits), resource_)));
    } else if (credits.text != as_text(old_credits)) {
      steps.write(game::credits_path, bytes_of(credits.text));
    }
    if (collision.by_way_of_box) steps.write(game::collision_path(asset_.id), bytes_of(game::write_collision({})));
    if (changes) steps.write(asset_.path, asset_.bytes);
    if (changes) wardrobe_.write();
    for (const std::string& path : old_paths_) {
      if (path != asset_.path) steps.remove(path);
    }
    if (!collision.text.empty()) steps.write(game::collision_path(asset_.id), bytes_of(collision.text));
    if (credits.changes_hands) steps.write(game::credits_path, bytes_of(credits.text));

    memory.options.collision = collision.type;
    memory.written = {hash_bytes(asset_.bytes), hash_of_text(write_recipe(memory.options, asset_.kind)),
                      collision.hull_hash,      credits.author_hash,
                      credits.changes_hash,     wardrobe_.after.hash()};
    // An asset that is its own source could not be made again.
    if (changes || !is_first_source(asset_.path)) game_.ledger[resource_] = std::move(memory);
    return stored_;
  }

 private:
  [[nodiscard]] bool is_source(const std::string& path) const {
    return std::ranges::any_of(asset_.sources,
                               [&](const Path& source) { return disk_.is_same(source, game_.folder / path); });
  }

  /// An old version that only lends its clips is a source too, but the asset is not made from it.
  [[nodiscard]] bool is_first_source(const std::string& path) const {
    return disk_.is_same(asset_.sources.front(), game_.folder / path);
  }

  [[nodiscard]] Remembered remember() const {
    const Path folder = disk_.resolve(game_.folder);
    const auto path_of = [&](const Path& file) {
      for (const auto& [path, copy] : copies_) {
        if (disk_.is_same(file, game_.folder / path)) return copy;
      }
      return remembered_path(file, folder, disk_);
    };
    Remembered memory{{asset_.kind, asset_.id}, path_of(asset_.sources.front()), options_};
    map_paths(memory.options, path_of);
    for (const auto& [file, hash] : std::views::zip(asset_.sources, asset_.hashes)) memory.read[path_of(file)] = hash;
    memory.not_found = asset_.not_found;
    return memory;
  }

  [[nodiscard]] Predecessor predecessor(const Remembered& memory) const {
    const Remembered* known = game_.remembered(memory.asset);
    Predecessor before{old_paths_.empty() ? Kinship::first : Kinship::unrelated,
                       known != nullptr ? &known->written : nullptr, replaces_own_work_};
    if (known != nullptr) before.kinship = known->source == memory.source ? Kinship::same_path : Kinship::unrelated;
    const auto is_made_from = [&](const std::string& path) { return is_first_source(path); };
    if (stored_.outcome == Outcome::unchanged || std::ranges::any_of(old_paths_, is_made_from) ||
        (known != nullptr && identity_of(*known) == identity_of(memory))) {
      before.kinship = Kinship::same_content;
    }
    return before;
  }

  void open_game() {
    const game::Listing& listing = game_.listing;
    if (listing.files.contains(game::manifest_path)) {
      Diagnostics problems;
      game::check_allows_assets(game::read_manifest(as_text(game_.read(game::manifest_path)), problems), problems);
      const auto error = std::ranges::find(problems.items(), Severity::error, &Diagnostic::severity);
      if (error != problems.items().end()) throw Refusal(*error);
      return;
    }
    const auto foreign = [&](const std::string& path) {
      return !game::is_hidden_name(Path(path).filename().string()) && !path.starts_with('.') && !is_source(path);
    };
    if (listing.files.empty() && std::ranges::any_of(listing.skipped, foreign)) {
      throw Refusal(Code::not_a_game, {game_.folder.string()},
                    fmt::format("holds other files but no {}, so it is not a game", game::manifest_path),
                    "name a game's folder, or a new or empty one", {Remedy::game_folder});
    }
    stored_.made_game = true;
    for (const auto& [path, content] : game::minimal_game(game_.folder)) {
      if (!listing.files.contains(path)) game_.changes.write(path, content);
    }
  }

  void find_old_versions() {
    old_paths_ = game_.paths_of({asset_.kind, asset_.id});
    wardrobe_.check_names();
    if (old_paths_.empty()) return;
    const bool same =
        old_paths_ == std::vector{asset_.path} && game_.read(asset_.path) == asset_.bytes && !wardrobe_.changes();
    stored_.outcome = same ? Outcome::unchanged : Outcome::replaced;
    if (same) old_paths_.clear();
    if (same || options_.replace) return;
    throw Refusal(Code::asset_exists, {asset_.sources.front().string()},
                  fmt::format("the game already has a different {}", old_paths_.front()),
                  "ask to replace it, or choose another name", {Remedy::replace, Remedy::asset_id});
  }

  /// A game that is past a limit already may still have an asset replaced by a smaller one.
  void check_room() const {
    game::FileSizes after = game_.listing.files;
    std::uint64_t freed = 0;
    for (const std::string& path : old_paths_) freed += after.extract(path).mapped();
    if (stored_.outcome == Outcome::unchanged || (freed >= asset_.bytes.size() && wardrobe_.after.empty())) return;
    after[asset_.path] = asset_.bytes.size();
    for (const std::string& path : wardrobe_.before | std::views::keys) after.erase(path);
    for (const auto& [path, bytes] : wardrobe_.after) after[path] = bytes.size();
    Diagnostics were, will_be;
    game::check_inventory(after, will_be);
    if (will_be.has_errors()) game::check_inventory(game_.listing.files, were);
    for (const Diagnostic& problem : will_be.items()) {
      if (problem.severity != Severity::error ||
          std::ranges::contains(were.items(), problem.message, &Diagnostic::message))
        continue;
      if (!wardrobe_.after.empty()) {
        throw Refusal(
            Code::wardrobe_too_large, {asset_.sources.front().string()},
            fmt::format("with its wardrobe, the game would pass a limit: {}; {}",
                        problem.message.substr(0, problem.message.find("; the heaviest")), asset_.wardrobe_weights),
            "choose fewer layers or values, or smaller textures", {Remedy::wardrobe, Remedy::image_side});
      }
      throw Refusal(problem.code, {asset_.sources.front().string()},
                    "with it, the game would pass a limit: " + problem.message, problem.fix, problem.remedies);
    }
  }

  void keep_old_versions() {
    const bool is_known = game_.remembered({asset_.kind, asset_.id}) != nullptr;
    if (stored_.outcome != Outcome::unchanged) wardrobe_.before.set_aside_own_work(game_, asset_.id, log_);
    for (const std::string& path : old_paths_) {
      if (is_source(path)) {
        stored_.original = copies_[path] = game_.keep_copy(path);
      } else if (game_.is_own_work(path)) {
        replaces_own_work_ = true;
        game_.set_aside(path, is_known ? "it was changed since it was imported" : "no import of it is remembered",
                        log_);
      }
    }
  }

  void warn_of_lost_clips() {
    const std::vector<std::string> named = game::named_clips(game_.folder, asset_.id);
    if (named.empty()) return;
    Diagnostics faults;
    std::vector<std::string> lost;
    for (const contract::ClipInfo& clip :
         contract::check_glb(game_.read(old_paths_.front()), asset_.path, faults).clips) {
      if (std::ranges::contains(named, clip.name) && !std::ranges::contains(asset_.clips, clip.name, &AssetClip::name))
        lost.push_back(clip.name);
    }
    if (lost.empty()) return;
    log_.warning(Code::named_clips_lost, {asset_.path},
                 "the game names clips that the model no longer has: " + listed(lost),
                 "give new clips those names, or change the scene and scripts", {Remedy::clips});
  }

  const Asset& asset_;
  const Options& options_;
  Diagnostics& log_;
  LockedGame& game_;
  const FileSource& disk_ = system_files();
  std::string resource_ = game::resource_name(asset_.kind, asset_.id);
  std::vector<std::string> old_paths_;         // What the asset replaces.
  std::map<std::string, std::string> copies_;  // Where those of them are kept that are its sources.
  const WardrobeUpdate wardrobe_{asset_, game_};
  bool replaces_own_work_ = false;
  Stored stored_{.bytes = asset_.bytes.size()};
};

}  // namespace

Stored store(const Asset& asset, const Path& game, const Options& options, Diagnostics& log) {
  check_asset(asset);
  Diagnostics warnings;
  LockedGame locked(game);
  Stored stored = Update(asset, locked, options, warnings).apply();
  locked.commit();
  log.add(warnings);
  return stored;
}

Additions::Additions(const Path& game) : game_(std::make_unique<LockedGame>(game)) {}
Additions::~Additions() = default;

std::optional<Stored> Additions::add(const Asset& asset, const Options& options, Diagnostics& log) {
  const game::FileSizes& files = game_->listing.files;
  if (!files.contains(game::manifest_path) || !game_->paths_of({asset.kind, asset.id}).empty() ||
      files.contains(game::collision_path(asset.id)) || files.contains(game::wardrobe_path(asset.id))) {
    return std::nullopt;
  }
  check_asset(asset);
  game_->changes = {};  // Whatever a refused asset left.
  Diagnostics warnings;
  Stored stored = Update(asset, *game_, options, warnings).apply();
  game_->hold_changes();
  log.add(warnings);
  return stored;
}

void Additions::commit() {
  game_->changes = {};
  game_->commit();
}

void check_packs(const Path& game, Diagnostics& log, const Host& host) {
  const GameLock lock(game);
  Diagnostics ignored, faults;
  const game::FileSizes sizes = game::list_folder(game, ignored).files;
  if (game::surely_packs(sizes)) return;
  game::attempt(faults, [&] {
    const game::Files files = game::read_files(game, sizes);
    // Compressing it all takes longer than many imports, so that is left for where the answer is in doubt.
    const std::uint64_t likely = game::likely_packed_size(files), tenth = limits::package_bytes / 10;
    if (likely > limits::package_bytes + tenth) game::refuse_likely_size(likely, sizes);
    if (likely > limits::package_bytes - 2 * tenth || game::total_of(sizes) > limits::asset_bytes)
      (void)game::pack(files, host);
  });
  for (const Diagnostic& fault : faults.items()) {
    log.warning(fault.code, {game.string()}, "the game no longer packs: " + fault.message, fault.fix, fault.remedies);
  }
}

}  // namespace gg::import
