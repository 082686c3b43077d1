// What the FOnline engine takes a description to mean, and the trees that its games have.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/fo3d/flatten.hpp"
#include "greengames/fo3d_bake/bake.hpp"
#include "greengames/fo3d_bake/check.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "kit.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

class Meaning : public Kit {
 protected:
  /// A frame `Panel` with one triangle for each texture, the first at Z = 2 and each next one unit further on X.
  void write_x(const Path& name, const Strings& textures) {
    const std::size_t count = textures.size();
    std::string points, faces, uvs, parts, materials;
    for (std::size_t i = 0; i < count; ++i) {
      const char* end = i + 1 < count ? "," : ";";
      points += fmt::format("{0};0;2;,{0};1;2;,{0}.5;0;2;{1}\n", i, end);
      faces += fmt::format("3;{},{},{};{}\n", 3 * i, 3 * i + 1, 3 * i + 2, end);
      uvs += fmt::format("0;0;,0;1;,1;0;{}\n", end);
      parts += fmt::format("{}{}", i, end);
      materials +=
          fmt::format("Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"{}\"; }} }}\n", textures[i]);
    }
    folder.write(
        name,
        fmt::format("xof 0303txt 0032\nFrame Panel {{\nFrameTransformMatrix {{ 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; }}\n"
                    "Mesh {{\n{0};\n{2}{1};\n{3}MeshTextureCoords {{\n{0};\n{4}}}\n"
                    "MeshMaterialList {{\n{1};\n{1};\n{5}\n{6}}}\n}}\n}}\n",
                    3 * count, count, points, faces, uvs, parts, materials));
  }

  Strings check_folder(const Path& path, const fo3d_bake::CheckOptions& options = {}) {
    log = {};
    fo3d_bake::check(std::span(&path, 1), options, log, host());
    return codes_of(log);
  }
};

TEST_F(Meaning, AnXFileIsTurnedRightHandedAndFacesTheSameWay) {
  write_x("panel.x", {"red.png"});
  const auto outfit = load("Model panel.x").compose({});
  EXPECT_TRUE(near(drawn(*outfit).box.max, {0.5F, 1, -2}));
  // Clockwise from the origin, as a front face is in that format, so it faces the origin here too.
  EXPECT_LT(drawn(*outfit).volume, 0);
}

TEST_F(Meaning, A3dsFileStandsYUp) {
  const auto chunk = [](std::uint16_t id, const std::string& body) {
    Bytes head;
    append_value(head, id);
    append_value(head, static_cast<std::uint32_t>(6 + body.size()));
    return std::string(as_text(head)) + body;
  };
  const auto packed = [](std::uint16_t count, const auto& values) {
    return std::string(as_text(bytes_of(std::span(&count, 1)))) + std::string(as_text(bytes_of(values)));
  };
  const std::string mesh = chunk(0x4110, packed(3, std::vector<float>{0, 0, 0, 1, 0, 0, 0, 2, 5})) +
                           chunk(0x4120, packed(1, std::vector<std::uint16_t>{0, 1, 2, 0}));
  folder.write("fin.3ds", chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("Fin\0", 4) + chunk(0x4100, mesh)))));
  const Box box = drawn(*load("Model fin.3ds").compose({})).box;
  EXPECT_TRUE(near(box.min, {0, 0, -2}));
  EXPECT_TRUE(near(box.max, {1, 5, 0}));
}

TEST_F(Meaning, EachMaterialPartOfAnXNodeIsAMesh) {
  write_x("panel.X", {"red.png", "red.png", "red.png"});
  load("Model panel.X\nMesh Panel_2 Texture 0 blue.png\nLayer 1 Value 1 Root DisableMesh Panel");
  EXPECT_EQ(mesh_names(*character->compose({})), (Strings{"Panel", "Panel_2", "Panel_3"}));
  const auto outfit = character->compose({0, 1});
  EXPECT_EQ(mesh_names(*outfit), (Strings{"Panel_2", "Panel_3"}));
  EXPECT_EQ(drawn(*outfit, "Panel_2").batch->textures[0], "blue.png");
  EXPECT_EQ(drawn(*outfit, "Panel_3").batch->textures[0], "red.png");
  EXPECT_NEAR(drawn(*outfit, "Panel_3").box.min.x, 2, 1e-5);
}

