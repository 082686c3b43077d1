#include <glm/matrix.hpp>

#include <algorithm>

#include "greengames/fo3d/instance.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/json.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

JsonDocument json_of(Strings words, int status = 0) {
  words.emplace_back("--json");
  const Outcome outcome = greengames(words);
  EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
  return {outcome.out, "stdout", Code{}};
}

Strings strings_of(Json list, std::string_view key) {
  Strings found;
  for (const Json item : list.items()) found.emplace_back(item[key].string().value());
  return found;
}

/// Imports an outfit into a new game, which must be valid, and reads the result.
Model exported(const Path& description, const std::string& layers) {
  const Scratch game;
  json_of({"nuevo", game.path()});
  json_of({"importar", description, "--capas", layers, "--juego", game.path(), "--id", "outfit", "--autor", "A",
           "--licencia", "CC0-1.0"});
  json_of({"validar", game.path()});
  Diagnostics log;
  return gltf::read(read_file(game / "modelos/outfit.glb"), {}, log);
}

TEST(Fo3dCommand, ComposesAsJson) {
  Scratch folder;
  folder.write("body.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\no Torso\nf 1 2 3\no Hair\nf 1 3 2\n");
  for (const char* name : {"skin.png", "fx/jet.spk"}) folder.write(name, "");
  const Path hero = folder.write("hero.fo3d",
                                 "Model body.obj Speed 2 DisableShadow MoveY 1 Texture 0 skin.png\n"
                                 "Layer 1 Value 2 Root DisableMesh Hair AttachParticles fx/jet.spk Link Torso");
  EXPECT_EQ(
      json_of({"fo3d", "compose", hero, "--layers", "1=2", "--anim", "1", "5"}).text(),
      R"({"ok":true,"diagnostics":[],"layers":{"1":2},"speed":2,"shadow":false,"batches":1,"animation":null,)"
      R"("meshes":[{"file":"body.obj","name":"Torso","layer":0,"triangles":1,"area":1,"min":[0,1,0],"max":[2,2,0],)"
      R"("textures":{"0":"skin.png"},"effect":null}],"hidden":[{"name":"Hair","by":"hero.fo3d:2"}],)"
      R"("disabledLayers":[],"particles":[{"resource":"fx/jet.spk","bone":"Torso"}]})"
      "\n");
  EXPECT_EQ(strings_of(json_of({"fo3d", "componer", folder / "absent.fo3d"}, 1).root()["diagnostics"], "code"),
            Strings{"FO200"});
  json_of({"fo3d", "hornear", folder.path()}, 2);
}

TEST(Fo3dCommand, ListsTokens) {
  const JsonDocument answer = json_of({"fo3d", "tokens"});
  EXPECT_EQ(answer.root()["tokens"].size(), 32U);
  EXPECT_EQ(strings_of(answer.root()["tokens"], "syntax").at(12), "Scale <finite-float>");
}

TEST(Wardrobe, ChecksBakesComposesAndRuns) {
  const Path wardrobe = source_path("examples/wardrobe");
  const Scratch baked;
  EXPECT_EQ(json_of({"fo3d", "comprobar", wardrobe}).root()["diagnostics"].size(), 0U);
  EXPECT_EQ(json_of({"fo3d", "hornear", wardrobe, "--salida", baked.path()}).root()["baked"].integer(), 1);
  EXPECT_EQ(json_of({"fo3d", "hornear", wardrobe, "--salida", baked.path()}).root()["upToDate"].integer(), 1);
  const auto compose = [](const Path& tree) {
    return json_of(
        {"fo3d", "componer", tree / "robot.fo3d", "--capas", "Skin=Amber,1=1,2=1,3=1", "--anim", "None", "WalkBack"});
  };
  const JsonDocument outfit = compose(wardrobe);
  EXPECT_EQ(outfit.text(), compose(baked.path()).text());
  EXPECT_EQ(strings_of(outfit.root()["hidden"], "name"), (Strings{"Aerial", "Backpack"}));
  EXPECT_EQ(outfit.source_of(outfit.root()["animation"]),
            R"({"state":1,"action":15,"clip":"caminar","reversed":true,"durationMs":667})");
  EXPECT_TRUE(run({test::built_program("dress-robot"), baked / "robot.fo3d"}).out.contains("at 1.00 s the right hand"));
}

/// Numbers may differ in their last digits, which depend on the processor.
void expect_same(Json actual, Json expected) {
  EXPECT_EQ(actual.string(), expected.string());
  EXPECT_EQ(actual.boolean(), expected.boolean());
  EXPECT_NEAR(actual.number().value_or(-9), expected.number().value_or(-9), 1e-5);
  ASSERT_EQ(actual.size(), expected.size());
  for (const auto [key, value] : expected.members()) expect_same(actual[key], value);
  std::vector<Json> items;
  for (const Json item : actual.items()) items.push_back(item);
  for (std::size_t at = 0; const Json item : expected.items()) expect_same(items.at(at++), item);
}

TEST(Wardrobe, AsRelease010BakedItComposesAsItDidThen) {
  GG_REQUIRE_SHARED();
  const Path released = shared_path("released/0.1.0");
  const JsonDocument now =
      json_of({"fo3d", "componer", released / "baked/robot.fo3d", "--capas", "1=1,2=1", "--anim", "1", "5"});
  expect_same(now.root(), JsonDocument(read_text(released / "baked.composition.json"), "then", Code{}).root());
}

