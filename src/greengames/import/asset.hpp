#pragma once

#include <string>
#include <vector>

#include "greengames/convert/convert.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/import/options.hpp"

namespace gg::import {

struct AssetClip {
  std::string name;
  std::string source;  ///< Its name in the source file; empty where it had none.
  float seconds = 0;
};

/// A model that holds parts of another's wardrobe.
struct FurtherModel {
  std::string id;
  Bytes bytes;
};

/// A converted file, in memory.
struct Asset {
  game::AssetKind kind = game::AssetKind::model;
  std::string id;
  std::string path;  ///< Within the game.
  Bytes bytes;
  std::uint64_t byte_limit = 0;
  std::vector<Path> sources;             ///< Every file that was read, the one that was named first.
  std::vector<std::uint64_t> hashes;     ///< Of each of those; zero for one that turned out unreadable.
  std::uint64_t source_bytes = 0;        ///< Of those that were used.
  std::vector<std::string> not_found;    ///< Textures and material files that a model names, as it writes them.
  std::vector<convert::Change> changes;  ///< Empty where the file keeps its bytes.
  std::vector<std::string> notes;        ///< What reading found elsewhere, or dropped. These may hold private paths.
  std::vector<fit::Usage> usage;         ///< Every limit but bytes.
  vec3 size{0};                          ///< A model's box in metres, or a texture's width and height in pixels.

  // Models only.
  Model model;  ///< What `bytes` holds.
  std::size_t triangles = 0;
  gltf::GlbSizes sizes;
  std::optional<float> visible_loss;                ///< As in `fit::Fitted`.
  std::vector<std::vector<vec3>> collision_meshes;  ///< As in `convert::Converted`.
  std::vector<AssetClip> clips;
  std::vector<std::string> dropped_clips;  ///< By their names in the source.

  // Only with a wardrobe.
  std::string wardrobe;  ///< The text of its table.
  std::vector<FurtherModel> further_models;
  std::string wardrobe_weights;  ///< "what weighs most is ...", for a refusal.
};

/// What a file would become, going by its extension.
[[nodiscard]] std::optional<game::AssetKind> kind_of(const Path& source);

/// `options.id`, or else the slug of the file's name. Throws GB850 where that is empty.
[[nodiscard]] std::string id_of(const Path& source, const Options& options);

/// Converts a model, description, image or sound, which may lie in a .zip, and writes nothing.
/// `game`, which need not exist, is read only for the clips that its scene and scripts name. Warnings go to `log`. The
/// models of a batch share `listings`.
[[nodiscard]] Asset convert(const Path& source, const Path& game, const Options& options, Diagnostics& log,
                            const Host& host = {}, sources::Listings* listings = nullptr);

/// Converts a model or description to `options.budget.profile`, for no game. The asset has neither id nor path.
[[nodiscard]] Asset convert_model(const Path& source, const Options& options, Diagnostics& log, const Host& host = {},
                                  sources::Listings* listings = nullptr);

/// How a converted model collides as `type`. A hull has at most 32 points, all within the model's box. A compound's
/// hulls follow the source's collision meshes, or else what is drawn.
/// Throws GB717 where no valid hull can be made.
[[nodiscard]] game::Collision collision_of(const Asset& asset, game::CollisionType type);

}  // namespace gg::import
