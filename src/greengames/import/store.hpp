#pragma once

#include <memory>
#include <optional>

#include "greengames/import/asset.hpp"

namespace gg::import {

enum class Outcome : std::uint8_t { added, replaced, unchanged };

struct Stored {
  Outcome outcome = Outcome::added;
  std::uint64_t bytes = 0;  ///< Of the file.
  bool made_game = false;
  std::string original;  ///< Where, within the game, a source that was also the target is kept; or empty.
};

/// Writes an asset, its collision file and its credit into a game on disk, which it creates where there is none. It
/// holds a lock on the game meanwhile. Before it moves any file into place, it has written them all in full and checked
/// the asset against the contract. After a `Refusal` the game is as it was. The game remembers the import, and keeps a
/// copy of whatever hand-made file it replaces. Warnings go to `log`.
Stored store(const Asset& asset, const Path& game, const Options& options, Diagnostics& log);

class LockedGame;

/// Stores new assets in one change, which is much faster than a change for each. It holds the game's lock.
class Additions {
 public:
  explicit Additions(const Path& game);
  ~Additions();

  /// As `store`, but it writes nothing. It gives nothing where the game is yet to be made, or has a file of that asset.
  [[nodiscard]] std::optional<Stored> add(const Asset& asset, const Options& options, Diagnostics& log);
  /// Writes them all, or after a `Refusal` none. Call it once.
  void commit();

 private:
  std::unique_ptr<LockedGame> game_;
};

/// Warns where the game no longer packs into a .ggx. That may mean compressing it, so call it once after storing.
void check_packs(const Path& game, Diagnostics& log, const Host& host = {});

}  // namespace gg::import
