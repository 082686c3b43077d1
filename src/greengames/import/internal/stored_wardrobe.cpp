#include "greengames/import/internal/stored_wardrobe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/game/wardrobe.hpp"

namespace gg::import {
namespace {

using game::AssetKind;

std::vector<std::string> further_ids(const LockedGame& game, const std::string& table) {
  Diagnostics faults;  // They are for `validar` to report.
  return game::read_wardrobe(as_text(game.read(table)), table, faults).models;
}

}  // namespace

WardrobeFiles WardrobeFiles::of(const Asset& asset) {
  WardrobeFiles files;
  if (!asset.wardrobe.empty()) files[game::wardrobe_path(asset.id)].assign_range(bytes_of(asset.wardrobe));
  for (const auto& [id, bytes] : asset.further_models)
    files[game::resource_name(AssetKind::model, id) + ".glb"] = bytes;
  return files;
}

WardrobeFiles WardrobeFiles::in(const LockedGame& game, const std::string& id) {
  WardrobeFiles files;
  const std::string table = game::wardrobe_path(id);
  if (!game.listing.files.contains(table)) return files;
  files[table] = game.read(table);
  for (const std::string& further : further_ids(game, table)) {
    // A table that was edited may name a model that was imported in its own right.
    if (further == id || game.remembered({AssetKind::model, further}) != nullptr) continue;
    for (const std::string& path : game.paths_of({AssetKind::model, further})) files[path] = game.read(path);
  }
  return files;
}

std::uint64_t WardrobeFiles::hash() const {
  std::vector<std::uint64_t> hashes;
  for (const auto& [path, bytes] : *this) {
    if (game::wardrobe_at(path)) {
      std::string text(as_text(bytes));
      std::erase(text, '\r');  // Git may have changed its line endings.
      hashes.push_back(hash_of_text(text));
    } else {
      hashes.push_back(hash_bytes(bytes));
    }
  }
  return empty() ? 0 : hash_bytes(bytes_of(hashes));
}

std::vector<std::string> WardrobeFiles::resources() const {
  std::vector<std::string> names;
  for (const std::string& path : *this | std::views::keys) {
    if (const auto asset = game::asset_at(path)) names.push_back(game::resource_name(asset->kind, asset->id));
  }
  return names;
}

void WardrobeFiles::set_aside_own_work(LockedGame& game, const std::string& id, Diagnostics& log) const {
  const Remembered* known = game.remembered({AssetKind::model, id});
  if (known != nullptr && known->written.wardrobe == hash()) return;
  for (const std::string& path : *this | std::views::keys)
    game.set_aside(path, "its wardrobe is not as an import left it", log);
}

WardrobeUpdate::WardrobeUpdate(const Asset& asset, LockedGame& game)
    : before(asset.kind == AssetKind::model ? WardrobeFiles::in(game, asset.id) : WardrobeFiles()),
      after(WardrobeFiles::of(asset)),
      asset_(asset),
      game_(game) {}

void WardrobeUpdate::check_names() const {
  if (asset_.kind != AssetKind::model) return;
  const Place source{asset_.sources.front().string()};
  if (const std::string owner = wardrobe_owner(game_, asset_.id); !owner.empty()) {
    throw Refusal(Code::asset_exists, source, fmt::format("{} holds parts of the wardrobe of {}", asset_.path, owner),
                  "choose another name", {Remedy::asset_id});
  }
  for (const FurtherModel& further : asset_.further_models) {
    for (const std::string& path : game_.paths_of({AssetKind::model, further.id})) {
      if (before.contains(path) || (after.contains(path) && game_.read(path) == further.bytes)) continue;
      throw Refusal(Code::asset_exists, source,
                    fmt::format("its wardrobe needs the name of {}, which the game already has", path),
                    "remove that model, or choose another name", {Remedy::remove_asset, Remedy::asset_id});
    }
  }
}

void WardrobeUpdate::credit(std::string& text, const std::string& remark) const {
  if (text.empty() || (before.empty() && after.empty())) return;
  Diagnostics faults;
  const std::vector<game::Credit> credits = game::read_credits(text, faults);
  const auto own = std::ranges::find(credits, game::resource_name(asset_.kind, asset_.id), &game::Credit::resource);
  const std::vector<std::string> old = before.resources(),
                                 wanted = own == credits.end() ? std::vector<std::string>() : after.resources();
  for (const game::Credit& entry : credits) {
    const bool applies =
        std::ranges::contains(wanted, entry.resource) && entry.author == own->author && entry.origin == own->origin;
    if (!applies && std::ranges::contains(old, entry.resource)) text = game::without_credit(text, entry.resource);
  }
  for (const std::string& resource : wanted) {
    game::Credit entry = *own;
    entry.resource = resource;
    if (remark.empty())
      entry.changes = fmt::format("Converted to the game's format, as parts of the wardrobe of {}.", own->resource);
    text = game::with_credit(text, entry);
  }
}

void WardrobeUpdate::write() const {
  for (const auto& [path, bytes] : after) game_.changes.write(path, bytes);
  for (const std::string& path : before | std::views::keys) {
    if (!after.contains(path)) game_.changes.remove(path);
  }
}

bool has_whole_wardrobe(const LockedGame& game, const std::string& id) {
  const auto is_there = [&](const std::string& further) { return !game.paths_of({AssetKind::model, further}).empty(); };
  const std::string table = game::wardrobe_path(id);
  return game.listing.files.contains(table) && std::ranges::all_of(further_ids(game, table), is_there);
}

std::string wardrobe_owner(const LockedGame& game, const std::string& id) {
  for (const std::string& path : game.listing.files | std::views::keys) {
    const std::optional<std::string> owner = game::wardrobe_at(path);
    if (owner && std::ranges::contains(further_ids(game, path), id)) return *owner;
  }
  return {};
}

}  // namespace gg::import
