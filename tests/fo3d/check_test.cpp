#include "greengames/fo3d_bake/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "greengames/fo3d_bake/internal/packs.hpp"
#include "greengames/fo3d_bake/internal/syntax/parse.hpp"
#include "greengames/fo3d_bake/internal/syntax/settings_file.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/fo3d_bake/tokens.hpp"
#include "kit.hpp"
#include "support/host.hpp"
#include "support/models.hpp"
#include "support/reference.hpp"

namespace gg::test {
namespace {

class Check : public Kit {
 protected:
  /// Expects each text to give exactly one finding, with that code.
  void expect_codes(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [text, code] : cases) EXPECT_EQ(check(text), Strings{code}) << text << '\n' << text_of(log);
  }

  fo3d_bake::Checked check_folder(const fo3d_bake::CheckOptions& options) {
    log = {};
    return fo3d_bake::check(std::vector{folder.path()}, options, log, host());
  }
};

TEST_F(Check, FindsEachFaultOfSyntax) {
  folder.write("utf16.fo3d", std::string("\xFF\xFER\0o\0", 6));
  expect_codes({{"scale 2", "FO100"},
                {"Texture 0\n", "FO101"},
                {"Scale # 2", "FO101"},
                {"Layer Weapon", "FO102"},
                {"Value 99999999999", "FO102"},
                {"Scale nan", "FO103"},
                {"Scale 1,5", "FO103"},
                {"Scale 1e39", "FO103"},
                {"Scale 1e30 Scale* 1e30", "FO103"},
                {"Include other.fo3d name", "FO104"},
                {"Include ./hero.fo3d", "FO105"},
                {"Attach hat.glb Link Head", "FO107"},
                {"Layer 1 Root Scale 2", "FO107"},
                {"Layer 1 Value false AttachParticles fx/jet.spk", "FO107"},
                {"Layer 30", "FO108"},
                {"DisableLayer -1", "FO108"},
                {"AnimLayerValue 1 1 30 1", "FO108"},
                {"Cut knife.glb 0-30 All - - -", "FO108"},
                {"Texture 8 red.png", "FO109"},
                {"Speed -1", "FO111"},
                {"Layer 1 Value 1 Root Speed 1 Speed+ -2", "FO111"},
                {"AnimSpeed 1 1 0", "FO112"},
                {"DrawSize 64 64", "FO113"},
                {"Include utf16.fo3d", "FO114"},
                {"Layer 1 Value 1 AttachParticles fx/jet.spk", "FO116"},
                {"Cut knife.glb - All - - -", "FO117"},
                {"Cut knife.glb 0 Side Hand - Upper", "FO117"},
                {"Cut knife.glb 0 Side - - Upper", "FO117"}});
  EXPECT_EQ(check("Speed -1 Speed+ 2 Anim 77 TRUE ModelFile Base"), Strings{});
  folder.write("fo3d.json", R"({"enums": {"CritterStateAnim": {"Knife": 4}}})");
  EXPECT_EQ(check("Anim CritterStateAnim.Knife 77 ModelFile Base"), Strings{});
  expect_codes({{"Anim 77 1 ModelFile Base", "FO110"}, {"StateAnimEqual 4 5", "FO110"}});
}

TEST_F(Check, FindsEachFaultOfResourcesOnInactiveLinksToo) {
  Model clips = bones(), flat = model_of(box_primitive({1, 0, 1}));
  clips.clips = {sliding("Wave", 3, {0, 0, 0}, {1, 1, 1})};
  write_model("clips.glb", clips);
  clips.nodes[3].parent = 0;
  write_model("other-rig.glb", clips);
  write_model("flat.glb", flat);
  write_model("huge.glb", model_of(box_primitive(vec3(101))));
  write_model("tiny.glb", model_of(box_primitive(vec3(0.01F))));
  folder.write("copy.glb", read_text(folder / "body.glb"));
  folder.write("broken.glb", "glTF");
  folder.write("bare.obj", "mtllib bare.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
  folder.write("bare.mtl", "newmtl m\nmap_Kd absent.png\n");
  folder.write("cap.fo3d", "Model hat.glb");
  folder.write("loop.fo3d", "Model body.glb Layer 2 Value 1 Attach hero.fo3d Link Head");
  folder.write("copier.fo3d", "Model hat.glb Effect Parent_Nose");
  const std::string link = "Layer 1 Value 1 ", copy = "Anim 1 1 copy.glb Reach ";
  expect_codes({{copy + "AllowAnimationGeometry copy.glb AllowAnimationGeometry copy.glb", "FO118"},
                {copy + "AllowAnimationGeometry copy.glb AllowAnimationGeometry fx/../copy.glb", "FO118"},
                {"Model absent.glb", "FO200"},
                {"Include absent.fo3d", "FO200"},
                {"Model bare.obj", "FO200"},
                {"Anim 1 1 absent.glb Base", "FO200"},
                {link + "Root Texture 0 absent.png", "FO200"},
                {link + "Root Effect absent.fofx", "FO200"},
                {link + "Root Cut absent.glb 0 All - - -", "FO200"},
                {link + "Attach absent.fo3d Link Head", "FO200"},
                {link + "AttachParticles jet.spk Link Head", "FO200"},
                {"Model broken.glb", "FO201"},
                {"Model clips.glb", "FO202"},
                {link + "Attach hat.glb Link head", "FO203"},
                {"RotationBone Waist", "FO203"},
                {"FastTransitionBone Waist", "FO203"},
                {"Cut knife.glb 0 Side Waist Hips Upper", "FO203"},
                {link + "Attach hat.glb Link Head Cut knife.glb 0 Side Waist Hips Upper", "FO203"},
                {"Mesh Hat Texture 0 red.png", "FO204"},
                {link + "Attach cap.fo3d Link Head Mesh Torso Effect glow.fofx", "FO204"},
                {"Cut knife.glb 0 Lower - - -", "FO205"},
                {"Cut knife.glb 0 Side Spine Hips ~Lower", "FO205"},
                {"Anim 1 1 ModelFile Dance", "FO206"},
                {"Anim 1 1 ModelFile Reach AnimSpeed 1 1 5000", "FO207"},
                {copy, "FO208"},
                {"AllowAnimationGeometry copy.glb", "FO209"},
                {"Anim 1 1 clips.glb Wave AllowAnimationGeometry clips.glb", "FO209"},
                {"Anim 1 1 other-rig.glb Wave", "FO210"},
                {"Texture 0 Parent", "FO211"},
                {link + "Attach hat.glb Link Head Effect Parent_Nose", "FO211"},
                {link + "Attach hat.glb Link Head Texture 1 Parent", "FO211"},
                {link + "Attach copier.fo3d Link Head", "FO211"},
                {link + "Attach copy.glb", "FO212"},
                {link + "Attach huge.glb Link Head Scale 0.01", "FO213"},
                {link + "Attach tiny.glb Link Head", "FO213"},
                {link + "Attach hat.glb", "FO214"},
                {link + "Attach cap.fo3d", "FO214"},
                {"Cut flat.glb 0 All - - -", "FO215"},
                {link + "Attach loop.fo3d Link Head", "FO217"}});
  write_model("tube.glb", bending_tube(4, 0));
  folder.write("fo3d.json", R"({"bonesPerBatch": 1})");
  expect_codes({{"Model tube.glb", "FO216"}});
}

TEST_F(Check, WarnsOfWhatHasNoEffect) {
  folder.write("bumpy.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "images": [{"uri": "absent.png"}],
    "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "bumpy.bin"}]})");
  folder.write("bumpy.bin", as_text(bytes_of(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0})));
  expect_codes({{"Subset 0", "FO300"},
                {"Layer 1 Value 1 Texture 0 absent.png", "FO301"},
                {"Layer 1 Value 1 AttachParticles fx/jet.spk Link Head Scale 2", "FO301"},
                {"Link Head", "FO302"},
                {"Layer 1 Value 1 Root Link Head", "FO302"},
                {"Anim 1 1 ModelFile Base Anim 1 1 absent.glb Base", "FO303"},
                {"Mesh %name%", "FO304"},
                {"DisableMesh Hair-Tail", "FO305"},
                {"Value 1.5", "FO307"},
                {"Cut knife.glb 0 All Spine Hips -", "FO308"},
                {"Model bumpy.gltf", "FO309"}});
}

TEST_F(Check, ReportsEverythingWithPlaceChainAndSuggestion) {
  folder.write("TEMPLATE_a.fo3d", "\nInclude TEMPLATE_b.fo3d bone Handd");
  folder.write("TEMPLATE_b.fo3d", "Layer 1 Value 1\n  Attach hat.glb Link %bone% Scael 2 Texture 0 rde.png");
  ASSERT_EQ(check("Include TEMPLATE_a.fo3d\nAnim 1 Idle ModelFile Base"),
            (Strings{"FO203", "FO100", "FO200", "FO102"}));
  const Diagnostic& first = log.items()[0];
  EXPECT_TRUE(first.place.file.ends_with("/TEMPLATE_b.fo3d"));
  EXPECT_EQ(std::pair(first.place.line, first.place.column), std::pair(2, 23));
  EXPECT_TRUE(first.message.ends_with("(included from TEMPLATE_a.fo3d:2, from hero.fo3d:2)"));
  const Strings meant{"Hand", "Scale", "red.png", "CritterActionAnim::Idle"};
  for (std::size_t i = 0; i < meant.size(); ++i) EXPECT_EQ(log.items()[i].fix, "did you mean \"" + meant[i] + "\"?");
}

TEST_F(Check, ListsTheFilesToWatchEvenAfterErrors) {
  const Path hero = folder.write("hero.fo3d", "Model body.glb Texture 0 absent.png Include TEMPLATE_a.fo3d");
  const std::vector<Path> files = fo3d_bake::load(hero, log).files;
  EXPECT_EQ(files, (std::vector{hero, folder / "TEMPLATE_a.fo3d", folder / "absent.png", folder / "body.glb",
                                folder / "fo3d.json"}));
}

TEST_F(Check, TakesTextAsPeopleSaveIt) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    load(std::string("\xEF\xBB\xBFModel\t.\\body.glb;caf\xE9") + end + "# Scale 9" + end + " Scale +2#" + end +
         "Subset x");
    EXPECT_EQ(character->description().root.scale, vec3(2));
    EXPECT_EQ(log.items().at(0).place.line, 4);
  }
}

