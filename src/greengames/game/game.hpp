#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "greengames/contract/check.hpp"
#include "greengames/core/host.hpp"
#include "greengames/game/collision.hpp"
#include "greengames/game/credits.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/game/manifest.hpp"
#include "greengames/game/scene.hpp"

namespace gg::game {

struct Wardrobe;

struct ModelAsset {
  std::string path;
  contract::Stats stats;  ///< With its triangles, and its clips in file order.
  Box box;                ///< Of its rest pose as drawn.
  Collision collision;
  /// With its box, the names of its nodes, and of those that draw or have something drawn below them.
  std::vector<std::string> bones, parts;
  std::shared_ptr<const Wardrobe> wardrobe;  ///< Null for most.

  /// Null where there is none.
  [[nodiscard]] const contract::ClipInfo* clip(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> clip_names() const;
};

/// What counts towards a scene's limits.
struct ModelLoad {
  std::size_t pieces = 0;
  std::uint64_t triangles = 0;
};

template <class T>
using ById = std::map<std::string, T, std::less<>>;

/// A game in memory.
struct Game {
  Files files;  ///< Everything that is packed.
  Manifest manifest;
  Scene scene;  ///< The main one.
  ById<Scene> further_scenes;
  ById<ModelAsset> models;
  ById<std::string> textures;  ///< The path of each.
  ById<std::string> sounds;    ///< The path of each.
  std::vector<Credit> credits;
  std::vector<std::string> skipped;  ///< What its folder holds besides.

  /// Null where there is none.
  [[nodiscard]] const Scene* scene_named(std::string_view id) const;
  /// The main one first.
  [[nodiscard]] std::vector<std::string> scene_ids() const;
  /// Empty where there is no such file.
  [[nodiscard]] ByteView bytes(std::string_view path) const;
  /// A text file without its byte order mark, or nothing.
  [[nodiscard]] std::optional<std::string_view> text(std::string_view path) const;
  [[nodiscard]] ModelLoad model_load(const std::vector<Piece>& pieces) const;
};

/// Checks the scripts of a game whose other parts have been read. Called only where it has scripts.
using ScriptChecker = std::function<void(const Game& game, Diagnostics& problems)>;

/// Which models get their box. Finding one costs as much as all of a model's checks, and only a hull's check needs it.
enum class Boxes : bool { all, of_hulls };

/// Reads and checks everything but the package's size. Places are relative to the game.
/// The result is fit to play only where no error was added to `problems`.
[[nodiscard]] Game validate(Files files, const ScriptChecker& check_scripts, Diagnostics& problems,
                            Boxes boxes = Boxes::all, const Host& host = {});

/// `validate` on a game folder or a .ggx file. Throws where that cannot be read at all.
[[nodiscard]] Game load(const Path& path, const ScriptChecker& check_scripts, Diagnostics& problems,
                        Boxes boxes = Boxes::all, const Host& host = {});

}  // namespace gg::game
