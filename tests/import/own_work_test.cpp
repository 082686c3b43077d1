#include "importing.hpp"

namespace gg::import {
namespace {

constexpr std::string_view small_hull =
    R"({"colision": {"tipo": "envolvente", "puntos": [0,0,0, 0.6,0,0, 0,0.6,0, 0,0,0.6]}})";

TEST_F(Importing, AHandWrittenHullIsKeptWhileItFitsAndThenSetAside) {
  options.collision = game::CollisionType::hull;
  options.replace = true;
  run({ball("a.glb")});
  scratch.write(folder / "modelos/a.json", small_hull);
  EXPECT_EQ(run({ball("a.glb", 8)}), Names{});
  EXPECT_EQ(test::read_text(folder / "modelos/a.json"), small_hull);

  options = {.placement = {.scale = 0.5F}, .replace = true};
  EXPECT_EQ(run({scratch / "a.glb"}), Names{"GB746"});
  EXPECT_EQ(test::read_text(folder / "originales/a.json"), small_hull);
  EXPECT_EQ(valid_game().models.at("a").collision.points.size(), 32U);
}

TEST_F(Importing, AnotherCollisionTypeSetsAHandWrittenHullAside) {
  run({ball("a.glb")});
  scratch.write(folder / "modelos/a.json", small_hull);
  options.collision = game::CollisionType::capsule;
  EXPECT_EQ(run({scratch / "a.glb"}), Names{"GB746"});
  EXPECT_EQ(test::read_text(folder / "originales/a.json"), small_hull);
}

TEST_F(Importing, AnAssetThatNoImportMadeIsCopiedBeforeItIsReplaced) {
  options.replace = true;
  run({file("a.png", noise_png(4, 4, 1))});
  const Bytes retouched = noise_png(4, 4, 2), drawn = noise_png(4, 4, 3);
  file(folder / "texturas/a.png", retouched);
  file(folder / "texturas/b.png", drawn);
  EXPECT_EQ(run({folder / "texturas/b.png"}), Names{}) << "crediting it where it lies makes it no less the user's";
  EXPECT_EQ(run({file("a.png", noise_png(4, 4, 4)), file("b.png", noise_png(4, 4, 5))}),
            (Names{"GB746", "GB746", "GB745"}));
  EXPECT_EQ(read_file(folder / "originales/a.png"), retouched);
  EXPECT_EQ(read_file(folder / "originales/b.png"), drawn);
}

TEST_F(Importing, WordsAddedToACreditSurviveOrArePrinted) {
  run({ball("a.glb")});
  std::string credits = test::read_text(folder / "creditos.json");
  credits.replace(credits.rfind("\" }"), 3, R"( Painted red.", "web": "ana.example" })");
  scratch.write(folder / "creditos.json", credits);
  options.replace = true;
  options.placement.scale = 2;
  run({scratch / "a.glb"});
  EXPECT_EQ(test::read_text(folder / "creditos.json"), credits);
  EXPECT_EQ(run({ball("other/a.glb", 8)}), Names{"GB745"});
  EXPECT_TRUE(said.contains(R"(Painted red.", "web": "ana.example")")) << said;
}

TEST_F(Importing, TheCreditOfAFileSwappedInByHandDoesNotPassToTheSource) {
  run({ball("a.glb")});
  ball(folder / "modelos/a.glb", 4);
  scratch.write(folder / "creditos.json", R"([{ "recurso": "modelos/a", "autor": "Bo", "licencia": "MIT" }])");
  ball("a.glb", 7);
  EXPECT_EQ(redo(), (Names{"GB746", "GB745", "GB742"}));
  EXPECT_TRUE(valid_game().credits.empty());
}

TEST_F(Importing, AKilledImportIsFinishedUnlessItsFilesWereTouchedOrAreNotOurs) {
  run({ball("a.glb")});
  const auto stamp = [](const Path& path) {
    const FileStatus status = system_files().status(path);
    return std::to_string(status.size) + ' ' + std::to_string(status.modified);
  };
  const auto after_plan = [&](const std::string& path, bool touched) {
    const Path target = scratch.write(folder / path, "[ ]"),
               staged = scratch.write(target.parent_path() / ".gg-staged-1", "[]");
    scratch.write(folder / ".gg-staged-plan", R"([{"path": ")" + path + R"(", "staged": ".gg-staged-1", "before": ")" +
                                                  stamp(target) + R"(", "after": ")" + stamp(staged) + "\"}]");
    if (touched) scratch.write(target, "[  ]");
    redo();
    return test::read_text(target);
  };
  EXPECT_EQ(after_plan("creditos.json", false), "[]");
  EXPECT_EQ(after_plan("creditos.json", true), "[  ]");
  EXPECT_EQ(after_plan("../neighbour.json", false), "[ ]");
  for (const auto& entry : fs::directory_iterator(folder)) EXPECT_FALSE(is_staging_name(entry)) << entry;
}

TEST_F(Importing, LfsPointersAreNamedWhereverTheyAreRead) {
  const std::string pointer =
      "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 9\n";
  for (const char* name : {"a.glb", "a.fbx", "a.obj", "a.dae", "a.png", "a.wav", "a.zip"})
    EXPECT_EQ(run({scratch.write(name, pointer)}), Names{"GB808"}) << name;
  scratch.write("a.bin", pointer);
  EXPECT_EQ(
      run({scratch.write("a.gltf", R"({"asset":{"version":"2.0"}, "nodes":[{"mesh":0}], "buffers":[{"uri":"a.bin"}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}], "bufferViews":[{"buffer":0,"byteLength":36}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]})")}),
      Names{"GB808"});

  run({sail("sail.obj", "a.png")});
  EXPECT_TRUE(said.contains("Git LFS")) << said;
  file("a.png", noise_png(4, 4));
  EXPECT_EQ(redo(), Names{});
  EXPECT_EQ(valid_game().models.at("sail").stats.images, 1U) << "once it has been fetched";

  scratch.write(folder / "modelos/sail.glb", pointer);
  EXPECT_EQ(test::refusal_of([&] { return valid_game(); }).code, "GB808");
  std::filesystem::remove(folder / "modelos/sail.glb");
}

TEST_F(Importing, ANameInWindows1252IsUnderstoodAndFoundAgain) {
  EXPECT_EQ(run({ball("\xc1rbol.glb")}), Names{"GB809"});
  EXPECT_EQ(valid_game().credits.at(0).title, "Árbol.glb");
  ball("\xc1rbol.glb", 7);
  EXPECT_EQ(redo(), Names{"GB809"});
  EXPECT_EQ(imported_paths(), Names{"modelos/arbol.glb"});
}

TEST_F(Importing, AScriptThatIsNotUtf8IsNamed) {
  run({ball("a.glb")});
  using namespace std::string_literals;
  for (const auto& [script, cause] : {std::pair{"\xff\xfe"
                                                "1\0;\0"s,
                                                "UTF-16"},
                                      {"1\0;\0"s, "UTF-16"},
                                      {"\n// a\xf1o"s, ".js:2: warning GB809"}}) {
    scratch.write(folder / "scripts/principal.js", script);
    Diagnostics problems;
    (void)game::load(folder, {}, problems);
    EXPECT_TRUE(test::text_of(problems).contains(cause)) << test::text_of(problems);
  }
}

/// Models that exporters and mistakes really give.
Model odd_model(std::mt19937& random) {
  const auto one_in = [&](unsigned count) { return random() % count == 0; };
  Model model = one_in(2) ? test::bending_tube(2 + random() % 5, random() % 3, random(), one_in(8) ? 0 : 0.3F)
                          : test::model_of(one_in(2) ? test::sphere_primitive(4) : test::box_primitive());
  constexpr std::array stretches{1.F, 1.F, 1.F, -1.F, 0.F, 1e-5F, 1e4F};
  constexpr std::array distances{0.F, 0.F, 3.F, 2e3F, 5e6F};
  const auto any_of = [&](const auto& values) {
    return vec3{values[random() % values.size()], values[random() % values.size()], values[random() % values.size()]};
  };
  if (one_in(2)) {
    const vec3 stretch = any_of(stretches), shift = any_of(distances);
    for (vec3& position : model.meshes.front().primitives.front().positions) position = position * stretch + shift;
  }
  Node& node = model.nodes[random() % model.nodes.size()];
  if (one_in(2)) node.local.scale = any_of(stretches);
  if (one_in(3)) node.local.translation = any_of(distances);
  if (one_in(3)) node.local.rotation = glm::normalize(quat(1, 2, 3, 4));
  for (Clip& clip : model.clips) clip.name = std::array{"", "Idle", "走", "Walk.001"}[random() % 4];
  return model;
}

Options odd_options(std::mt19937& random) {
  constexpr std::array sizes{1e-6F, 0.01F, 1.8F, 900.F, 1e6F};
  Options options{.id = "m", .in_place = random() % 4 == 0, .credit = {.author = "a", .license = "b"}, .replace = true};
  options.placement.up = static_cast<Axis>(random() % 3);
  options.placement.turn_degrees = std::array{0.F, 37.F, 180.F}[random() % 3];
  if (random() % 2 == 0)
    (random() % 2 == 0 ? options.placement.scale : options.placement.height.emplace()) = sizes[random() % sizes.size()];
  if (random() % 4 != 0)
    options.collision = random() % 4 == 0 ? game::CollisionType::capsule : game::CollisionType::hull;
  if (random() % 4 == 0) options.budget.triangles = 1 + random() % 60;
  if (random() % 6 == 0) options.budget.bytes = 1000 + random() % 6000;
  return options;
}

TEST_F(Importing, WhatIsAcceptedValidates) {
  int accepted = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Path source = file("m.glb", gltf::write(odd_model(random)).bytes);
    options = odd_options(random);
    if (seed % 3 == 0) fs::remove_all(folder);
    const Names codes = run({source});
    for (const char* ours : {"GB858", "GB806"}) EXPECT_FALSE(std::ranges::contains(codes, ours)) << said;
    if (batch.imported.empty()) continue;
    ++accepted;
    valid_game();
    redo({.even_if_unchanged = true});
    EXPECT_EQ(batch.imported.at(0).stored.outcome, Outcome::unchanged) << "the remembered options give the same bytes";
  }
  EXPECT_GT(accepted, 75);
}

}  // namespace
}  // namespace gg::import