TEST_F(Check, NamesANoBreakSpaceAsTheCause) {
  ASSERT_EQ(check("Scale\u00A02"), Strings{"FO100"});
  EXPECT_TRUE(log.items()[0].fix.contains("no-break space"));
}

TEST_F(Check, LetsACutOnAnAttachmentUnskinTheWearersBones) {
  EXPECT_EQ(check("Layer 1 Value 1 Attach hat.glb Link Head Cut knife.glb 0 Side Spine Hips Upper"), Strings{});
}

TEST_F(Check, TemplatesAreOnlyCheckedWhereTheyAreUsed) {
  folder.write("TEMPLATE_unused.fo3d", "nonsense");
  folder.write("_old.fo3d", "Model %mesh%.glb Subset 1");
  folder.write("_hat.fo3d", "Model hat.glb Effect Parent");
  folder.write("a.fo3d", "Include _old.fo3d mesh body\nLayer 1 Value 1 Attach _hat.fo3d Link Head");
  folder.write("b.FO3D", "Include _old.fo3d mesh hat");
  EXPECT_EQ(check_folder({}).descriptions, 2);
  EXPECT_EQ(codes_of(log), (Strings{"FO306", "FO306", "FO300"}));
  folder.write("_orphan.fo3d", "Scale 2");
  check_folder({.syntax_only = true});
  EXPECT_EQ(codes_of(log).back(), "FO115");
  EXPECT_EQ(refusal_of([&] { return fo3d_bake::read_outfit(folder / "TEMPLATE_unused.fo3d", "", log); }).code, "FO120");
  EXPECT_EQ(refusal_of([&] { return fo3d_bake::check(std::vector{folder / "fx"}, {}, log); }).code, "FO120");
}

