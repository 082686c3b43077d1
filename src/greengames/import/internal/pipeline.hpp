#pragma once

#include <set>

#include "greengames/import/internal/freshness.hpp"
#include "greengames/import/internal/job.hpp"
#include "greengames/import/internal/source_files.hpp"

namespace gg::import {

struct Import {
  Job* job;
  const Options* options;
  std::function<void(const Asset&)> check;  ///< If set, it may refuse the converted asset before it is stored.
};

/// Converts files side by side, and stores them in order, new ones several at a time. Whether the game has room for a
/// file is decided in its turn to be stored, so no result depends on threads; but once it has none, none is converted.
class Pipeline {
 public:
  /// `total` counts the jobs of all runs.
  Pipeline(const Path& game, std::size_t total, const Freshness& freshness, const Host& host);

  void run(const std::vector<Import>& imports);

  /// Adds one error for each kind of asset that found no room, and the warning that the game no longer packs.
  void finish(Batch& batch, Diagnostics& log) const;

 private:
  struct Room {
    std::set<std::string> ids;  ///< That the game holds.
    bool too_heavy = false;     ///< Whether one was refused for the game's total size.
    std::vector<Path> left_out;
  };

  [[nodiscard]] Room* full_room(const Import& import);
  void convert_one(const Import& import);
  void store_one(const Import& import);
  void commit_additions();
  void vouch_for(const Asset& asset) const;

  const Path& game_;
  bool alone_;
  const Freshness& freshness_;
  const Host& host_;
  Tally tally_;
  BatchListings listings_;
  std::optional<Additions> additions_;
  std::vector<Job*> added_;  // To those.
  std::mutex mutex_;         // Guards the rooms, and the progress of a run.
  std::array<Room, game::asset_kinds.size()> rooms_;
};

}  // namespace gg::import
