#include <fmt/format.h>

#include "greengames/contract/internal/rules/bounds.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/manifest.hpp"
#include "greengames/game/scene.hpp"
#include "greengames/import/batch.hpp"
#include "page.hpp"

namespace gg::test {

void add_limits_of_games(LimitsPage& page) {
  page.table("A model", fmt::format("Triangles count as drawn. `importar` aims below {} bytes, and below {} for a "
                                    "texture or sound, so\nthat a megabyte may be read as binary or decimal.",
                                    with_commas(profile::contract.aimed_bytes),
                                    with_commas(limits::decimal(limits::texture_bytes))));
  for (const auto& [limit, name, code] : profile::all_limits()) page.row(name, profile::contract[limit]);
  page.table("Other assets");
  page.row("Points of a hull", limits::hull_points);
  page.row("Pixels along a texture's side", profile::contract[profile::Limit::image_side]);
  page.row("Bytes of a texture", limits::texture_bytes);
  page.row("Bytes of a sound", limits::sound_bytes);
  page.row("Characters of an id or clip name", limits::id_length);
  page.table("A game");
  page.row("Models", limits::models);
  page.row("Textures", limits::textures);
  page.row("Sounds", limits::sounds);
  page.row("Bytes of all assets", limits::asset_bytes);
  page.row("Bytes of a package", limits::package_bytes);
  page.row("Bytes of a package, unpacked", limits::unpacked_bytes);
  page.row("Triangles in the scene", limits::scene_triangles);
  page.row("Model pieces alive", limits::model_pieces);
  page.row("Sounds started in a second", limits::sounds_per_second);
  page.table("Reading a game",
             "The limits above are the contract's. From here on they are ours, and lie far past what a game uses.");
  page.row("Files in a game", game::max_files);
  page.row("Bytes read from its folder", game::max_folder_bytes);
  page.row("Values in one JSON file", game::max_json_values);
  page.row("Actions", game::max_actions);
  page.row("Keys and buttons of one action", game::max_controls);
  page.row("Scenes", game::max_scenes);
  page.row("Hulls of a `compuesta` collision", limits::compound_parts);
  page.row("Pieces in a scene", game::max_pieces);
  page.row("Actors in a scene", game::max_actors);
  page.row("Terrain blocks in a scene", game::max_blocks);
  page.row("Any number in a scene or hull, of either sign", static_cast<std::uint64_t>(game::max_magnitude));
  page.row("Credits", game::max_credits);
  page.row("Numbers read through one model's accessors, which may overlap", contract::max_values_read);
  page.row("Entries of one list in a model", contract::longest_list);
  page.row("Problems after which checking stops", game::max_problems);
  page.row("Files in one import", import::most_files);
}

}  // namespace gg::test
