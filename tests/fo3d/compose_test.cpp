#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d_bake/bake.hpp"
#include "kit.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using namespace fo3d;
using Compose = Kit;

TEST_F(Compose, TheLastModelWins) { EXPECT_EQ(mesh_names(wear("Model hat.glb")), Strings{"Hat"}); }

TEST_F(Compose, IncludeReplacesInOrderInOneFileAndSharesState) {
  write_model("parts/cap.glb", model_of(box_primitive()));
  folder.write("parts/TEMPLATE_a.fo3d", "Value %n% Attach %first%.glb Link Head\nInclude TEMPLATE_b.fo3d");
  folder.write("parts/TEMPLATE_b.fo3d", "MoveX 2 Mesh %n%");
  const Outfit& outfit = wear("Layer 1 Include parts\\TEMPLATE_a.fo3d n 7 first %second% second cap\nMoveY 1", "1=7");
  EXPECT_EQ(outfit.meshes.back().file, "parts/cap.glb");
  EXPECT_TRUE(near(drawn(outfit, "shape").box.centre(), {2, 3, 0}));
  EXPECT_EQ(codes_of(log), Strings{"FO304"});
}

TEST_F(Compose, LayerAndValueSelectLinks) {
  const std::string text = "Layer 1 Value 2 Attach hat.glb Link Head Root MoveX 1\nLayer 3 Attach coat.glb";
  EXPECT_EQ(mesh_names(wear(text, "1=1,2=2")), (Strings{"Torso", "Hair"}));
  EXPECT_EQ(mesh_names(wear(text, "3=2")), (Strings{"Torso", "Hair", "Coat"}));
  const Outfit& outfit = wear(text, "1=2");
  EXPECT_TRUE(near(drawn(outfit, "Hat").box.centre(), {1, 2, 0}));
  EXPECT_EQ(outfit.meshes[2].layer, 1);
}

TEST_F(Compose, TheDummyLinkDiscardsAndRootReturnsToTheDefaultLink) {
  EXPECT_TRUE(
      near(drawn(wear("Value 1 MoveX 5 Root MoveY 1\nLayer 1 MoveZ 5", "1=1"), "Torso").box.centre(), {0, 1, 0}));
}

TEST_F(Compose, SubsetSelectsNothing) {
  EXPECT_EQ(drawn(wear("Subset Hair Texture 0 red.png"), "Torso").batch->textures[0], "red.png");
}

TEST_F(Compose, TransformsHaveTheirSignsAndOrder) {
  const std::vector<std::pair<std::string, vec3>> hair_at{
      {"MoveX 1 MoveY 2 MoveZ 3", {1, 4, -3}},
      {"RotX 90", {0, 0, -2}},
      {"RotZ 90", {-2, 0, 0}},
      {"RotY 90 RotZ 90", {0, 0, 2}},
      {"RotZ 90 RotX 90 RotY 90", {0, 2, 0}},
      {"MoveX 1 RotZ 90 ScaleY 2 ScaleX 7", {-3, 0, 0}},
      {"Scale 3 Scale 0 MoveX 0x10 MoveY 1.5f", {16, 3.5F, 0}},
      {"RotZ 90 MoveX 1 Layer 1 Value 1 Root RotY 90 MoveX 1 Scale 2", {-2, 0, 0}}};
  for (const auto& [text, centre] : hair_at)
    EXPECT_TRUE(near(drawn(wear(text, "1=1"), "Hair").box.centre(), centre)) << text;
  EXPECT_TRUE(near(drawn(wear("ScaleX 2 ScaleY 3 ScaleZ 4"), "Torso").box.size(), {2, 3, 4}));
}

TEST_F(Compose, EveryFieldAddsAndMultiplies) {
  const auto result = [&](const std::string& text) {
    const Member& member = wear(text).members[0];
    return std::pair(member.transform, member.speed);
  };
  const auto untouched = result("");
  for (const std::string name :
       {"RotX", "RotY", "RotZ", "MoveX", "MoveY", "MoveZ", "ScaleX", "ScaleY", "ScaleZ", "Scale", "Speed"}) {
    const auto six = result(name + " 6");
    EXPECT_NE(six, untouched) << name;
    EXPECT_EQ(result(fmt::format("{0}+ 2 {0}+ 4", name)), six) << name;
    EXPECT_EQ(result(fmt::format("{0}* 2 {0}* 3", name)), six) << name;
  }
  EXPECT_EQ(result("ScaleX 2 Scale* 3").first.scale, vec3(6, 3, 3));
}