TEST_F(Check, MigratesRemovedSpellingsAndNoOtherByte) {
  folder.write("TEMPLATE_a.fo3d", "AnimEqual\t2  %from% 3 ; keep\n  CalculateTangentSpace \nRenderFrames a b 0 9");
  folder.write("hero.fo3d",
               "\xEF\xBB\xBF"
               "DrawSize 1 1\r\nModel absent.x ViewSize 1 1\r\n# DrawSize \xE9\r\nRenderFrame a b 0 Scale 2\r\n"
               "AnimEqual 1 4 5\r\nInclude TEMPLATE_a.fo3d from 7\r\nInclude TEMPLATE_a.fo3d from 8");
  check_folder({.syntax_only = true});
  EXPECT_EQ(codes_of(log), Strings(7, "FO113"));
  EXPECT_TRUE(log.items()[0].fix.starts_with("write ActionAnimEqual"));
  EXPECT_EQ(fo3d_bake::check(std::vector{folder / "hero.fo3d"}, {true, true}, log = {}).rewritten.size(), 2U);
  EXPECT_EQ(codes_of(log), Strings{});
  EXPECT_EQ(read_text(folder / "TEMPLATE_a.fo3d"), "ActionAnimEqual  %from% 3 ; keep\n");
  EXPECT_EQ(read_text(folder / "hero.fo3d"),
            "\xEF\xBB\xBFModel absent.x\r\n# DrawSize \xE9\r\nScale 2\r\n"
            "StateAnimEqual 4 5\r\nInclude TEMPLATE_a.fo3d from 7\r\nInclude TEMPLATE_a.fo3d from 8");
  EXPECT_TRUE(check_folder({true, true}).rewritten.empty());
}

