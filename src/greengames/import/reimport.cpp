#include "greengames/import/reimport.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/import/internal/asset_names.hpp"
#include "greengames/import/internal/locked_game.hpp"
#include "greengames/import/internal/pipeline.hpp"
#include "greengames/import/internal/recipe.hpp"
#include "greengames/import/internal/source_files.hpp"
#include "greengames/import/internal/stored_wardrobe.hpp"

namespace gg::import {
namespace {

/// One remembered import, and what has become of its files.
struct Redo : Job {
  Remembered memory;
  std::string asset_path;  ///< Empty where the game has lost the asset.
  Options options;
  bool is_asked = false;          ///< Whether it is to be done whatever has changed.
  std::vector<HashedFile> files;  ///< As remembered.
  bool is_vouched = false;
  std::vector<Path> gone, unreadable;

  [[nodiscard]] bool is_due() const {
    return is_asked || !staleness.files.empty() || staleness.options || staleness.asset_gone;
  }

  [[noreturn]] void refuse_without(const Path& file) const {
    const std::string resource = game::resource_name(memory.asset.kind, memory.asset.id);
    throw Refusal(Code::source_missing, {file.string()},
                  asset_path.empty() ? fmt::format("is gone, so {} cannot be made again", resource)
                                     : fmt::format("is gone, so {} is kept as it is", asset_path),
                  "put the file back, or import the asset again from where it is now",
                  {Remedy::import, Remedy::replace});
  }
};

std::vector<Redo> choose_redos(const Path& folder, std::span<const std::string> ids) {
  LockedGame::require_game(folder);
  LockedGame game(folder);
  std::vector<game::AssetName> known;
  for (const auto& [resource, memory] : game.ledger) known.push_back(memory.asset);
  std::set<std::string> chosen;
  for (const std::string& id : ids) {
    const std::vector<game::AssetName> assets = assets_called(id, known);
    if (assets.empty()) refuse_asset_name(folder, id, "the game remembers no import of " + game::quote(id), known);
    for (const game::AssetName& asset : assets) chosen.insert(game::resource_name(asset.kind, asset.id));
  }
  std::map<std::string, std::string> paths;
  for (const auto& [path, size] : game.listing.files) {
    if (const auto asset = game::asset_at(path)) paths[game::resource_name(asset->kind, asset->id)] = path;
  }
  std::vector<Redo> redos;
  for (auto& [resource, memory] : game.ledger) {
    if (!ids.empty() && !chosen.contains(resource)) continue;
    const bool is_whole = memory.written.wardrobe == 0 || has_whole_wardrobe(game, memory.asset.id);
    redos.push_back({{}, std::move(memory), is_whole ? paths[resource] : ""});
  }
  return redos;
}

void settle_options(Redo& redo, const ReimportOptions& asked, const Path& game) {
  const game::AssetKind kind = redo.memory.asset.kind;
  const bool is_edited = hash_of_text(write_recipe(redo.memory.options, kind)) != redo.memory.written.recipe;
  Options& options = redo.options = redo.memory.options;
  map_paths(options, [&](const Path& file) { return (game / file).lexically_normal(); });
  const std::string before = write_recipe(options, kind);
  const std::optional<game::CollisionType> remembered_type = std::exchange(options.collision, {});
  if (asked.adjust) asked.adjust(options);

  const game::Credit& credit = options.credit;
  const bool sets_type = options.collision && kind == game::AssetKind::model;
  redo.is_asked = asked.even_if_unchanged || sets_type ||
                  !(credit.title + credit.author + credit.license + credit.origin + credit.changes).empty();
  Options compared = options;
  compared.collision = remembered_type;
  redo.staleness.options = is_edited || write_recipe(compared, kind) != before;
  redo.staleness.asset_gone = redo.asset_path.empty();
  // Otherwise the collision file decides, which someone may have edited.
  const bool has_file = system_files().exists(game / game::collision_path(redo.memory.asset.id));
  if (!options.collision && (is_edited || (redo.staleness.asset_gone && !has_file)))
    options.collision = remembered_type;
  options.id = redo.memory.asset.id;
  options.replace = true;
}

/// Finds the files that changed, reading each once however many assets share it.
void compare_files(std::vector<Redo>& redos, const Path& game, const Freshness& freshness, const Host& host) {
  std::map<Path, std::uint64_t> hashes;
  for (Redo& redo : redos) {
    for (const auto& [path, hash] : redo.memory.read) redo.files.push_back({(game / path).lexically_normal(), hash});
    redo.is_vouched = !redo.asset_path.empty() && freshness.is_vouched(redo.asset_path, redo.files);
    if (redo.is_vouched) continue;
    for (HashedFile& file : redo.files) hashes[file.path = find_remembered(file.path, game, host.files())];
  }
  const std::vector<Path> paths(std::from_range, hashes | std::views::keys);
  host.for_each(paths.size(), [&](std::size_t i) { hashes.at(paths[i]) = hash_of_file(paths[i], host.files()); });
  for (Redo& redo : redos) {
    if (redo.is_vouched) continue;
    for (const auto& [path, hash] : redo.files) {
      if (hashes.at(path) == hash) continue;
      redo.staleness.files.push_back(path);
      if (hashes.at(path) == 0) (host.files().exists(path) ? redo.unreadable : redo.gone).push_back(path);
    }
    if (redo.staleness.files.empty() && !redo.asset_path.empty()) freshness.vouch(redo.asset_path, redo.files);
  }
}

/// Refuses an import that lacks a file that was named for it, and one that would lose a texture that the asset has.
Import prepare(Redo& redo, const Path& game, const FileSource& from) {
  const auto found = [&](const Path& file) {
    const Path path = from.exists(file) ? file : find_remembered(file, game, from);
    if (from.exists(path)) return path;
    if (const Path archive = archive::archive_above(path); from.exists(archive))
      (void)from.entries(archive);  // It may be damaged.
    redo.refuse_without(path);
  };
  redo.attempt([&] {
    redo.source = found((game / redo.memory.source).lexically_normal());
    for (const Path& file : redo.unreadable) (void)from.read(file);  // Which says why.
    if (kind_of(redo.source) != redo.memory.asset.kind) {
      throw Refusal(Code::malformed_ledger, {game::ledger_path},
                    fmt::format("{} is not a {}", redo.memory.source, name_of(redo.memory.asset.kind)),
                    "correct its \"fuente\"");
    }
    if (redo.memory.asset.kind == game::AssetKind::model) map_paths(redo.options, found);
  });
  const auto check = [&redo](const Asset& asset) {
    const auto is_newly_lost = [&](const std::string& name) {
      return !std::ranges::contains(redo.memory.not_found, name);
    };
    if (!redo.gone.empty() && std::ranges::any_of(asset.not_found, is_newly_lost))
      redo.refuse_without(redo.gone.front());
  };
  return {&redo, &redo.options, check};
}

/// The textures and material files that a model lacked, and that are now where it looks for them.
std::vector<Path> appeared_files(const Remembered& memory, const Path& game, BatchListings& listings,
                                 const Host& host) {
  if (memory.not_found.empty()) return {};
  const Path source = (game / memory.source).lexically_normal();
  const Options none_given;
  const SourceFiles files(source, none_given, host);
  return sources::find_named_files(source, memory.not_found, listings.of(source), files.host().files());
}

}  // namespace

Batch reimport(const Path& game, const ReimportOptions& options, Diagnostics& log, const Host& host) {
  const archive::ArchiveFiles from(host.files());
  const Host unzipping = from.serving(host);
  const Freshness freshness(game, host.files());
  const Path folder = system_files().resolve(game);

  std::vector<Redo> redos = choose_redos(game, options.ids);
  for (Redo& redo : redos) settle_options(redo, options, folder);
  compare_files(redos, folder, freshness, unzipping);
  BatchListings listings;
  host.for_each(redos.size(), [&](std::size_t i) {
    // What is in an archive cannot appear while the archive is as it was.
    if (redos[i].is_vouched && !archive::archive_above(redos[i].memory.source).empty()) return;
    redos[i].staleness.files.append_range(appeared_files(redos[i].memory, folder, listings, unzipping));
  });
  Batch batch{.up_to_date = std::erase_if(redos, [](const Redo& redo) { return !redo.is_due(); })};

  // Models go last, since one may use a texture of the game's.
  std::vector<Import> models, others;
  for (Redo& redo : redos)
    (redo.memory.asset.kind == game::AssetKind::model ? models : others).push_back(prepare(redo, folder, from));
  Pipeline pipeline(game, redos.size(), freshness, unzipping);
  pipeline.run(others);
  pipeline.run(models);
  for (Redo& redo : redos) redo.hand_over(batch, log);
  pipeline.finish(batch, log);
  return batch;
}

std::uint64_t sources_stamp(const Path& game, const Host& host) {
  const Freshness freshness(game, host.files());
  const Path folder = system_files().resolve(game);
  std::vector<std::uint64_t> stamps{freshness.stamp(folder / game::ledger_path)};
  BatchListings listings;
  Diagnostics faults;  // `reimport` reports them.
  game::attempt(faults, [&] {
    for (const auto& [resource, memory] : read_ledger(as_text(read_file(folder / game::ledger_path)))) {
      for (const auto& [path, hash] : memory.read) {
        const Path file = archive::archive_above(path).empty() ? find_remembered(path, folder, host.files())
                                                               : (folder / path).lexically_normal();
        stamps.push_back(freshness.stamp(file));
      }
      if (archive::archive_above(memory.source).empty())
        stamps.push_back(appeared_files(memory, folder, listings, host).size());
    }
  });
  return hash_bytes(bytes_of(stamps));
}

}  // namespace gg::import