TEST_F(Compose, AChildIsPlacedByItsJointThenItsLinks) {
  folder.write("cap.fo3d", "Model hat.glb MoveX 1 Speed 2 Layer 2 Value 1 Attach hat.glb Link Hat MoveY 1");
  const Outfit& outfit = wear("Scale 2 Speed 5 Layer 1 Value 1 Attach cap.fo3d Link Head MoveZ 1 Speed 3", "1=1,2=1");
  EXPECT_TRUE(near(drawn(outfit, "Hat").box.min, {1, 3, -3}));
  EXPECT_TRUE(near(drawn(outfit, "Hat").box.max, {3, 7, -1}));
  EXPECT_EQ(outfit.members[1].speed, 6);
  EXPECT_EQ(outfit.meshes.back().layer, 2);
}

TEST_F(Compose, MirroredMeshesStayRightSideOut) {
  Model mirrored = model_of(box_primitive());
  mirrored.nodes[0].local.scale.x = -1;
  write_model("mirrored.glb", mirrored);
  EXPECT_NEAR(drawn(wear("Model mirrored.glb")).volume, 1, 1e-5);
  EXPECT_NEAR(drawn(wear("Model mirrored.glb ScaleY -1")).volume, 1, 1e-5);
  EXPECT_NEAR(drawn(wear("Model coat.glb ScaleY -1")).volume, 1, 1e-5);
}

TEST_F(Compose, DisableMeshSaysWhy) {
  const Outfit& outfit = wear("Layer 1 Value 1\nRoot DisableMesh Hair", "1=1");
  EXPECT_EQ(mesh_names(outfit), Strings{"Torso"});
  EXPECT_EQ(outfit.hidden, (std::vector<HiddenMesh>{{"body.glb", "Hair", "hero.fo3d:3"}}));
  EXPECT_TRUE(wear("DisableMesh Hair-Torso").batches.empty());
  EXPECT_EQ(mesh_names(wear("Layer 1 Value 1 Attach coat.glb DisableMesh All", "1=1")), (Strings{"Torso", "Hair"}));
}

TEST_F(Compose, DisableLayerIsCollectedFirst) {
  const std::string hat = "\nLayer 1 Value 1 Attach hat.glb Link Head\n";
  EXPECT_EQ(wear("DisableLayer 4-1" + hat, "1=1").members.size(), 1U);
  // A Root whose own layer is disabled still disables, but modifies nothing.
  const Outfit& outfit =
      wear(hat + "Layer 2 Root DisableLayer 1 DisableMesh Hair MoveX 1 Layer 3 Root DisableLayer 2", "1=1,2=1,3=1");
  EXPECT_EQ(mesh_names(outfit), Strings{"Torso"});
  EXPECT_EQ(outfit.members[0].transform, Transform());
  EXPECT_EQ(outfit.disabled_layers.size(), 2U);

  folder.write("cap.fo3d", "Model hat.glb Layer 1 Value 1 Root DisableLayer 9 MoveX 1");
  const Outfit& nested = wear(hat + "Layer 2 Attach cap.fo3d Link Head DisableLayer 1", "1=1,2=1");
  ASSERT_EQ(nested.members.size(), 3U);
  EXPECT_EQ(nested.members[2].transform, Transform());
}

TEST_F(Compose, MeshSelectsWhatTexturesAndEffectsApplyTo) {
  EXPECT_EQ(wear("").batches.size(), 1U);
  const Outfit& outfit =
      wear("Mesh Hair Texture 0 red.png Mesh All Texture 3 blue.png Mesh Torso Root Effect glow.fofx");
  EXPECT_EQ(drawn(outfit, "Hair").batch->textures, (Strings{"red.png", "", "", "blue.png", "", "", "", ""}));
  EXPECT_EQ(drawn(outfit, "Torso").batch->textures[0], "");
  EXPECT_EQ(drawn(outfit, "Hair").batch->effect, "glow.fofx");
  EXPECT_EQ(wear("Mesh Hair Effect glow.fofx").batches.size(), 2U);
}

TEST_F(Compose, ParentCopiesWhatTheParentEndsUpWith) {
  const std::string text =
      "Texture 0 red.png Mesh Hair Effect glow.fofx\n"
      "Layer 1 Value 1 Attach hat.glb Link Head Texture 0 Parent Effect Parent_Hair\n"
      "Layer 2 Value 1 Root Mesh Torso Texture 0 blue.png";
  EXPECT_EQ(drawn(wear(text, "1=1"), "Hat").batch->textures[0], "red.png");
  const Batch& batch = *drawn(wear(text, "1=1,2=1"), "Hat").batch;
  EXPECT_EQ(batch.textures[0], "blue.png");
  EXPECT_EQ(batch.effect, "glow.fofx");
}

