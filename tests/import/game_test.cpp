#include "importing.hpp"

namespace gg::import {
namespace {

TEST_F(Importing, AModelWhoseTransformsOverflowIsRefused) {
  Model model = test::bending_tube(4, 0);
  for (Node& node : model.nodes) node.local.scale = vec3(1e15F);
  EXPECT_EQ(run({file("huge.glb", gltf::write(model).bytes)}), Names{"GB810"});
}

TEST_F(Importing, MakesAGameWithACreditAndIsRepeatable) {
  options.collision = game::CollisionType::hull;
  const Path source = ball("Bola Roja.GLB");
  EXPECT_EQ(run({source}), Names{});
  const game::Game first = valid_game();
  EXPECT_EQ(first.models.at("bola-roja").collision.points.size(), 32U);
  EXPECT_EQ(first.credits.at(0).title, "Bola Roja.GLB");
  EXPECT_TRUE(first.credits[0].changes.starts_with("Converted"));
  EXPECT_EQ(run({source}), Names{});
  EXPECT_EQ(batch.imported.at(0).stored.outcome, Outcome::unchanged);
  EXPECT_EQ(valid_game().files, first.files);
}

TEST_F(Importing, NeverInventsACredit) {
  options.credit.license.clear();
  EXPECT_EQ(run({ball("a.glb")}), Names{"GB742"});
  EXPECT_FALSE(fs::exists(folder / "creditos.json"));
}

TEST_F(Importing, ReplacesOnlyOnRequestAndKeepsCreditAndCollisionType) {
  options.collision = game::CollisionType::hull;
  run({ball("a.glb")});
  const game::Game first = valid_game();
  options = {.placement = {.scale = 0.5F}};
  EXPECT_EQ(run({scratch / "a.glb"}), Names{"GB861"});
  EXPECT_EQ(valid_game().files, first.files);
  options.replace = true;
  EXPECT_EQ(run({scratch / "a.glb"}), Names{});
  const game::Game second = valid_game();
  EXPECT_EQ(second.credits.at(0).author, "Ana");
  EXPECT_NEAR(glm::length(second.models.at("a").collision.points.at(0)), 0.5, 1e-3);
}

TEST_F(Importing, ACreditFollowsItsSourceByPathOrContent) {
  options = {.id = "m", .credit = {.author = "Ana", .license = "CC0-1.0", .origin = "ana.example"}};
  run({ball("a.glb")});
  options = {.id = "m", .replace = true};
  EXPECT_EQ(run({ball("a.glb", 7)}), Names{}) << "edited in place";
  options.placement.scale = 2;
  EXPECT_EQ(run({ball("moved/b.glb", 7)}), Names{}) << "moved";
  EXPECT_EQ(valid_game().credits.at(0).origin, "ana.example");

  Diagnostics log;
  (void)import_files(std::array{ball("other.glb", 8)}, folder, options, log, test::host());
  EXPECT_EQ(test::codes_of(log), (Names{"GB745", "GB742"}));
  EXPECT_TRUE(test::text_of(log).contains(R"("autor": "Ana", "licencia": "CC0-1.0", "origen": "ana.example")"));
  EXPECT_TRUE(valid_game().credits.empty());
}

TEST_F(Importing, AnotherAuthorInheritsNothing) {
  options.credit.origin = "ana.example";
  run({ball("first.glb", 5), ball("a.glb"), ball("last.glb", 4)});
  options = {.credit = {.author = "Bo", .license = "MIT"}, .replace = true};
  EXPECT_EQ(run({ball("a.glb", 7)}), Names{"GB745"});
  const std::vector<game::Credit> credits = valid_game().credits;
  ASSERT_EQ(credits.size(), 3U);
  for (const game::Credit& credit : credits) {
    EXPECT_EQ(credit.author, credit.resource == "modelos/a" ? "Bo" : "Ana");
    EXPECT_EQ(credit.origin, credit.resource == "modelos/a" ? "" : "ana.example");
  }
}

TEST_F(Importing, ADeletedAssetLeavesItsCreditToNobody) {
  run({ball("a.glb")});
  fs::remove(folder / "modelos/a.glb");
  fs::remove(folder / "importaciones.json");
  options = {};
  EXPECT_EQ(run({ball("elsewhere/a.glb", 7)}), (Names{"GB745", "GB742"}));

  scratch.write(folder / "creditos.json", R"([{ "recurso": "modelos/b", "autor": "Bo", "licencia": "MIT" }])");
  EXPECT_EQ(run({ball("b.glb")}), Names{}) << "a credit that was typed ahead of its import";
  EXPECT_EQ(valid_game().credits.at(0).author, "Bo");
}

TEST_F(Importing, ADamagedLedgerIsNeverOverwritten) {
  run({ball("a.glb")});
  for (const char* text : {"<<<<<<< ours", R"({"formato": 2, "importaciones": {}})", R"({"formato": 1})"}) {
    scratch.write(folder / "importaciones.json", text);
    EXPECT_EQ(run({ball("b.glb")}), Names{"GB868"});
    EXPECT_EQ(test::read_text(folder / "importaciones.json"), text);
  }
}

TEST_F(Importing, KeepsASourceThatIsAlsoTheTarget) {
  options.replace = true;
  options.budget.image_side = 8;
  for (const char* kept : {"originales/a.png", "originales/a-2.png"}) {
    const Bytes original = noise_png(20, 10, kept[12]);
    EXPECT_EQ(run({file("games/one/texturas/a.png", original)}), Names{});
    EXPECT_EQ(read_file(folder / kept), original);
    EXPECT_EQ(media::probe_image(valid_game().bytes("texturas/a.png"))->height, 4);
  }
}

TEST_F(Importing, AFileThatFitsKeepsItsBytesAndOthersShrinkOnlyAsNeeded) {
  const Bytes image = noise_png(100, 100), sound = noise_wav(20'000);
  const std::vector sources{file("a.jpg", image), file("a.wav", sound)};
  EXPECT_EQ(run(sources), Names{});
  EXPECT_EQ(read_file(folder / "texturas/a.png"), image);
  EXPECT_EQ(read_file(folder / "sonidos/a.wav"), sound);

  options.budget.bytes = 12'000;
  options.replace = true;
  EXPECT_EQ(run(sources), Names{});
  const game::Game loaded = valid_game();
  EXPECT_EQ(media::probe_image(loaded.bytes("texturas/a.webp"))->width, 100);
  EXPECT_EQ(media::probe_sound(loaded.bytes("sonidos/a.mp3"))->rate, 44'100);
  for (const Imported& imported : batch.imported) EXPECT_NEAR(imported.asset.bytes.size(), 9000, 3000);
  options.budget.bytes = 400;
  EXPECT_EQ(run({sources[1]}), Names{"GB857"});
}

TEST_F(Importing, RefusesToPassAGameLimit) {
  std::vector<Path> sounds(limits::sounds + 1);
  for (std::size_t i = 0; i < sounds.size(); ++i) sounds[i] = file(std::to_string(i) + ".wav", noise_wav(10));
  EXPECT_EQ(run(sounds), Names{"GB752"});
  EXPECT_EQ(valid_game().sounds.size(), limits::sounds);

  folder = scratch / "heavy";
  sounds.resize(13);
  const Bytes heavy = noise_wav(499'000);
  for (const Path& path : sounds) write_file(path, heavy);
  EXPECT_EQ(run(sounds), (Names{"GB753", "GB785"}));
  EXPECT_EQ(batch.imported.size(), 12U);
}

TEST_F(Importing, AFolderSkipsModelTexturesAndSurvivesBadFiles) {
  scratch.write("kit/obj/sail.obj", "mtllib sail.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nusemtl a\nf 1 2 3\n");
  scratch.write("kit/obj/sail.mtl", "newmtl a\nmap_Kd cloth.png\n");
  file("kit/obj/cloth.png", noise_png(2, 2));
  file("kit/sign.png", noise_png(2, 2));
  ball("kit/ball.glb");
  for (const char* name : {"kit/obj/ball.obj", "kit/broken.glb", "kit/._sign.png", "kit/readme.txt"})
    scratch.write(name, "?");
  folder = scratch / "kit/game";
  for (int pass = 0; pass < 2; ++pass) {
    EXPECT_EQ(run({scratch / "kit"}), Names{"GB812"});
    EXPECT_EQ(imported_paths(), (Names{"modelos/ball.glb", "modelos/sail.glb", "texturas/sign.png"}));
  }
  EXPECT_EQ(valid_game().credits.size(), 3U);
}

TEST_F(Importing, ARefusalLeavesEverythingAsItWas) {
  EXPECT_EQ(run({scratch.write("a.ogg", "?"), scratch.write("b.txt", "?"), scratch / "c.glb", ball("走.glb")}),
            (Names{"GB842", "GB844", "GB800", "GB850"}));
  EXPECT_FALSE(fs::exists(folder));
  const Path source = ball("d.glb");
  scratch.write("games/one/thesis.txt", "");
  EXPECT_EQ(run({source}), Names{"GB860"});
  scratch.write("games/one/juego.json", R"({"formato":1,"api":"1.0","id":"one","titulo":"One"})");
  EXPECT_EQ(run({source}), Names{"GB782"});
  scratch.write("games/one/juego.json", R"({"formato":1,"api":"1.2","id":"one","titulo":"One"})");
  scratch.write("games/one/creditos.json", "[{");
  EXPECT_EQ(run({source}), Names{"GB740"});
  EXPECT_FALSE(fs::exists(folder / "modelos"));
}

TEST_F(Importing, StoresNothingThatTheContractRefuses) {
  Diagnostics log;
  Asset asset = convert(ball("a.glb"), folder, options, log, test::host());
  asset.bytes.pop_back();
  EXPECT_EQ(test::refusal_of([&] { return store(asset, folder, options, log); }).code, "GB858");
  EXPECT_FALSE(fs::exists(folder.parent_path()));
  run({ball("b.glb")});
  const game::Files before = valid_game().files;
  EXPECT_EQ(test::refusal_of([&] { return store(asset, folder, options, log); }).code, "GB858");
  EXPECT_EQ(valid_game().files, before);
}

TEST_F(Importing, AddsClipsFromOtherFiles) {
  options.animations = {file("Walking.glb", gltf::write(test::bending_tube(3, 1, 2)).bytes)};
  EXPECT_EQ(run({file("a.glb", gltf::write(test::bending_tube(3, 1)).bytes)}), Names{});
  EXPECT_EQ(valid_game().models.at("a").stats.clips.at(1).name, "caminar");
}

TEST_F(Importing, AReplacedModelThatLendsItsClipsDoesNotLendItsCredit) {
  run({file("a.glb", gltf::write(test::bending_tube(3, 1)).bytes)});
  options = {.id = "a", .animations = {folder / "modelos/a.glb"}, .replace = true};
  EXPECT_EQ(run({file("other.glb", gltf::write(test::bending_tube(3, 1, 2)).bytes)}), (Names{"GB745", "GB742"}));
  EXPECT_TRUE(valid_game().credits.empty());
  EXPECT_TRUE(fs::exists(folder / "originales/a.glb"));
  EXPECT_TRUE(test::read_text(folder / "importaciones.json").contains("other.glb"));
}

TEST_F(Importing, FlattensTheChosenOutfit) {
  file("kit/body.glb", gltf::write(test::bending_tube(3, 0)).bytes);
  file("kit/hat.glb", gltf::write(test::model_of(test::box_primitive())).bytes);
  const Path source = scratch.write("kit/hero.fo3d", "Model body.glb\nLayer 1\nValue 1 Attach hat.glb Link joint-2\n");
  Diagnostics log;
  const std::size_t bare = convert(source, folder, options, log, test::host()).triangles;
  options.layers = "1=1";
  run({source});
  EXPECT_EQ(valid_game().models.at("hero").stats.triangles, bare + 12);
}

TEST_F(Importing, WarnsOfAnImplausibleSizeAndOfClipsThatTheGameLoses) {
  const Path source = file("a.glb", gltf::write(test::bending_tube(2, 2)).bytes);
  options.placement.scale = 100;
  EXPECT_EQ(run({source}), Names{"GB856"});
  scratch.write("games/one/scripts/principal.js", "mundo.crearModelo('a').reproducir('clip-1');");
  options = {.clips = std::vector<ClipChoice>{{"clip-0"}}, .replace = true};
  EXPECT_EQ(run({source}), Names{"GB862"});
}

TEST_F(Importing, TakesEveryRealTextureAndSound) {
  GG_REQUIRE_SHARED();
  for (const char* kind : {"corpus/textures", "corpus/sounds"}) {
    for (const auto& entry : fs::directory_iterator(test::shared_path(kind))) {
      fs::remove_all(folder);
      EXPECT_EQ(run({entry.path()}), Names{}) << entry.path();
      EXPECT_EQ(valid_game().credits.size(), 1U);
    }
  }
}

}  // namespace
}  // namespace gg::import
