#include "greengames/game/wardrobe.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <random>

#include "games.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/import/store.hpp"
#include "greengames/view/outfit/outfit_stage.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/internal/placement.hpp"
#include "pictures.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

class Wardrobes : public Drawing {
 protected:
  /// The example's robot, with more of everything: textures past one model's limit, cuts, a child with a clip of its
  /// own, a layer that disables another, and one that resizes the whole.
  Path write_robot() {
    for (const char* name : {"robot", "wardrobe"}) std::filesystem::copy(source_path("examples") / name, art / name);
    art.write("wardrobe/tail.glb", as_text(gltf::write(bending_tube(4, 1)).bytes));
    art.write("wardrobe/tail.fo3d",
              "Model tail.glb Scale 0.3\nAnim 1 1 ModelFile clip-0\nLayer 0 Value 1 Root Scale 1.5");
    Model hole = model_of(box_primitive(vec3(0.3F)));
    hole.nodes[0].local.translation = {0.1F, 0.95F, 0.2F};
    art.write("wardrobe/hole.glb", as_text(gltf::write(hole).bytes));
    std::string text = read_text(art / "wardrobe/robot.fo3d") +
                       "Layer 2 Value 2 Attach tail.fo3d Link hand_l RotZ 60\nValue 3 Root Cut hole.glb 0-3 All - - -\n"
                       "Layer 3 Value 2 Root DisableLayer 1 Scale 0.8 RotY 30\nLayer 1\n";
    for (int hat = 2; hat < 40; ++hat) {
      art.write(fmt::format("wardrobe/{}.png", hat),
                as_text(png_of(1, {{hat % 3 * 127, hat % 4 * 85, hat % 5 * 63, 255}})));
      text += fmt::format("Value {0} Attach hat.glb Link head MoveY 0.{1} Texture 0 {0}.png\n", hat, 30 + hat);
    }
    return art.write("wardrobe/robot.fo3d", text);
  }

  /// Compares 50 outfits, which a script puts on one after another, with the description's own.
  void expect_as_composed(const Path& description, const import::Options& options) {
    Diagnostics log;
    import::store(import::convert(description, played.folder.path(), options, log, host()), played.folder.path(),
                  options, log);
    const std::shared_ptr<const fo3d::Character> character =
        fo3d_bake::load_wearable(description, log, host()).character;
    const game::Wardrobe table = game::read_wardrobe(read_text(played.folder / "vestuarios/hero.json"), "", log);
    EXPECT_GT(table.models.size(), 1U);

    std::mt19937 random(19);
    std::vector<fo3d::Layers> outfits(50, fo3d::Layers(character->settings().layers));
    std::string script = "const outfits = [";
    for (fo3d::Layers& layers : outfits) {
      script += '{';
      for (const game::Wardrobe::Layer& layer : table.layers) {
        const game::Wardrobe::Value& value = layer.values[random() % layer.values.size()];
        layers[layer.number] = value.number;
        script += fmt::format("'{}': {},", layer.name, value.number == 0 ? "null" : "'" + value.name + "'");
      }
      script += "},";
    }
    played.start(R"("gravedad": 0, "piezas": [], "avatar": { "modelo": "hero" })",
                 script +
                     "];\nmundo.cadaCuadro(() => { jugador.apariencia = { modelo: 'hero', capas: outfits[mundo.cuadro "
                     "- 1] }; });"
                     "if (jugador.clips.includes('quieto')) jugador.reproducir('quieto');");

    view::GameStage stage(played.game, studio->textures());
    view::OutfitStage composed;
    const mat4 placing =
        to_matrix({.rotation = glm::angleAxis(glm::radians(options.placement.turn_degrees), vec3(0, 1, 0)),
                   .scale = vec3(options.placement.scale)});
    media::Bitmap last;
    float most_change = 0;
    for (const fo3d::Layers& layers : outfits) {
      played.step(1);
      view::RenderScene scene{.camera = {.target = {0, 1, 0}, .yaw = 25, .pitch = 10, .distance = 5}};
      stage.arrange(scene, played.match->world(), 1);
      const media::Bitmap in_game = studio->shoot(scene, {160, 160});

      fo3d::Instance instance(character);
      instance.play({1, 1}, layers);
      instance.advance(static_cast<float>(played.match->world().tick()) / 60);
      scene.clear();
      composed.add_to(scene, instance, studio->textures());
      scene.items.back().transform = view::drawn_place(played.match->world().characters().front(), 1) * placing;
      const float differing = share_differing(in_game, studio->shoot(scene, {160, 160}), 32);
      EXPECT_LT(differing, 0.003F) << testing::PrintToString(layers);
      if (last.width > 0) most_change = std::max(most_change, share_differing(in_game, last, 32));
      last = in_game;
    }
    EXPECT_GT(most_change, 0.03F);
  }

  Scratch art;
  TestGame played;
};

TEST_F(Wardrobes, FiftySeededOutfitsLookAsTheDescriptionComposesThem) {
  expect_as_composed(write_robot(), {.id = "hero", .wardrobe = "Skin,Hat,Tool,Jacket"});
}

TEST_F(Wardrobes, AlsoFromAnotherInitialOutfitThatIsTurnedAndScaled) {
  expect_as_composed(write_robot(), {.id = "hero",
                                     .placement = {.turn_degrees = 40, .scale = 2.5F},
                                     .layers = "Hat=HardHat,Tool=2,Jacket=2",
                                     .wardrobe = "Skin,Hat,Tool,Jacket"});
}

}  // namespace
}  // namespace gg::test
