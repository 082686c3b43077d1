#include "greengames/import/internal/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/assets.hpp"
#include "greengames/game/fields.hpp"

namespace gg::import {
namespace {

constexpr std::size_t additions_at_once = 16;

/// Whether storing one model could change what another is made from.
bool reads_from_game(const std::vector<Import>& imports, const Path& game, const FileSource& from) {
  if (imports.size() < 2) return false;
  const Path folder = from.resolve(game);
  const auto is_asset = [&](const Path& file) {
    return game::asset_at(from.resolve(file).lexically_relative(folder).generic_string()).has_value();
  };
  return std::ranges::any_of(imports, [&](const Import& import) {
    return is_asset(import.job->source) || std::ranges::any_of(import.options->animations, is_asset);
  });
}

}  // namespace

Pipeline::Pipeline(const Path& game, std::size_t total, const Freshness& freshness, const Host& host)
    : game_(game), alone_(total == 1), freshness_(freshness), host_(host), tally_(host, total) {
  if (!system_files().is_folder(game)) return;
  Diagnostics faults;  // Storing will meet them too.
  game::attempt(faults, [&] {
    for (const auto& [path, size] : game::list_folder(game, faults).files) {
      if (const auto asset = game::asset_at(path)) rooms_[static_cast<std::size_t>(asset->kind)].ids.insert(asset->id);
    }
  });
}

/// Null where the asset may still be stored. A room that is full stays so.
Pipeline::Room* Pipeline::full_room(const Import& import) {
  const auto kind = kind_of(import.job->source);
  if (!kind) return nullptr;
  const std::string id = id_of(import.job->source, *import.options);
  const std::scoped_lock lock(mutex_);
  Room& room = rooms_[static_cast<std::size_t>(*kind)];
  return (room.too_heavy || room.ids.size() >= game::most_assets(*kind)) && !room.ids.contains(id) ? &room : nullptr;
}

void Pipeline::convert_one(const Import& import) {
  Job& job = *import.job;
  job.attempt([&] {
    if (full_room(import) != nullptr) return;
    job.asset = convert(job.source, game_, *import.options, job.log, host_, listings_.of(job.source));
    if (!alone_) job.asset->model = {};  // Thousands of them would fill the memory.
    if (import.check) import.check(*job.asset);
  });
}

void Pipeline::store_one(const Import& import) {
  Job& job = *import.job;
  if (Room* room = full_room(import)) {
    room->left_out.push_back(job.source);
    job = {.source = job.source, .skipped = true};  // It may have been converted before the room filled.
    return;
  }
  if (!job.is_live()) return;
  const Asset& asset = *job.asset;
  host_.report({Stage::storing, job.source.string()});
  job.attempt([&] {
    if (!alone_ && !additions_) additions_.emplace(game_);
    if (additions_) job.stored = additions_->add(asset, *import.options, job.log);
    if (job.stored) return added_.push_back(&job);
    commit_additions();
    job.stored = store(asset, game_, *import.options, job.log);
    vouch_for(asset);
  });
  if (added_.size() >= additions_at_once) commit_additions();
  const std::scoped_lock lock(mutex_);
  Room& room = rooms_[static_cast<std::size_t>(asset.kind)];
  if (job.stored) room.ids.insert(asset.id);
  room.too_heavy |=
      !room.ids.contains(asset.id) && std::ranges::contains(job.log.items(), Code::assets_too_heavy, &Diagnostic::code);
}

void Pipeline::vouch_for(const Asset& asset) const {
  std::vector<HashedFile> files;
  for (const auto& [path, hash] : std::views::zip(asset.sources, asset.hashes)) files.push_back({path, hash});
  freshness_.vouch(asset.path, files);
}

void Pipeline::commit_additions() {
  Diagnostics faults;
  if (!added_.empty()) game::attempt(faults, [&] { additions_->commit(); });
  additions_.reset();
  for (Job* job : std::exchange(added_, {})) {
    job->log.add(faults);
    faults.has_errors() ? job->stored.reset() : vouch_for(*job->asset);
  }
}

void Pipeline::run(const std::vector<Import>& imports) {
  std::vector<const Import*> live;
  for (const Import& import : imports)
    import.job->is_live() ? live.push_back(&import) : tally_.count(import.job->source);
  std::vector<bool> converted(live.size());
  std::size_t next = 0;                                           // To be stored.
  bool storing = reads_from_game(imports, game_, host_.files());  // Which holds all storing back until the end.
  host_.for_each(live.size(), [&](std::size_t i) {
    convert_one(*live[i]);
    tally_.count(live[i]->job->source);
    std::unique_lock lock(mutex_);
    converted[i] = true;
    if (storing) return;
    // One thread at a time stores whatever is ready, while the others go on converting.
    for (storing = true; next < live.size() && converted[next]; ++next) {
      lock.unlock();
      store_one(*live[next]);
      lock.lock();
    }
    storing = false;
  });
  for (; next < live.size(); ++next) store_one(*live[next]);
  commit_additions();
}

void Pipeline::finish(Batch& batch, Diagnostics& log) const {
  for (const auto& [kind, room] : std::views::zip(game::asset_kinds, rooms_)) {
    if (room.left_out.empty()) continue;
    std::vector<std::string> names;
    for (const Path& file : room.left_out | std::views::drop(1)) names.push_back(file.filename().string());
    const std::string limit = room.too_heavy ? fmt::format("{} bytes of assets", with_commas(limits::asset_bytes))
                                             : counted(game::most_assets(kind), name_of(kind));
    log.error(room.too_heavy ? Code::assets_too_heavy : Code::too_many_assets, {room.left_out.front().string()},
              fmt::format("not imported, because the game has reached its limit of {}{}{}", limit,
                          names.empty() ? "" : "; the same holds for ", listed(names)),
              "name only the files that the game needs, or remove assets from it", {Remedy::remove_asset});
    batch.failed += room.left_out.size();
  }
  if (!batch.imported.empty()) check_packs(game_, log, host_);
}

}  // namespace gg::import