TEST_F(Meaning, AMeshsOwnTextureKeepsItsAlphaUnlessGltfSaysOtherwise) {
  media::Bitmap holes(2, 1);
  holes.rgba = {255, 255, 255, 255, 255, 255, 255, 0};
  folder.write("holes.png", as_text(encode_png(holes)));
  write_x("panel.x", {"holes.png"});
  Model solid = model_of(box_primitive());
  solid.meshes[0].primitives[0].material = 0;
  solid.materials.emplace_back().texture(TextureSlot::base_color).image = 0;
  solid.images = {{.bytes = encode_png(holes)}};
  write_model("solid.glb", solid);
  for (const auto& [file, mode] : {std::pair("panel.x", AlphaMode::mask), {"solid.glb", AlphaMode::opaque}}) {
    const Model model = fo3d_bake::read_outfit(folder.write("a.fo3d", std::string("Model ") + file), "", log, host());
    EXPECT_EQ(model.materials.at(0).alpha_mode, mode) << file;
  }
}

TEST_F(Meaning, ABareParentCopiesFromTheShallowestMesh) {
  Model body{.nodes = {{"Top"}, {"Deep", 0, {}, 0}, {"Shallow", none, {}, 0}}, .meshes = {{"", {box_primitive()}}}};
  write_model("body.glb", body);
  const fo3d::Outfit& outfit = wear(
      "Mesh Deep Texture 0 red.png\nMesh Shallow Texture 0 blue.png\nLayer 1 Value 1 Attach hat.glb Link Top Texture 0 "
      "Parent",
      "1=1");
  EXPECT_EQ(drawn(outfit, "Hat").batch->textures[0], "blue.png");
  EXPECT_EQ(check("Mesh Deep Texture 0 red.png\nLayer 1 Value 1 Attach hat.glb Link Top Texture 0 Parent"),
            Strings{"FO211"});
}

TEST_F(Meaning, EachModelHoldsTheFirstFrameOfItsFirstAnimUntilItPlays) {
  folder.write("TEMPLATE_first.fo3d", "\n\n\nAnim 1 9 ModelFile ~Reach");
  folder.write("arm.fo3d", "Model body.glb\nInclude TEMPLATE_first.fo3d\nAnim 1 5 ModelFile Raise");
  fo3d::Instance hero =
      spawn("Anim 1 3 ModelFile Raise\nAnim 1 1 ModelFile Reach\nLayer 1 Value 1 Attach arm.fo3d Link Hips");
  hero.advance(0.4F);
  EXPECT_TRUE(near(hero.bone("Hand").value()[3], {1, 3.5F, 0}));
  EXPECT_EQ(hero.animation(), nullptr);

  hero.play({1, 1}, {0, 1});
  hero.advance(0.25F);
  EXPECT_TRUE(near(hero.bone("Hand").value()[3], {1.5F, 1.5F, 0}));  // With no fade from the held frame.
  const vec3 childs_hand(3, 2.5F, 0);
  EXPECT_TRUE(near(hero.world()[hero.outfit()->members[1].first_joint + 3][3], childs_hand));

  const Model flat = fo3d::flatten(*character, {0, 1}, log);
  const auto hand = std::ranges::find_last(flat.nodes, "Hand", &Node::name).begin() - flat.nodes.begin();
  EXPECT_TRUE(near(world_pose(flat, find_clip(flat, "quieto"), 0.25F)[hand][3], childs_hand));
}

TEST_F(Meaning, TheRotationBoneTwistsAboutItsParentsAxis) {
  const quat quarter_about_z(std::sqrt(0.5F), 0, 0, std::sqrt(0.5F));
  write_model("body.glb",
              {.nodes = {{"Base", none, {}, 0}, {"Waist", 0, {{0, 1, 0}, quarter_about_z}}, {"Tip", 1, {{1, 0, 0}}}},
               .meshes = {{"", {box_primitive()}}}});
  fo3d::Instance mast = spawn("RotationBone Waist");
  mast.set_move_direction(0, false);
  mast.set_look_direction(50);
  mast.advance(0);
  const vec3 leaning(0, std::sqrt(0.75F), 0.5F);  // By 0.6 of 50 degrees.
  EXPECT_TRUE(near(mast.bone("Waist").value()[3], leaning));
  EXPECT_TRUE(near(mast.bone("Tip").value()[3], 2.F * leaning));
}

TEST_F(Meaning, AnEmitterHasItsBonesWholeMatrix) {
  fo3d::Instance hero =
      spawn("Scale 2 RotZ 90\nLayer 1 Value 1 AttachParticles fx/jet.spk Link Hips MoveX 1 MoveZ 3 RotY 20");
  hero.dress({0, 1});
  const fo3d::LiveEmitter& jet = hero.emitters().front();
  EXPECT_TRUE(near(jet.world[3], {-2, 2, 6}));
  EXPECT_TRUE(near(jet.world[0], {0, 2, 0}));
  EXPECT_EQ(jet.degrees, 20);
}