TEST(Wardrobe, ItsGeneratorMakesTheCommittedMeshes) {
  const Scratch made;
  ASSERT_EQ(run({test::built_program("make-wardrobe"), made.path()}).status, 0);
  for (const char* name : {"hat.glb", "mallet.glb", "jacket.glb"}) {
    EXPECT_TRUE(read_text(made / name) == read_text(source_path("examples/wardrobe") / name)) << name;
  }
}

TEST(Wardrobe, ExportsAnOutfitWithItsClips) {
  const Model model = exported(source_path("examples/wardrobe/robot.fo3d"), "0=1,1=1,2=1,3=1");
  for (const char* name : {"quieto", "caminar", "saltar", "caer", "saludar", "walk-back", "run"}) {
    ASSERT_NE(find_clip(model, name), nullptr) << name;
  }
  EXPECT_NEAR(find_clip(model, "caminar")->seconds / find_clip(model, "run")->seconds, 1.6, 1e-3);
  EXPECT_NEAR(rest_box(model).max.y, 1.775, 1e-3);  // The hat's top, which is below the aerial's.
}

TEST(Fo3dCorpus, ARealGamePassesOnceMigrated) {
  GG_REQUIRE_SHARED();
  Scratch copy;
  const Path original = shared_path("corpus/fo3d-tla");
  for (const auto& entry : fs::recursive_directory_iterator(original)) {
    if (entry.is_regular_file()) copy.write(entry.path().lexically_relative(original), read_text(entry.path()));
  }
  const auto codes = [&](int status) {
    return strings_of(json_of({"fo3d", "comprobar", copy.path(), "--solo-sintaxis"}, status).root()["diagnostics"],
                      "code");
  };
  EXPECT_EQ(std::ranges::count(codes(1), "FO113"), 20);
  json_of({"fo3d", "comprobar", copy.path(), "--solo-sintaxis", "--corregir"});
  EXPECT_EQ(codes(0), Strings(3, "FO306"));
}

TEST(Fo3dCorpus, TheKnightHoldsAnFbxSwordThroughAnAttack) {
  GG_REQUIRE_SHARED();
  Scratch folder;
  fs::create_directory_symlink(shared_path("corpus"), folder / "corpus");
  folder.write("fo3d.json", R"({"space": "metres"})");
  const Path knight = folder.write(
      "knight.fo3d",
      "Model corpus/models/kaykit-knight/Knight.glb\n"
      "DisableMesh 1H_Sword-2H_Sword-1H_Sword_Offhand-Badge_Shield-Rectangle_Shield-Round_Shield-Spike_Shield\n"
      "Anim 1 1 ModelFile Idle Anim 1 51 ModelFile 1H_Melee_Attack_Chop\n"
      "Layer 1 Value 1 Attach corpus/kit/kaykit-fbx/sword_1handed.fbx Link handslot.r");
  Diagnostics log;
  const auto character = fo3d_bake::load(knight, log, host()).character;
  ASSERT_TRUE(character) << text_of(log);
  fo3d::Instance instance(character);
  instance.play({1, 51}, {0, 1}, {.once = true});
  const Model model = exported(knight, "1=1");
  const Clip* attack = find_clip(model, "1h-melee-attack-chop");
  ASSERT_NE(attack, nullptr);

  const fo3d::Batch& sword = instance.outfit()->batches.back();
  ASSERT_EQ(instance.outfit()->meshes[sword.sections.at(0).mesh].layer, 1);
  const std::vector<vec3>& blade = sword.geometry.positions;
  const auto farthest =
      std::ranges::max_element(blade, {}, [](vec3 point) { return glm::length(point); }) - blade.begin();
  std::optional<vec3> grip;
  Box sweep;
  for (int step = 0; step <= 20; ++step, instance.advance(attack->seconds / 20)) {
    const vec3 tip = fo3d::posed_positions(sword, instance.world())[farthest];
    const vec3 in_hand = transform_point(glm::inverse(instance.bone("handslot.r").value()), tip);
    EXPECT_LT(glm::distance(in_hand, grip.value_or(in_hand)), 1e-4F);
    grip = in_hand;
    sweep.add(tip);
    const std::vector<vec3> drawn = posed_positions(model, world_pose(model, attack, attack->seconds * step / 20));
    EXPECT_TRUE(std::ranges::any_of(drawn, [&](vec3 point) { return glm::distance(point, tip) < 0.01F; })) << step;
  }
  EXPECT_GT(sweep.diagonal(), 1);
}

TEST(Fo3dCorpus, TheWorkerWearsTheFarmersBody) {
  GG_REQUIRE_SHARED();
  Scratch folder;
  fs::create_directory_symlink(shared_path("corpus/kit/quaternius-modular"), folder / "kit");
  const Path worker = folder.write("worker.fo3d",
                                   "Model kit/Worker.glb\nLayer 1 Value 1 Root DisableMesh Worker_Body\n"
                                   "Attach kit/Farmer.glb DisableMesh Farmer_Feet-Farmer_Head-Farmer_Pants");
  EXPECT_EQ(strings_of(json_of({"fo3d", "componer", worker, "--capas", "1=1"}).root()["meshes"], "name"),
            (Strings{"Worker_Feet", "Worker_Head", "Worker_Legs", "Farmer_Body"}));
  const Model model = exported(worker, "1=1");
  EXPECT_EQ(std::ranges::count(model.nodes, "Hips", &Node::name), 1);
  EXPECT_NEAR(rest_box(model).size().y, 1.866, 0.01);
}

}  // namespace
}  // namespace gg::test
