// A game's hand-written files. The input is in turn each of them.

#include "../target.hpp"
#include "greengames/game/game.hpp"
#include "greengames/gltf/write.hpp"
#include "support/models.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  static const Bytes robot = gltf::write(test::model_of(test::box_primitive())).bytes;
  const Bytes text(input.begin(), input.end());
  game::Files files{{game::scene_path, text},
                    {game::credits_path, text},
                    {"modelos/robot.json", text},
                    {"modelos/robot.glb", robot},
                    {"vestuarios/robot.json", text}};
  files[game::manifest_path] =
      as_text(input).contains("formato")
          ? text
          : Bytes(std::from_range, bytes_of(std::string_view(R"({"formato":1,"api":"1.2","id":"a","titulo":"A"})")));
  (void)game::validate(std::move(files), {}, log);
}

}  // namespace gg::fuzz