TEST_F(Meaning, AParticleMayBeOnlyItsSource) {
  folder.write("fx/puff.spark", "");
  folder.write("fx/glow.efkproj", "");
  const std::string text =
      "Layer 1 Value 1 AttachParticles fx/puff.spk Link Head AttachParticles fx/glow.efk Link Head";
  EXPECT_EQ(wear(text, "1=1").emitters.at(1).resource, "fx/glow.efk");
  EXPECT_EQ(check("Layer 1 Value 1 AttachParticles fx/glow.spk Link Head"), Strings{"FO200"});
}

TEST_F(Meaning, ATextureThatIsNeverDrawnNeedNotExist) {
  write_x("panel.x", {"lost.png", "red.png"});
  folder.write("panel.fo3d", "Model panel.x");
  const std::string link = "Layer 1 Value 1 Attach ";
  for (const std::string& sound :
       Strings{"Model panel.x Texture 0 blue.png", "Model panel.x Mesh Panel Texture 0 blue.png",
               "Model panel.x DisableMesh Panel", link + "panel.x Link Head Texture 0 blue.png",
               link + "panel.fo3d Link Head Texture 0 blue.png"}) {
    EXPECT_EQ(check(sound), Strings{}) << sound;
  }
  for (const std::string& faulty :
       Strings{"Model panel.x", "Model panel.x Mesh Panel_2 Texture 0 blue.png", "Model panel.x Texture 1 blue.png",
               "Model panel.x Layer 1 Value 1 Root Texture 0 blue.png", link + "panel.x Link Head",
               link + "panel.fo3d Link Head"}) {
    EXPECT_EQ(check(faulty), Strings{"FO200"}) << faulty;
  }
}

TEST_F(Meaning, AMaterialFindsItsTextureInAnotherLetterCase) {
  write_x("panel.x", {"RED.Png"});
  EXPECT_EQ(drawn(*load("Model panel.x").compose({})).batch->textures[0], "red.png");
}

TEST_F(Meaning, PacksLieUnderTheRootAsOneTree) {
  folder.write("game/fo3d.json", R"({ "roots": ["..\\mod", "../core"] })");
  folder.write("game/art/hero.fo3d",
               "Include TEMPLATE_base.fo3d\nEffect fx/shine.fofx\nLayer 1 Value 1 Attach cap.fo3d Link Panel");
  folder.write("core/art/TEMPLATE_base.fo3d", "Model panel.x");
  folder.write("core/art/cap.fo3d", "Model panel.x Rott 1");
  folder.write("core/fx/shine.fofx", "");
  write_x("core/art/panel.x", {"skin.png"});
  folder.write("core/art/skin.png", "core");
  folder.write("mod/art/skin.png", "mod");
  ASSERT_EQ(check_folder(folder / "game"), Strings{"FO100"});
  EXPECT_TRUE(log.items()[0].place.file.ends_with("core/art/cap.fo3d"));

  folder.write("mod/art/cap.fo3d", "Model panel.x");
  const auto skin_after_baking = [&] {
    EXPECT_EQ(fo3d_bake::bake(folder / "game", folder / "baked", log = {}, host()).baked, 1) << text_of(log);
    return std::string(as_text(fo3d_bake::load(folder / "baked/art/hero.fo3d", log).character->images().at(0).bytes));
  };
  EXPECT_EQ(skin_after_baking(), "mod");
  folder.write("game/art/skin.png", "game");
  EXPECT_EQ(skin_after_baking(), "game");
}

TEST_F(Meaning, ScriptsDeclareEnums) {
  folder.write("fo3d.json", R"({ "enumSources": ["scripts", "more.txt"], "enums": { "Hat": { "Cap": 7 } } })");
  folder.write("scripts/a.FOS",
               "\xEF\xBB\xBF///@ Enum Layer Skin\r\n  ///@ Enum Layer Hat // A remark = 9\r\n///@ Enum Hat Crown\r\n"
               "// ///@ Enum Layer Old\r\n///@ Event Enum A B\r\n///@ Enum CritterActionAnim Bow\r\n");
  folder.write("scripts/deep/b.fos", "///@ Enum Hat Hood=0x10\n///@ Enum Hat Veil\n///@ Enum Hat Bare = -1");
  folder.write("more.txt", "///@ Enum Layer Tool");
  const fo3d::Enums enums = load("Model body.glb").settings().enums;
  EXPECT_EQ(enums.at("Layer"), (fo3d::Enum{{"Skin", 0}, {"Hat", 1}, {"Tool", 2}}));
  EXPECT_EQ(enums.at("Hat"), (fo3d::Enum{{"Bare", -1}, {"Cap", 7}, {"Hood", 16}, {"Crown", 17}, {"Veil", 18}}));
  EXPECT_EQ(enums.at("CritterActionAnim").at("Bow"), 103);
  EXPECT_EQ(check("Anim 1 104 ModelFile Reach"), Strings{"FO110"});

  (void)check("");
  const auto baked = [&] { return fo3d_bake::bake(folder.path(), folder / "baked", log, host()).baked; };
  EXPECT_EQ(baked(), 1);
  EXPECT_EQ(baked(), 0);
  folder.write("scripts/c.fos", "///@ Enum Hat Mask");
  EXPECT_EQ(baked(), 1);
  folder.write("scripts/c.fos", "\n///@ Enum Hat Cap = 8");
  ASSERT_EQ(check(""), Strings{"FO119"});
  EXPECT_EQ(log.items()[0].place.line, 2);
}

