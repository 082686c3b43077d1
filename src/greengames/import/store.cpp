#include "greengames/import/store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/contract/check.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/assets.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/manifest.hpp"
#include "greengames/game/named_clips.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/starter.hpp"
#include "greengames/import/internal/storing.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

void throw_first_error(const Diagnostics& problems) {
  const auto error = std::ranges::find(problems.items(), Severity::error, &Diagnostic::severity);
  if (error != problems.items().end()) throw Refusal(*error);
}

Bytes read_if_present(const Path& file) { return system_files().exists(file) ? read_file(file) : Bytes{}; }

/// The last guard: whatever went wrong before, no asset that `validar` would refuse gets into a game.
void check_asset(const Asset& asset) {
  Diagnostics problems;
  if (asset.kind == game::AssetKind::model) contract::check_glb(asset.bytes, asset.path, problems);
  if (asset.kind == game::AssetKind::texture) game::check_texture(asset.bytes, asset.path, problems);
  if (asset.kind == game::AssetKind::sound) game::check_sound(asset.bytes, asset.path, problems);
  for (const Diagnostic& problem : problems.items()) {
    if (problem.severity != Severity::error) continue;
    throw Refusal(Code::invalid_result, {asset.sources.front().string()},
                  "the converted file fails check " + name_of(problem.code) + ": " + problem.message,
                  "this is a fault in greengames: report it, with the command line and its input");
  }
}

/// The change that one asset makes to a game whose lock is held.
class Update {
 public:
  Update(const Asset& asset, const Path& game, const Options& options, Diagnostics& log)
      : asset_(asset), game_(game), options_(options), log_(log) {}

  Stored apply() {
    open_game();
    find_old_versions();
    check_room();
    // In this order, no step loses a file or gives an asset another's credit.
    for (const std::string& path : old_paths_) {
      keep_if_source(path);
      if (path != asset_.path) transaction_.removals.push_back(path);
    }
    const Bytes old_credits = read(game::credits_path), old_ledger = read_if_present(game_ / game::ledger_path);
    Ledger ledger = read_ledger(as_text(old_ledger));
    const Provenance source = provenance();
    const CreditUpdate credits =
        update_credits(as_text(old_credits), asset_, kinship_of(source, ledger), options_.credit, log_);
    if (credits.changes_hands) {
      transaction_.write(game::credits_path, bytes_of(game::without_credit(as_text(old_credits), resource_)));
    } else if (credits.text != as_text(old_credits)) {
      transaction_.write(game::credits_path, bytes_of(credits.text));
    }
    if (asset_.kind == game::AssetKind::model) {
      add_model();
    } else if (stored_.outcome != Outcome::unchanged) {
      transaction_.write(asset_.path, asset_.bytes);
    }
    if (credits.changes_hands) transaction_.write(game::credits_path, bytes_of(credits.text));
    ledger[resource_] = source;
    if (const std::string text = write_ledger(ledger); text != as_text(old_ledger)) {
      transaction_.write(game::ledger_path, bytes_of(text));
    }
    transaction_.commit(game_);
    return stored_;
  }

 private:
  /// Empty where the game has no such file.
  [[nodiscard]] Bytes read(const std::string& path) const {
    return listing_.files.contains(path) ? read_file(game_ / path) : Bytes{};
  }

  [[nodiscard]] bool is_source(const Path& path) const {
    return std::ranges::any_of(asset_.sources, [&](const Path& source) { return disk_.is_same(source, path); });
  }

  /// An old version that only lends its clips is kept too, but the asset is not made from it.
  [[nodiscard]] bool replaces_its_source() const {
    return std::ranges::any_of(
        old_paths_, [&](const std::string& path) { return disk_.is_same(asset_.sources.front(), game_ / path); });
  }

  [[nodiscard]] Provenance provenance() const {
    const Path& file = asset_.sources.front();
    const Path path =
        replaces_its_source() ? Path(stored_.original) : disk_.resolve(file).lexically_proximate(disk_.resolve(game_));
    return {valid_utf8(path.generic_string()), fmt::format("{:016x}", asset_.source_hash)};
  }

  [[nodiscard]] Kinship kinship_of(const Provenance& source, const Ledger& ledger) const {
    if (stored_.outcome == Outcome::unchanged || replaces_its_source()) return Kinship::same_content;
    const auto known = ledger.find(resource_);
    if (known == ledger.end()) return old_paths_.empty() ? Kinship::first : Kinship::unrelated;
    if (known->second.hash == source.hash) return Kinship::same_content;
    return known->second.path == source.path ? Kinship::same_path : Kinship::unrelated;
  }

  void open_game() {
    Diagnostics problems;
    if (disk_.exists(game_)) {
      if (!disk_.is_folder(game_))
        throw Refusal(Code::not_a_game, {game_.string()}, "is a file, not a game's folder",
                      "name a folder, or unpack a .ggx into one", {Remedy::game_folder, Remedy::unpack});
      listing_ = game::list_folder(game_, problems);
    }
    if (listing_.files.contains(game::manifest_path)) {
      game::check_allows_assets(game::read_manifest(as_text(read(game::manifest_path)), problems), problems);
      throw_first_error(problems);
      return;
    }
    throw_first_error(problems);
    const auto foreign = [&](const std::string& path) {
      return !Path(path).filename().string().starts_with('.') && !path.starts_with('.') && !is_source(game_ / path);
    };
    if (listing_.files.empty() && std::ranges::any_of(listing_.skipped, foreign)) {
      throw Refusal(Code::not_a_game, {game_.string()},
                    fmt::format("holds other files but no {}, so it is not a game", game::manifest_path),
                    "name a game's folder, or a new or empty one", {Remedy::game_folder});
    }
    stored_.made_game = true;
    for (const auto& [path, content] : game::minimal_game(game_)) {
      if (!listing_.files.contains(path)) transaction_.write(path, content);
    }
  }