TEST_F(Check, RefusesWhatPassesALimit) {
  std::string growing = "Include TEMPLATE_a.fo3d", many;
  for (int i = 0; i < 40; ++i) {
    const std::string next = std::to_string(i + 1) + ".fo3d\n";
    folder.write("deep" + std::to_string(i) + ".fo3d", "Include deep" + next);
    folder.write("wide" + std::to_string(i) + ".fo3d",
                 i < 20 ? fmt::format("Include wide{0}Include wide{0}", next) : "");
    folder.write("nest" + std::to_string(i) + ".fo3d", "Model hat.glb Layer 1 Value 1 Attach nest" + next + "Link Hat");
    growing += " a %a%%a%";
  }
  folder.write("TEMPLATE_a.fo3d", "Mesh %a%");
  folder.write("TEMPLATE_long.fo3d", std::string(3'000'000, '#'));
  for (int i = 0; i < 3; ++i) many += "Include TEMPLATE_long.fo3d\n";
  expect_codes({{"Include deep0.fo3d", "FO106"},
                {"Include wide0.fo3d", "FO106"},
                {"Layer 1 Value 1 Attach nest0.fo3d Link Head", "FO106"},
                {growing, "FO106"},
                {many, "FO106"}});

  for (const char* fault : {"Texture 0 absent", "Subset "}) {
    std::string faults;
    for (int i = 0; i < 3000; ++i) faults += fault + std::to_string(i) + ' ';
    const Strings codes = check(faults);
    EXPECT_EQ(codes.size(), 2001U);
    EXPECT_EQ(codes.back(), "FO106");
  }
}