TEST_F(Meaning, EachFaultIsReportedOnceWithTheDescriptionsThatItReaches) {
  write_x("panel.x", {"lost.png"});
  folder.write(
      "TEMPLATE_all.fo3d",
      "Layer 1 Value 1 Attach gone.glb Link Head\nValue 2 Attach panel.x Link Head\nValue 3 Attach panel.x Link Hand\n"
      "Value 4 Root Mesh Cape Texture 0 red.png\nValue 5 Attach gone.glb Link Hand");
  std::filesystem::copy(folder / "body.glb", folder / "other.glb");
  for (const auto& [name, model] : {std::pair("a", "body"), {"b", "body"}, {"c", "other"}})
    folder.write(fmt::format("{}.fo3d", name), fmt::format("Model {}.glb\nInclude TEMPLATE_all.fo3d", model));
  ASSERT_EQ(check_folder(folder.path()), (Strings{"FO200", "FO200", "FO204"}));
  EXPECT_TRUE(log.items()[0].message.contains("also at line 5")) << log.items()[0].message;
  for (const Diagnostic& fault : log.items())
    EXPECT_TRUE(fault.message.ends_with("it reaches 3 descriptions")) << fault.message;
}

TEST_F(Meaning, NoMessageDumpsAFile) {
  const std::string filler(3000, '7');
  folder.write("bad.x", "xof 0303txt 0032\nFrame A { FrameTransformMatrix { 1.0,;}} " + filler + '\n' + filler);
  EXPECT_EQ(check("Layer 1 Value 1 Attach bad.x Link Head\nx" + filler + "\nRoot Scale " + filler + 'x').size(), 3U);
  for (const Diagnostic& fault : log.items()) EXPECT_LT(describe(fault).size(), 600U) << describe(fault);
}

TEST_F(Meaning, TheEngineCheckWarnsOfEachDifferenceAndOfNothingElse) {
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
  folder.write("plain.obj", triangle + "o Hips\nf 1 2 3\n");
  folder.write("two.mtl", "newmtl a\nmap_Kd red.png\nnewmtl b\nmap_Kd blue.png\n");
  folder.write("two.obj", "mtllib two.mtl\n" + triangle + "o Pair\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 2/1\n");
  folder.write("Parental.png", "");
  write_model("ball.glb", model_of(sphere_primitive(8)));
  Model odd = model_of(box_primitive());
  odd.nodes[0].local.scale.x = -1;
  odd.nodes.push_back({"shape"});
  odd.meshes[0].primitives[0].material = 0;
  odd.materials.emplace_back().texture(TextureSlot::base_color).image = 0;
  odd.images = {{.bytes = encode_png(media::Bitmap(1, 1))}};
  write_model("odd.glb", odd);
  Model tube = bending_tube(60, 1);
  tube.clips[0].name = "Armature|Run";
  write_model("tube.glb", tube);

  const std::vector<std::pair<std::string, Strings>> cases{
      {"Model plain.obj Texture 0 red.png Layer 1 Value CritterStateAnim::Unarmed Root DisableLayer 2", {}},
      {"Model two.obj", {"FO605"}},
      {"Model two.obj Texture 0 red.png", {}},
      {"Model odd.glb", {"FO600", "FO603", "FO602", "FO601"}},
      {"Model tube.glb Anim 1 1 ModelFile Run Anim 1 3 ModelFile armature|run", {"FO600", "FO604", "FO608"}},
      {"Model body.glb Layer 1 Value 1 Attach coat.glb", {"FO600", "FO600", "FO606"}},
      {"Model plain.obj Cut ball.glb 0 All - - -", {"FO600"}},
      {"Model plain.obj Cut hat.glb 0 All - - -", {"FO600", "FO607"}},
      {"Model plain.obj Layer 1 Value CritterStateAnim.Unarmed Root Texture 0 Parental.png", {"FO608", "FO608"}},
      {"Model plain.obj DisableLayer 1", {"FO609"}}};
  for (const auto& [text, codes] : cases) {
    const Path file = folder.write("hero.fo3d", text);
    EXPECT_EQ(check_folder(file), Strings{}) << text;
    EXPECT_EQ(check_folder(file, {.engine = true}), codes) << text << '\n' << text_of(log);
    EXPECT_FALSE(log.has_errors());
  }
}

}  // namespace
}  // namespace gg::test