  void find_old_versions() {
    for (const auto& [path, size] : listing_.files) {
      const auto name = game::asset_at(path);
      if (name && name->kind == asset_.kind && name->id == asset_.id) old_paths_.push_back(path);
    }
    if (old_paths_.empty()) return;
    const bool same = old_paths_ == std::vector{asset_.path} && read(asset_.path) == asset_.bytes;
    stored_.outcome = same ? Outcome::unchanged : Outcome::replaced;
    if (same) old_paths_.clear();
    if (same || options_.replace) return;
    throw Refusal(Code::asset_exists, {asset_.sources.front().string()},
                  fmt::format("the game already has a different {}", old_paths_.front()),
                  "ask to replace it, or choose another name", {Remedy::replace, Remedy::asset_id});
  }

  /// A game that is past a limit already may still have an asset replaced by a smaller one.
  void check_room() const {
    game::FileSizes after = listing_.files;
    std::uint64_t freed = 0;
    for (const std::string& path : old_paths_) freed += after.extract(path).mapped();
    if (stored_.outcome == Outcome::unchanged || freed >= asset_.bytes.size()) return;
    after[asset_.path] = asset_.bytes.size();
    Diagnostics were, will_be;
    game::check_inventory(after, will_be);
    if (will_be.has_errors()) game::check_inventory(listing_.files, were);
    for (const Diagnostic& problem : will_be.items()) {
      if (problem.severity != Severity::error ||
          std::ranges::contains(were.items(), problem.message, &Diagnostic::message))
        continue;
      throw Refusal(problem.code, {asset_.sources.front().string()},
                    "with it, the game would pass a limit: " + problem.message, problem.fix, problem.remedies);
    }
  }

  void keep_if_source(const std::string& path) {
    if (!is_source(game_ / path)) return;
    const Bytes content = read(path);
    const Path name = Path(path).filename();
    for (int copy = 1;; ++copy) {
      stored_.original = fmt::format("originales/{}{}{}", name.stem().string(),
                                     copy == 1 ? "" : fmt::format("-{}", copy), name.extension().string());
      const FileStatus status = disk_.status(game_ / stored_.original);
      if (status.kind == FileKind::missing && !status.is_link) return transaction_.write(stored_.original, content);
      if (status.kind == FileKind::file && !status.is_link && read_file(game_ / stored_.original) == content) return;
    }
  }

  void add_model() {
    const std::string path = game::collision_path(asset_.id);
    const bool changes = stored_.outcome != Outcome::unchanged;
    const Bytes old = read(path);
    Diagnostics faults;
    const bool had_hull =
        !old.empty() && game::read_collision(as_text(old), path, {}, faults).type == game::CollisionType::hull;
    std::optional<game::CollisionType> type = options_.collision;
    if (!type && had_hull && changes) type = game::CollisionType::hull;
    const std::string text = type ? game::write_collision(collision_of(asset_, *type)) : "";

    // Neither hull need lie within the other model's box, so the change goes by way of a box.
    if (changes && had_hull) transaction_.write(path, bytes_of(game::write_collision({})));
    if (changes) transaction_.write(asset_.path, asset_.bytes);
    if (type && (changes || text != as_text(old))) transaction_.write(path, bytes_of(text));
    if (stored_.outcome == Outcome::replaced) warn_of_lost_clips();
  }

  void warn_of_lost_clips() {
    const std::vector<std::string> named = game::named_clips(game_, asset_.id);
    if (named.empty()) return;
    Diagnostics faults;
    std::vector<std::string> lost;
    for (const contract::ClipInfo& clip : contract::check_glb(read(old_paths_.front()), asset_.path, faults).clips) {
      if (std::ranges::contains(named, clip.name) && !std::ranges::contains(asset_.clips, clip.name, &AssetClip::name))
        lost.push_back(clip.name);
    }
    if (lost.empty()) return;
    log_.warning(Code::named_clips_lost, {asset_.path},
                 "the game names clips that the model no longer has: " + listed(lost),
                 "give new clips those names, or change the scene and scripts", {Remedy::clips});
  }

  const Asset& asset_;
  const Path& game_;
  const Options& options_;
  Diagnostics& log_;
  const FileSource& disk_ = system_files();
  Transaction transaction_;
  std::string resource_ = game::resource_name(asset_.kind, asset_.id);
  game::Listing listing_;
  std::vector<std::string> old_paths_;  // What the asset replaces.
  Stored stored_{.bytes = asset_.bytes.size()};
};

}  // namespace

Stored store(const Asset& asset, const Path& game, const Options& options, Diagnostics& log) {
  check_asset(asset);
  const GameLock lock(game);
  Diagnostics warnings;
  Stored stored = Update(asset, game, options, warnings).apply();
  log.add(warnings);
  return stored;
}

void check_packs(const Path& game, Diagnostics& log, const Host& host) {
  const GameLock lock(game);
  Diagnostics ignored, faults;
  const game::FileSizes sizes = game::list_folder(game, ignored).files;
  if (game::surely_packs(sizes)) return;
  game::attempt(faults, [&] { (void)game::pack(game::read_files(game, sizes), host); });
  for (const Diagnostic& fault : faults.items()) {
    log.warning(fault.code, {game.string()}, "the game no longer packs: " + fault.message, fault.fix, fault.remedies);
  }
}

}  // namespace gg::import