TEST_F(Compose, PathsStartWhereTheLanguageSays) {
  folder.write("fo3d.json", "{}");
  folder.write("art/box.obj",
               "mtllib box.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\no A\nf 1/1 2/1 3/1\ng B\nf 3/1 2/1 1/1\n");
  folder.write("art/box.mtl", "newmtl m\nmap_Kd C:\\work\\own.png\n");
  for (const char* name : {"art/own.png", "art/other.png"}) folder.write(name, name);
  folder.write("parts/box.fo3d", "Model ../art/box.obj Mesh B Texture 0 other.png Effect glow.fofx");
  const Outfit& outfit = wear("Layer 1 Value 1 Attach parts/box.fo3d Link Head", "1=1");
  EXPECT_EQ(drawn(outfit, "A").batch->textures[0], "art/own.png");
  EXPECT_EQ(drawn(outfit, "B").batch->textures[0], "art/other.png");
  EXPECT_EQ(drawn(outfit, "B").batch->effect, "glow.fofx");
}

TEST_F(Compose, SourcesKeepTheirOwnSpaceUnlessAsked) {
  folder.write("flat.dae", R"(<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 0 200</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/>
</vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node name="n"><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
  EXPECT_TRUE(near(drawn(wear("Model flat.dae")).box.max, {100, 0, 200}));
  folder.write("fo3d.json", R"({"space": "metres"})");
  EXPECT_TRUE(near(drawn(wear("Model flat.dae")).box.max, {1, 2, 0}));
}

TEST_F(Compose, BatchesStayWithinTheirBones) {
  const Model tube = bending_tube(20, 1);
  write_model("tube.glb", tube);
  const std::string text = "Model tube.glb Anim 1 1 ModelFile Base";
  const auto bent = [&] {
    Instance instance = spawn(text);
    instance.play({1, 1}, {}, {.start = 0.4F});
    return drawn(*instance.outfit(), "", instance.world());
  };
  const Drawn whole = bent();
  folder.write("fo3d.json", R"({"bonesPerBatch": 6})");
  const Drawn split = bent();
  EXPECT_NEAR(split.area, whole.area, 1e-5);
  EXPECT_NEAR(split.volume, whole.volume, 1e-5);
  const Outfit& outfit = wear(text);
  EXPECT_GE(outfit.batches.size(), 4U);
  for (const Batch& batch : outfit.batches) EXPECT_LE(batch.joints.size(), 6U);

  folder.write("fo3d.json", R"({"bonesPerBatch": 1})");
  EXPECT_EQ(wear("").batches.size(), 2U);
}

TEST_F(Compose, AnAtlasMovesUvsAndJoinsBatches) {
  EXPECT_EQ(wear("Texture 0 red.png Mesh Hair Texture 0 blue.png").batches.size(), 2U);
  fo3d_bake::bake(folder.path(), folder / "out", log);
  const Character packed(read_baked(folder / "out/hero.fo3d"), [](const std::string& texture) {
    return AtlasPlace{"page", {texture == "red.png" ? 0 : 0.5F, 0}, {0.25F, 1}};
  });
  const auto outfit = packed.compose({});
  ASSERT_EQ(outfit->batches.size(), 1U);
  EXPECT_EQ(outfit->batches[0].textures[0], "page");
  std::set<float> columns;
  for (const vec2 uv : outfit->batches[0].geometry.uvs[0]) columns.insert(uv.x);
  EXPECT_EQ(columns, (std::set{0.F, 0.25F, 0.5F, 0.75F}));
}

TEST_F(Compose, AnimLayerValueAppliesBeforeAliasesAndNotToChildren) {
  folder.write("cap.fo3d", "Model hat.glb Layer 2 Value 1 Root MoveX 1");
  wear("ActionAnimEqual 3 5 AnimLayerValue 1 3 1 1 AnimLayerValue 1 3 2 0 Layer 1 Value 1 Attach cap.fo3d Link Head");
  EXPECT_EQ(character->compose(layers("2=1"), AnimationKey{1, 5})->members.size(), 1U);
  const auto outfit = character->compose(layers("2=1"), AnimationKey{1, 3});
  EXPECT_EQ(outfit->layers, layers("1=1"));
  EXPECT_TRUE(near(drawn(*outfit, "Hat").box.centre(), {1, 2, 0}));
}

TEST_F(Compose, OffersItsChoices) {
  wear("Layer 2 Value 5 Attach hat.glb Link Head Root DisableMesh Hair Layer 1 Root Texture 0 red.png");
  const std::vector<Choice> choices = character->choices();
  ASSERT_EQ(choices.size(), 2U);
  EXPECT_EQ(choices[0].label, "red.png");
  EXPECT_EQ(std::tuple(choices[1].layer, choices[1].value, choices[1].label), std::tuple(2, 5, "hat.glb, hides Hair"));
}

TEST_F(Compose, RefusesAnOutfitThatMultiplies) {
  std::string last = "hat.glb";
  for (int level = 0; level < 12; ++level) {
    const std::string link = " Attach " + last + " Link Hat";
    last = std::to_string(level) + ".fo3d";
    folder.write(last, fmt::format("Model hat.glb Layer 1 Value 1{0}{0}{0}", link));
  }
  EXPECT_EQ(refusal_of([&] { return wear("Layer 1 Value 1 Attach " + last + " Link Head", "1=1"); }).code, "FO501");
}

/// A description with three values on each of four layers, each a random mix of links and modifiers.
std::string random_description(std::mt19937& random) {
  const auto any = [&](const Strings& options) { return options[random() % options.size()] + ' '; };
  std::string text = "Texture 0 red.png Anim 1 1 ModelFile Reach Anim 1 3 ModelFile ~Step AnimLayerValue 1 3 2 1\n";
  for (int link = 0; link < 16; ++link) {
    text += "Layer " + std::to_string(random() % 4) + " Value " + std::to_string(1 + random() % 3) + ' ';
    text += any({"Root", "Root DisableMesh Hair", "Attach hat.glb Link Hand Texture 0 Parent", "Attach coat.glb",
                 "Attach cap.fo3d Link Head Effect Parent", "AttachParticles fx/jet.spk Link Leg Root"});
    for (int modifier = 0; modifier < 2; ++modifier) {
      text += any({"MoveX+ 0.3", "RotY* 20", "Scale* 1.1", "Speed* 2", "Texture 0 blue.png", "Effect glow.fofx",
                   "DisableLayer 2", "Cut knife.glb All Upper - - -", "Cut knife.glb 0-1 All - - -"});
    }
    text += '\n';
  }
  return text;
}

/// Without what points into its character.
Outfit plain_data(Outfit outfit) {
  for (Member& member : outfit.members) {
    member.body = nullptr;
    member.link = nullptr;
    std::ranges::fill(member.links, nullptr);
  }
  for (Emitter& emitter : outfit.emitters) emitter.link = nullptr;
  return outfit;
}

TEST_F(Compose, AnOutfitDependsOnlyOnTheRequestAndIsTheSameBaked) {
  folder.write("cap.fo3d", "Model hat.glb Layer 3 Value 1 Root Texture 1 blue.png Value 2 Attach knife.glb Link Hat");
  std::mt19937 random(7);
  for (int round = 0; round < 12; ++round) {
    Instance instance = spawn(random_description(random));
    ASSERT_EQ(fo3d_bake::bake(folder.path(), folder / "out", log).up_to_date, round == 0 ? 0 : 1);
    const Outfit bare = *instance.outfit();
    for (int change = 0; change < 12; ++change) {
      Layers chosen(4);
      for (int& value : chosen) value = static_cast<int>(random() % 4);
      const AnimationKey request{1, random() % 2 == 0 ? 1 : 3};
      instance.play(request, chosen, {.freeze = true, .start = 0.3F});

      // This one has no history, and nothing in its cache.
      Instance fresh(std::make_shared<Character>(read_baked(folder / "out/hero.fo3d")));
      fresh.play(request, chosen, {.freeze = true, .start = 0.3F});
      ASSERT_TRUE(plain_data(*instance.outfit()) == plain_data(*fresh.outfit()));
      ASSERT_TRUE(std::ranges::equal(instance.world(), fresh.world()));
    }
    instance.play({1, 1}, {});
    EXPECT_TRUE(*instance.outfit() == bare);
  }
}

TEST_F(Compose, InstancesShareAnOutfitAndUnwornOnesAreLetGo) {
  write_model("ball.glb", model_of(sphere_primitive(100)));
  Instance first = spawn("Model ball.glb"), second(character);
  first.dress({0, 1});
  second.dress({0, 1, 0});
  EXPECT_EQ(first.outfit(), second.outfit());
  const std::weak_ptr<const Outfit> unworn = character->compose({0, 2});
  EXPECT_FALSE(unworn.expired());
  for (int value = 3; value < 40; ++value) (void)character->compose({0, value});
  EXPECT_TRUE(unworn.expired());
  EXPECT_EQ(character->compose({0, 1}), first.outfit());
}

}  // namespace
}  // namespace gg::test