TEST(Settings, EveryKeyIsReadAndEveryFaultHasItsLine) {
  Diagnostics log;
  const auto parse = [&](const std::string& text) {
    return fo3d_bake::parse_settings(text, "/fo3d.json", fo3d_bake::Locator(system_files()), log).settings;
  };
  const fo3d::Settings read = parse(
      R"({"layers": 4, "textureSlots": 2, "attachmentExtent": [1, 2], "turnAngle": 45, "bodyTurnFactor": 1,
          "headTurnFactor": 2, "walkBaseSpeed": 3, "runStartSpeed": 4, "runBaseSpeed": 5})");
  EXPECT_EQ((std::vector<float>{1.F * read.layers, 1.F * read.texture_slots, read.least_extent, read.most_extent,
                                read.turn_angle, read.body_turn_factor, read.head_turn_factor, read.walk_base_speed,
                                read.run_start_speed, read.run_base_speed}),
            (std::vector<float>{4, 2, 1, 2, 45, 1, 2, 3, 4, 5}));
  for (const char* member :
       {R"("layer": 3)", R"("layers": 0)", R"("layers": 1.5)", R"("layers": "3")", R"("space": "meters")",
        R"("legBones": [1])", R"("attachmentExtent": [2, 1])", R"("enums": {"A": {"b": 0.5}})",
        R"("enums": {"CritterActionAnim": {"Idle": 2}})", R"("layers": 1, "layers": 2)", R"("roots": "..")",
        R"("roots": ["no such pack"])", R"("enumSources": [3])", "layers"}) {
    log = {};
    (void)parse(std::string("{\n") + member + '}');
    ASSERT_EQ(codes_of(log), Strings{"FO119"}) << member;
    EXPECT_EQ(log.items()[0].place.line, 2) << member;
  }
}

TEST(Parse, SurvivesTruncationAndRandomWords) {
  const auto parse = [](std::string_view text) {
    Diagnostics log;
    const auto read = [&](const std::string& name) { return name == "a.fo3d" ? text : "Scale %idle% DrawSize"; };
    fo3d_bake::Findings findings;
    fo3d_bake::FileCache files({});
    const fo3d_bake::Parsed parsed = fo3d_bake::parse("a.fo3d", {}, read, fo3d_bake::Packs("/", files), findings);
    report_once(std::span(&findings, 1), log);
    EXPECT_TRUE(log.has_errors() || !parsed.description.model.text.empty());
  };
  const std::string text =
      "Model a.x\r\nInclude b.fo3d idle 1\nLayer 1 Value 0x2 Attach b.x Cut c.x 0-1 a-b d e ~f AnimEqual 1 2 3";
  for (std::size_t size = 0; size <= text.size(); ++size) parse(std::string(text, 0, size));
  Strings words{"1", "-", "~", "All", "Parent_", "%", "%a%", "\n", "0x", "::", "f", "AnimEqual", "ViewSize", "a.fo3d"};
  for (const fo3d_bake::Token& token : fo3d_bake::tokens()) words.emplace_back(token.spellings().back());
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    std::string soup;
    for (int word = 0; word < 30; ++word) soup += words[random() % (word % 2 == 0 ? 14 : words.size())] + ' ';
    parse(soup);
  }
}

TEST(Reference, Tokens) { expect_reference("tokens.md", fo3d_bake::token_page()); }

TEST(Tokens, AreThoseOfTheOriginalTable) {
  GG_REQUIRE_SHARED();
  const std::string table = read_text(shared_path("spec/sources/fo3d-tokens.ru.txt"));
  std::size_t at = 0;
  for (const fo3d_bake::Token& token : fo3d_bake::tokens()) {
    at = table.find("`model-format.token.", at + 1);
    const std::string row = table.substr(at, table.find('\n', at) - at);
    EXPECT_TRUE(row.starts_with('`' + token.id() + '`')) << row;
    EXPECT_TRUE(row.contains(token.stability()) && row.contains(token.category)) << row;
    for (const std::string_view word : token.spellings())
      EXPECT_TRUE(row.contains(word.substr(0, word.find('*')))) << word;
  }
  EXPECT_EQ(table.find("`model-format.token.", at + 1), std::string::npos);
}

}  // namespace
}  // namespace gg::test
