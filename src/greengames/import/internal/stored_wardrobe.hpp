#pragma once

#include <string>
#include <vector>

#include "greengames/import/asset.hpp"
#include "greengames/import/internal/locked_game.hpp"

namespace gg::import {

/// A model's wardrobe table and further models, by path. They come and go with the model.
struct WardrobeFiles : game::Files {
  [[nodiscard]] static WardrobeFiles of(const Asset& asset);
  /// Those that the game has, for its model `id`.
  [[nodiscard]] static WardrobeFiles in(const LockedGame& game, const std::string& id);

  /// For `Written`. Zero where there are none.
  [[nodiscard]] std::uint64_t hash() const;
  /// The further models, as credits name them.
  [[nodiscard]] std::vector<std::string> resources() const;
  /// Keeps copies where they are not what an import wrote.
  void set_aside_own_work(LockedGame& game, const std::string& id, Diagnostics& log) const;
};

/// What storing an asset does to the wardrobe under its name. Either side may have no files.
class WardrobeUpdate {
 public:
  WardrobeUpdate(const Asset& asset, LockedGame& game);

  [[nodiscard]] bool changes() const { return before.hash() != after.hash(); }
  /// Throws GB861 where a further model's name is another model's, or the reverse. Those names are made up, so nobody
  /// asked to replace what has one.
  void check_names() const;
  /// Credits the further models as the model is in `text`, that of creditos.json. `remark` is the user's own `cambios`.
  void credit(std::string& text, const std::string& remark) const;
  void write() const;

  const WardrobeFiles before, after;

 private:
  const Asset& asset_;
  LockedGame& game_;
};

/// Whether the model's table is there, and every model that it names.
[[nodiscard]] bool has_whole_wardrobe(const LockedGame& game, const std::string& id);

/// The id of the model whose wardrobe has the further model `id`, or empty.
[[nodiscard]] std::string wardrobe_owner(const LockedGame& game, const std::string& id);

}  // namespace gg::import
