#include <fmt/format.h>

#include "greengames/contract/internal/rules/bounds.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/scene.hpp"
#include "greengames/import/batch.hpp"

namespace gg::test {
namespace {

std::string heading(std::string_view title, std::string_view note = {}) {
  return fmt::format("\n## {}\n\n{}{}| Of | At most |\n|---|---|\n", title, note, note.empty() ? "" : "\n\n");
}

std::string row(std::string_view what, std::uint64_t most) {
  return fmt::format("| {} | {} |\n", what, with_commas(most));
}

}  // namespace

std::string limits_of_games() {
  std::string text =
      heading("A model", fmt::format("Triangles count as drawn. `importar` aims below {} bytes, and below {} for a "
                                     "texture or sound, so\nthat a megabyte may be read as binary or decimal.",
                                     with_commas(profile::contract.aimed_bytes),
                                     with_commas(limits::decimal(limits::texture_bytes))));
  for (const auto& [limit, name, code] : profile::all_limits()) text += row(name, profile::contract[limit]);
  text += heading("Other assets");
  text += row("Points of a hull", limits::hull_points);
  text += row("Pixels along a texture's side", profile::contract[profile::Limit::image_side]);
  text += row("Bytes of a texture", limits::texture_bytes);
  text += row("Bytes of a sound", limits::sound_bytes);
  text += row("Characters of an id or clip name", limits::id_length);
  text += heading("A game");
  text += row("Models", limits::models);
  text += row("Textures", limits::textures);
  text += row("Sounds", limits::sounds);
  text += row("Bytes of all assets", limits::asset_bytes);
  text += row("Bytes of a package", limits::package_bytes);
  text += row("Bytes of a package, unpacked", limits::unpacked_bytes);
  text += row("Triangles in the scene", limits::scene_triangles);
  text += row("Model pieces alive", limits::model_pieces);
  text += row("Sounds started in a second", limits::sounds_per_second);
  text +=
      heading("Reading a game",
              "The limits above are the contract's. From here on they are ours, and lie far past what a game uses.");
  text += row("Files in a game", game::max_files);
  text += row("Bytes read from its folder", game::max_folder_bytes);
  text += row("Values in one JSON file", game::max_json_values);
  text += row("Pieces in a scene", game::max_pieces);
  text += row("Actors in a scene", game::max_actors);
  text += row("Terrain blocks in a scene", game::max_blocks);
  text += row("Any number in a scene or hull, of either sign", static_cast<std::uint64_t>(game::max_magnitude));
  text += row("Credits", game::max_credits);
  text += row("Numbers read through one model's accessors, which may overlap", contract::max_values_read);
  text += row("Entries of one list in a model", contract::longest_list);
  text += row("Problems after which checking stops", game::max_problems);
  return text + row("Files in one import", import::most_files);
}

}  // namespace gg::test
