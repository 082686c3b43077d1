#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/view/outfit/outfit_sheets.hpp"
#include "greengames/view/player/shapes.hpp"
#include "greengames/view/render/shots.hpp"
#include "pictures.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

class Outfits : public Drawing {
 protected:
  Outfits() {
    write_model("wall.glb", view::model_with(box_primitive({1.6F, 1.6F, 0.2F}), {.unlit = true}));
    Model hole = model_of(box_primitive({0.6F, 0.6F, 1}));
    hole.nodes[0].local.translation = {0.3F, 0.3F, 0};
    write_model("hole.glb", hole);
  }

  void write_model(const std::string& name, const Model& model) {
    folder.write(name, as_text(gltf::write(model).bytes));
  }

  fo3d::Instance load(const std::string& description) {
    Diagnostics log;
    const auto loaded = fo3d_bake::load(folder.write("test.fo3d", description), log);
    if (!loaded.character) throw std::runtime_error(text_of(log));
    fo3d::Instance character(loaded.character);
    character.advance(0);
    return character;
  }

  media::Bitmap picture(const fo3d::Instance& character, view::OutfitStage& stage) {
    view::RenderScene scene = front_view();
    stage.add_to(scene, character, studio->textures());
    return studio->shoot(scene, small_picture);
  }

  Scratch folder;
};

TEST_F(Outfits, CutOpensAHoleOfItsShapeUntilItIsTakenOff) {
  fo3d::Instance character = load("Model wall.glb\nLayer 1 Value 1 Root Cut hole.glb 0 All - - -\n");
  view::OutfitStage stage;
  const auto whole = picture(character, stage);
  EXPECT_TRUE(is_near(color_at(whole, 0.3F, 0.3F), Rgb(255)));

  character.dress({0, 1});
  character.advance(0);
  const auto cut = picture(character, stage);
  EXPECT_TRUE(is_near(color_at(cut, 0.3F, 0.3F), Rgb(0)));
  EXPECT_NEAR(share_differing(whole, cut, 128), 0.6F * 0.6F / 4, 0.012F);

  character.dress({});
  character.advance(0);
  EXPECT_EQ(picture(character, stage), whole);
}

TEST_F(Outfits, TextureSwapAndEmitterMarkerShow) {
  folder.write("blue.png", as_text(png_of(1, {{0, 0, 255, 255}})));
  folder.write("jet.spk", "");
  fo3d::Instance character =
      load("Model hole.glb\nTexture 0 blue.png\nLayer 1 Value 1 AttachParticles jet.spk Link shape MoveY -1\n");
  view::OutfitStage stage;
  const auto plain = picture(character, stage);
  EXPECT_GT(color_at(plain, 0.3F, 0.3F).b, color_at(plain, 0.3F, 0.3F).r + 80);
  character.dress({0, 1});
  character.advance(0);
  EXPECT_NEAR(drawn_box(picture(character, stage)).min.y, -0.75F, 0.06F);
}

TEST_F(Outfits, ACutOutTextureShowsItsHoles) {
  const glm::u8vec4 solid(255), clear(255, 255, 255, 0);
  folder.write("solid.png", as_text(png_of(2, {solid, solid, solid, solid})));
  folder.write("holes.png", as_text(png_of(2, {solid, clear, solid, clear})));
  view::OutfitStage first, second;
  const auto whole = picture(load("Model hole.glb\nTexture 0 solid.png\n"), first);
  EXPECT_NEAR(share_differing(whole, picture(load("Model hole.glb\nTexture 0 holes.png\n"), second), 32),
              0.6F * 0.6F / 8, 0.012F);
}

TEST_F(Outfits, TheStockEffectsShadeByHowMuchASurfaceFacesTheViewer) {
  folder.write("grey.png", as_text(png_of(1, {{200, 200, 200, 255}})));
  folder.write("slanted.png", as_text(png_of(1, {{204, 128, 230, 255}})));  // (0.6, 0, 0.8)
  for (const char* effect : {"fx/3D_Skinned.fofx", "3D_NormalMapping.fofx"}) folder.write(effect, "");
  const auto shade = [&](const std::string& modifiers) {
    view::OutfitStage stage;
    return color_at(picture(load("Model wall.glb Texture 0 grey.png " + modifiers), stage), 0, 0);
  };
  EXPECT_TRUE(is_near(shade("Effect fx/3D_Skinned.fofx"), Rgb(200)));
  EXPECT_TRUE(is_near(shade("Effect fx/3D_Skinned.fofx RotY 41.41"), Rgb(150)));
  EXPECT_TRUE(is_near(shade("Effect fx/3D_Skinned.fofx RotY 70"), Rgb(120)));
  EXPECT_TRUE(is_near(shade("Effect 3D_NormalMapping.fofx Texture 1 slanted.png"), Rgb(160)));
  EXPECT_TRUE(is_near(shade("RotY 70"), Rgb(200)));  // The wall is unlit.
}

TEST_F(Outfits, TheEnginesViewIsOrthographicTiltedAndFortyPixelsAUnit) {
  write_model("peg.glb", model_of(box_primitive(vec3(0.2F))));
  const auto centre_of = [&](const std::string& move, int direction) {
    Diagnostics log;
    const Path file =
        folder.write("peg.fo3d", "Model peg.glb DisableMesh All\nLayer 1 Value 1 Attach peg.glb Link shape " + move);
    const view::SpriteSheet sheet =
        shoot_sprites(*studio, {fo3d_bake::load(file, log).character, {0, 1}}, 10, {}, {.shadows = false});
    vec3 sum(0);
    for (int y = 0; y < sheet.frame.height; ++y) {
      for (int x = 0; x < sheet.frame.width; ++x)
        sum += vec3(x + 0.5F, y + 0.5F, 1) *
               static_cast<float>(sheet.picture.at(x, direction * sheet.frame.height + y)[3]);
    }
    return vec2(sum) / sum.z - vec2(sheet.anchor);
  };
  const float rise = 0.9014F, depth = 0.4330F;  // The tilt's cosine and sine.
  EXPECT_LT(glm::distance(centre_of("MoveY 2", 0), vec2(0, -80 * rise)), 0.3F);
  // Two units in front of it: to the upper right, the right, and the lower left.
  EXPECT_LT(glm::distance(centre_of("MoveZ -2", 0), vec2(40, -69.28F * depth)), 0.3F);
  EXPECT_LT(glm::distance(centre_of("MoveZ -2", 1), vec2(80, 0)), 0.3F);
  EXPECT_LT(glm::distance(centre_of("MoveZ -2", 3), vec2(-40, 69.28F * depth)), 0.3F);
}

TEST_F(Outfits, DisableShadowIsHonoured) {
  const view::Shot shot{.size = small_picture, .pitch = 45};
  view::Shot without = shot;
  without.shadows = false;
  const auto unshadowed = shoot_outfit(*studio, load("Model wall.glb\n"), without);
  EXPECT_GT(share_differing(shoot_outfit(*studio, load("Model wall.glb\n"), shot), unshadowed), 0.01F);
  EXPECT_EQ(share_differing(shoot_outfit(*studio, load("Model wall.glb\nDisableShadow\n"), shot), unshadowed), 0);
}

}  // namespace
}  // namespace gg::test
