#include "greengames/import/removal.hpp"
#include "importing.hpp"

namespace gg::import {
namespace {

class Upkeep : public Importing {
 protected:
  Names remove(const Names& ids) {
    Diagnostics log;
    try {
      (void)remove_assets(folder, ids, log);
    } catch (const Refusal& refusal) {
      log.add(refusal.diagnostic);
    }
    said = test::text_of(log);
    return test::codes_of(log);
  }

  float height_of(const char* id) { return valid_game().models.at(id).box.size().y; }
};

TEST_F(Upkeep, OnlyWhatChangedIsRedoneWithItsOptions) {
  file("art/cloth.png", noise_png(4, 4));
  options.placement.scale = 3;
  run({sail("art/sail.obj", "cloth.png"), ball("art/ball.glb"), file("art/bell.wav", noise_wav(50))});
  const std::string ledger = test::read_text(folder / "importaciones.json");
  ball("art/ball.glb");
  EXPECT_EQ(redo(), Names{});
  EXPECT_EQ(batch.up_to_date, 3U) << "saving the same bytes is no change";
  EXPECT_EQ(test::read_text(folder / "importaciones.json"), ledger);

  const Path cloth = file("art/cloth.png", noise_png(4, 4, 2));
  redo();
  EXPECT_EQ(imported_paths(), Names{"modelos/sail.glb"});
  EXPECT_EQ(batch.imported.at(0).staleness.files, std::vector{fs::canonical(cloth)});

  const auto written = fs::last_write_time(scratch / "art/sail.obj");
  fs::last_write_time(sail("art/sail.obj", "cloth.png", 4), written);
  redo();
  EXPECT_NEAR(height_of("sail"), 12, 1e-2) << "of the same size and date";
}

TEST_F(Upkeep, EveryOptionIsRemembered) {
  const Path tube = file("tube.glb", gltf::write(test::bending_tube(3, 2)).bytes);
  options = {.id = "m",
             .placement = {Axis::z, 12.3F, 1, 1.7F},
             .collision = game::CollisionType::hull,
             .clips = std::vector<ClipChoice>{{"clip-1", "uno"}, {"clip-0"}},
             .animations = {file("clips/Walk.glb", gltf::write(test::bending_tube(3, 1, 2)).bytes)},
             .budget = {200, 90'000, 16, {"joint-1"}},
             .in_place = true,
             .only = {"tube"},
             .bones = {{"joint-0", "joint-0"}}};
  run({tube});
  ASSERT_EQ(batch.imported.size(), 1U) << said;
  Options remembered;
  redo({.adjust = [&](Options& old) { remembered = old; }});
  EXPECT_EQ(batch.up_to_date, 1U);
  EXPECT_EQ(remembered.placement, options.placement);
  EXPECT_EQ(remembered.clips, options.clips);
  EXPECT_TRUE(fs::equivalent(remembered.animations.at(0), options.animations[0]));
  EXPECT_EQ(remembered.budget.tightened().most.values, options.budget.tightened().most.values);
  EXPECT_EQ(std::tie(remembered.budget.keep, remembered.in_place, remembered.only, remembered.bones),
            std::tie(options.budget.keep, options.in_place, options.only, options.bones));
}

TEST_F(Upkeep, AnOptionGivenOrEditedReplacesTheRememberedOne) {
  options.placement.height = 1;
  run({ball("a.glb"), ball("b.glb")});
  redo({{"a"}, [](Options& old) { old.placement.height = 3; }});
  ball("a.glb", 8);
  redo();
  EXPECT_NEAR(height_of("a"), 3, 1e-2);
  EXPECT_NEAR(height_of("b"), 1, 1e-2);

  std::string ledger = test::read_text(folder / "importaciones.json");
  scratch.write(folder / "importaciones.json", ledger.replace(ledger.find("\"alto\": 1"), 9, "\"alto\": 5"));
  redo();
  EXPECT_NEAR(height_of("b"), 5, 1e-2);
  scratch.write(folder / "importaciones.json", ledger.replace(ledger.find("\"alto\""), 6, "\"atlo\""));
  EXPECT_EQ(test::refusal_of([&] { return redo(); }).fix, "did you mean \"alto\"?");
}

TEST_F(Upkeep, AMissingSourceOrTextureIsNamedAndItsAssetKept) {
  file("cloth.png", noise_png(4, 4));
  run({ball("a.glb"), ball("b.glb"), sail("sail.obj", "cloth.png")});
  const game::Files before = valid_game().files;
  fs::remove(scratch / "a.glb");
  fs::remove(scratch / "cloth.png");
  ball("b.glb", 8);
  EXPECT_EQ(std::ranges::count(redo(), "GB869"), 2);
  EXPECT_TRUE(said.contains("a.glb: error GB869") && said.contains("cloth.png: error GB869")) << said;
  EXPECT_EQ(imported_paths(), Names{"modelos/b.glb"});
  for (const char* kept : {"modelos/a.glb", "modelos/sail.glb"}) EXPECT_EQ(read_file(folder / kept), before.at(kept));
  EXPECT_EQ(test::refusal_of([&] { return redo({{"sial"}}); }).fix, "did you mean \"sail\"?");
}

TEST_F(Upkeep, ATextureThatTurnsUpAndAnAssetThatWentAreMadeGood) {
  options.collision = game::CollisionType::capsule;
  EXPECT_EQ(run({sail("art/sail.obj", "C:\\work\\cloth.tga"), ball("a.glb")}), Names{"GB847"});
  redo();
  EXPECT_EQ(batch.up_to_date, 2U);
  file("art/textures/Cloth.png", noise_png(4, 4));
  for (const char* path : {"modelos/a.glb", "modelos/a.json"}) fs::remove(folder / path);
  EXPECT_EQ(redo(), Names{});
  EXPECT_EQ(valid_game().models.at("sail").stats.images, 1U);
  EXPECT_EQ(valid_game().models.at("a").collision.type, game::CollisionType::capsule);
}

TEST_F(Upkeep, AMovedProjectKeepsWorkingAndKeepsWhatWasEditedByHand) {
  folder = scratch / "old/game";
  options.collision = game::CollisionType::hull;
  run({ball("old/art/a.glb")});
  EXPECT_FALSE(test::read_text(folder / "importaciones.json").contains(scratch.path().string()));
  const std::string credits =
      R"([{"recurso": "modelos/a", "autor": "Ana P.", "licencia": "MIT", "titulo": "Sol", "cambios": "Rojo"}])";
  scratch.write(folder / "creditos.json", credits);
  scratch.write(folder / "modelos/a.json", R"({"colision": {"tipo": "ninguna"}})");
  fs::rename(scratch / "old", scratch / "new");
  folder = scratch / "new/game";
  ball("new/art/a.glb", 8);
  EXPECT_EQ(redo(), Names{});
  EXPECT_EQ(imported_paths(), Names{"modelos/a.glb"});
  EXPECT_EQ(test::read_text(folder / "creditos.json"), credits);
  EXPECT_EQ(valid_game().models.at("a").collision.type, game::CollisionType::none);
}

TEST_F(Upkeep, AnOutfitFollowsItsParts) {
  ball("kit/body.glb");
  run({scratch.write("kit/hero.fo3d", "Model body.glb\n")});
  const std::uint64_t stamp = sources_stamp(folder);
  EXPECT_EQ(sources_stamp(folder), stamp);
  ball("kit/body.glb", 8);
  EXPECT_NE(sources_stamp(folder), stamp);
  redo();
  EXPECT_EQ(imported_paths(), Names{"modelos/hero.glb"});
}

TEST_F(Upkeep, RemovingTakesTheCreditTheCollisionAndTheMemory) {
  run({ball("b.glb")});
  const game::Files before = valid_game().files;
  const std::string ledger = test::read_text(folder / "importaciones.json");
  options.collision = game::CollisionType::hull;
  run({ball("a.glb"), file("a.png", noise_png(2, 2))});
  EXPECT_EQ(remove({"a"}), Names{"GB872"}) << "a model and a texture";
  EXPECT_EQ(remove({"b", "c"}), Names{"GB872"});
  EXPECT_EQ(remove({"modelos/a", "texturas/a.png"}), Names{});
  EXPECT_EQ(valid_game().files, before);
  EXPECT_EQ(test::read_text(folder / "importaciones.json"), ledger);
  EXPECT_FALSE(fs::exists(folder / "originales"));

  const Bytes drawn = noise_png(2, 2, 5);
  file(folder / "texturas/mine.png", drawn);
  EXPECT_EQ(remove({"mine"}), Names{"GB746"});
  EXPECT_EQ(read_file(folder / "originales/mine.png"), drawn);
}

TEST_F(Upkeep, NothingIsRemovedWhileTheGameNamesAnyOfIt) {
  run({ball("hero.glb"), ball("spare.glb"), file("bell.wav", noise_wav(9)), file("wall.png", noise_png(2, 2))});
  scratch.write(folder / "escenas/principal.json",
                R"({"actores": [{"id": "spare", "posicion": [0,0,0], "apariencia": {"modelo": "hero"}}],
    "piezas": [{"forma": "lamina", "tamano": [1,1,0], "textura": "wall"}]})");
  scratch.write(
      folder / "scripts/lib/sound.js",
      "/* it's 'spare' */ f('spare-2'); // 'spare'\nf('a //', /\\/*/); sonido.muestra(`bell`);\n/*\n 'spare'\n*/");
  const game::Files before = valid_game().files;
  EXPECT_EQ(remove({"hero", "spare", "bell", "wall"}), (Names{"GB873", "GB873", "GB873"}));
  EXPECT_TRUE(said.contains("scripts/lib/sound.js:2")) << said;
  EXPECT_EQ(valid_game().files, before);
  EXPECT_EQ(remove({"spare"}), Names{});
}

}  // namespace
}  // namespace gg::import
