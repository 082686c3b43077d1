#include "greengames/import/internal/locked_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/import/asset.hpp"

namespace gg::import {

GameLock::GameLock(const Path& game) {
  const FileSource& disk = system_files();
  if (!disk.exists(game / game::manifest_path)) {
    const Path above = disk.resolve(game).parent_path();
    make_folders(above);
    if (!disk.is_same(above, game)) above_.emplace(above);
  }
  own_.emplace(game);
}

void LockedGame::require_game(const Path& game) {
  if (system_files().exists(game / game::manifest_path)) return;
  throw Refusal(Code::not_a_game, {game.string()},
                fmt::format("is not a game's folder: there is no {}", game::manifest_path),
                "name a game's folder, or unpack a .ggx into one", {Remedy::unpack});
}

LockedGame::LockedGame(const Path& game) : lock_(game), folder(game) {
  const FileSource& disk = system_files();
  if (!disk.exists(game)) return;
  if (!disk.is_folder(game)) {
    throw Refusal(Code::not_a_game, {game.string()}, "is a file, not a game's folder",
                  "name a folder, or unpack a .ggx into one", {Remedy::game_folder, Remedy::unpack});
  }
  finish_killed_transaction(game);
  Diagnostics links;
  listing = game::list_folder(game, links);
  if (links.has_errors()) throw Refusal(links.items().front());
  if (disk.exists(game / game::ledger_path)) ledger = read_ledger(as_text(read_file(game / game::ledger_path)));
  ledger_text_ = write_ledger(ledger);
}

Bytes LockedGame::read(const std::string& path) const {
  if (const Bytes* held = held_.written(path)) return *held;
  try {
    return listing.files.contains(path) ? read_file(folder / path) : Bytes{};
  } catch (const Refusal& refusal) {
    // Git still has the asset, so nothing is lost with its pointer.
    if (refusal.diagnostic.code == Code::lfs_pointer && game::asset_at(path)) return {};
    throw;
  }
}

std::vector<std::string> LockedGame::paths_of(const game::AssetName& asset) const {
  std::vector<std::string> paths;
  for (const auto& [path, size] : listing.files) {
    const auto name = game::asset_at(path);
    if (name && name->kind == asset.kind && name->id == asset.id) paths.push_back(path);
  }
  return paths;
}

const Remembered* LockedGame::remembered(const game::AssetName& asset) const {
  const auto found = ledger.find(game::resource_name(asset.kind, asset.id));
  return found == ledger.end() ? nullptr : &found->second;
}

bool LockedGame::is_own_work(const std::string& path) const {
  const Remembered* known = remembered(*game::asset_at(path));
  const Bytes content = read(path);
  return !content.empty() && (known == nullptr || known->written.file != hash_bytes(content));
}

bool LockedGame::has_own_collision(const std::string& id) const {
  const std::string path = game::collision_path(id);
  const Bytes text = read(path);
  if (text.empty()) return false;
  Diagnostics faults;
  const game::Collision collision = game::read_collision(as_text(text), path, {}, faults);
  if (!faults.items().empty()) return true;
  if (!collision.has_points()) return false;
  const game::AssetName model{game::AssetKind::model, id};
  if (const Remembered* known = remembered(model))
    return known->written.hull != hash_of_text(game::write_collision(collision));
  // With no import remembered, a computed hull is known by computing it again.
  bool is_computed = false;
  for (const std::string& file : paths_of(model)) {
    game::attempt(
        faults, [&] { is_computed = collision_of({.path = file, .bytes = read(file)}, collision.type) == collision; });
  }
  return !is_computed;
}

std::string LockedGame::keep_copy(const std::string& path) {
  const Bytes content = read(path);
  const Path name = Path(path).filename();
  for (int copy = 1;; ++copy) {
    std::string kept = fmt::format("{}{}{}{}", game::originals_folder, name.stem().string(),
                                   copy == 1 ? "" : fmt::format("-{}", copy), name.extension().string());
    const FileStatus status = system_files().status(folder / kept);
    if (status.is_link) continue;
    if (status.kind == FileKind::missing) changes.write(kept, content);
    if (status.kind == FileKind::missing ||
        (status.kind == FileKind::file && status.size == content.size() && read_file(folder / kept) == content))
      return kept;
  }
}

std::string LockedGame::set_aside(const std::string& path, const std::string& why, Diagnostics& log) {
  std::string kept = keep_copy(path);
  log.warning(Code::own_work_set_aside, {path}, fmt::format("{}, so a copy is kept as {}", why, kept),
              "delete the copy if you do not need it");
  return kept;
}

void LockedGame::hold_changes() {
  for (const std::string& path : changes.paths()) listing.files[path] = changes.written(path)->size();
  held_.absorb(std::exchange(changes, {}));
}

void LockedGame::commit() {
  if (!held_.paths().empty()) changes = std::exchange(held_, {});
  if (const std::string text = write_ledger(ledger); text != ledger_text_) {
    changes.write(game::ledger_path, bytes_of(text));
  }
  changes.commit(folder);
}

}  // namespace gg::import
