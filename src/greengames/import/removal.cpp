#include "greengames/import/removal.hpp"

#include <fmt/format.h>

#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/named_clips.hpp"
#include "greengames/import/internal/asset_names.hpp"
#include "greengames/import/internal/stored_wardrobe.hpp"

namespace gg::import {
namespace {

using AssetsByResource = std::map<std::string, game::AssetName>;

/// An asset whose file was deleted by hand can still be forgotten.
AssetsByResource choose_assets(const LockedGame& game, std::span<const std::string> ids) {
  AssetsByResource all, chosen;
  for (const auto& [resource, memory] : game.ledger) all[resource] = memory.asset;
  for (const auto& [path, size] : game.listing.files) {
    if (const auto asset = game::asset_at(path)) all[game::resource_name(asset->kind, asset->id)] = *asset;
  }
  const std::vector<game::AssetName> known(std::from_range, all | std::views::values);
  for (const std::string& id : ids) {
    std::vector<std::string> resources;
    for (const game::AssetName& asset : assets_called(id, known))
      resources.push_back(game::resource_name(asset.kind, asset.id));
    if (resources.empty()) refuse_asset_name(game.folder, id, "the game has no asset " + game::quote(id), known);
    if (resources.size() > 1) {
      throw Refusal(Code::no_such_asset, {game.folder.string()}, game::quote(id) + " is the id of several assets",
                    "name one or more of " + listed(resources));
    }
    chosen[resources.front()] = all.at(resources.front());
  }
  return chosen;
}

/// False, with an error at the first place that names it, where the game does.
bool is_unused(const LockedGame& game, const game::AssetName& asset, Diagnostics& log) {
  if (const std::string owner = asset.kind == game::AssetKind::model ? wardrobe_owner(game, asset.id) : "";
      !owner.empty()) {
    log.error(Code::asset_in_use, {game::wardrobe_path(owner)},
              fmt::format("the model {} holds parts of the wardrobe of {}", game::quote(asset.id), game::quote(owner)),
              "remove that character, or import it again with a smaller wardrobe");
    return false;
  }
  const std::vector<Place> places = game::places_naming(game.folder, game.listing.files, asset);
  if (places.empty()) return true;
  std::vector<std::string> others;
  for (const Place& place : places | std::views::drop(1))
    others.push_back(fmt::format("{}:{}", place.file, place.line));
  log.error(Code::asset_in_use, places.front(),
            fmt::format("the game names the {} {} here{}{}", name_of(asset.kind), game::quote(asset.id),
                        others.empty() ? "" : ", and at ", listed(others)),
            "take it out of the scene and scripts first");
  return false;
}

}  // namespace

std::vector<Removed> remove_assets(const Path& game, std::span<const std::string> ids, Diagnostics& log) {
  LockedGame::require_game(game);
  LockedGame locked(game);
  const AssetsByResource assets = choose_assets(locked, ids);
  bool unused = true;
  for (const auto& [resource, asset] : assets) unused &= is_unused(locked, asset, log);
  if (!unused) return {};

  const std::string old_credits(as_text(locked.read(game::credits_path)));
  std::string credits = old_credits;
  Diagnostics warnings;
  std::vector<Removed> removed;
  for (const auto& [resource, asset] : assets) {
    Removed& gone = removed.emplace_back(asset, locked.paths_of(asset), game::written_credit(credits, resource));
    for (const std::string& path : gone.files) {
      if (locked.is_own_work(path)) locked.set_aside(path, "no remembered import would make it again", warnings);
    }
    if (const std::string path = game::collision_path(asset.id);
        asset.kind == game::AssetKind::model && locked.listing.files.contains(path)) {
      if (locked.has_own_collision(asset.id)) locked.set_aside(path, "it was written by hand", warnings);
      gone.files.push_back(path);
    }
    if (asset.kind == game::AssetKind::model) {
      const WardrobeFiles wardrobe = WardrobeFiles::in(locked, asset.id);
      wardrobe.set_aside_own_work(locked, asset.id, warnings);
      gone.files.append_range(wardrobe | std::views::keys);
      for (const std::string& further : wardrobe.resources()) {
        if (!game::written_credit(credits, further).empty()) credits = game::without_credit(credits, further);
      }
    }
    for (const std::string& path : gone.files) locked.changes.remove(path);
    while (!game::written_credit(credits, resource).empty()) credits = game::without_credit(credits, resource);
    locked.ledger.erase(resource);
  }
  if (credits != old_credits) locked.changes.write(game::credits_path, bytes_of(credits));
  locked.commit();
  log.add(warnings);
  return removed;
}

}  // namespace gg::import
