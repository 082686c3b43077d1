#include <miniz.h>

#include <set>

#include "greengames/archive/archive_files.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/import/conversion.hpp"
#include "greengames/profile/engines.hpp"
#include "importing.hpp"

namespace gg::import {
namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;

Bytes zipped(const Entries& entries) {
  mz_zip_archive zip{};
  mz_zip_writer_init_heap(&zip, 0, 0);
  for (const auto& [name, content] : entries)
    EXPECT_TRUE(mz_zip_writer_add_mem(&zip, name.c_str(), content.data(), content.size(), 1));
  void* data = nullptr;
  std::size_t size = 0;
  mz_zip_writer_finalize_heap_archive(&zip, &data, &size);
  Bytes bytes(static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  mz_free(data);
  mz_zip_writer_end(&zip);
  return bytes;
}

Bytes zipped_folder(const Path& top) {
  Entries entries;
  for (const auto& entry : fs::recursive_directory_iterator(top)) {
    if (entry.is_regular_file())
      entries.emplace_back(entry.path().lexically_relative(top).string(), test::read_text(entry));
  }
  return zipped(entries);
}

class Packs : public Importing {
 protected:
  void write_pack() {
    Model painted = test::model_of(test::box_primitive());
    painted.images.push_back({.bytes = noise_png(4, 4, 9)});
    painted.materials.emplace_back().texture(TextureSlot::base_color).image = 0;
    painted.meshes[0].primitives[0].material = 0;
    file("pack/Models/GLB format/Crate.glb", gltf::write(painted).bytes);
    ball("pack/Models/GLB format/ball.glb");
    for (const std::string name : {"Crate", "ball", "sail"})
      sail("pack/Models/OBJ format/" + name + ".obj", "Textures/" + name + " paint.png");
    scratch.write("pack/Models/FBX format/ball.fbx", std::string("Kaydara\0C:\\art\\scratches.psd\0", 29));
    file("pack/Source/embedded.png", noise_png(4, 4, 9));
    unsigned seed = 10;
    for (const char* image :
         {"Models/OBJ format/Textures/Crate paint.png", "Models/OBJ format/Textures/sail paint.png",
          "Textures/scratches.png", "Textures/wood_Normal_2k.png", "Previews/all.png", "Side/crate.png",
          "Views/ball_NE.png", "Sample.png", "__MACOSX/Textures/x.png", ".cache/y.png", "Textures/grass.png"}) {
      file(Path("pack") / image, noise_png(4, 4, ++seed));
    }
    scratch.write("pack/License.txt", "CC0");
  }

  Names convert_to(const std::vector<Path>& paths, const Path& output) {
    Diagnostics log;
    options.budget.profile = profile::gltf;
    batch = convert_files(paths, scratch / output, options, log, game::OutputGuard(test::host()));
    return test::codes_of(log);
  }
};

TEST_F(Packs, EachModelComesOnceAndItsMapsAndPreviewsNotAtAll) {
  write_pack();
  for (const Path& pack : {scratch / "pack", file("pack.ZIP", zipped_folder(scratch / "pack"))}) {
    fs::remove_all(folder);
    EXPECT_EQ(run({pack}), Names{}) << said;
    EXPECT_EQ(imported_paths(),
              (Names{"modelos/ball.glb", "modelos/crate.glb", "texturas/grass.png", "modelos/sail.glb"}));
    EXPECT_EQ(batch.imported.at(1).asset.triangles, 12U);
    EXPECT_EQ(valid_game().models.at("sail").stats.images, 1U);
    EXPECT_EQ(std::ranges::count(batch.passed_over, PassedOver::Why::other_format, &PassedOver::why), 3);
    EXPECT_EQ(std::ranges::count(batch.passed_over, PassedOver::Why::map, &PassedOver::why), 5);
  }
}

TEST_F(Packs, AFileOfClipsIsOnlyPointedOut) {
  Model clips = test::bending_tube(3, 1);
  clips.nodes.pop_back();
  clips.meshes.clear();
  file("pack/Animations/walk.glb", gltf::write(clips).bytes);
  EXPECT_EQ(run({scratch / "pack"}), Names{"GB715"});
  EXPECT_EQ(batch.failed, 1U) << "where there is nothing else";
  ball("pack/ball.glb");
  EXPECT_EQ(run({scratch / "pack"}), Names{"GB715"});
  EXPECT_EQ(batch.failed, 0U);
}

TEST_F(Packs, TwoAssetsOfOneNameAreNotTakenForTwins) {
  ball("pack/Trees GLB/a.glb");
  ball("pack/Rocks GLB/a.glb", 4);
  sail("pack/Boats/a.obj", "none.png");
  EXPECT_EQ(run({scratch / "pack"}), (Names{"GB863", "GB863"}));
  EXPECT_EQ(batch.failed, 1U);
}

TEST_F(Packs, NothingIsConvertedPastTheLimitOfAGame) {
  scratch.write("pack/0-broken.glb", "?");
  for (int i = 100; i < 200; ++i) ball("pack/" + std::to_string(i) + ".glb", 3);
  std::set<std::string> read;
  const Host host{.on_progress = [&](const Progress& progress) {
    if (progress.stage == Stage::reading) read.emplace(progress.file);
  }};
  Diagnostics log;
  batch = import_files(std::array{scratch / "pack"}, folder, options, log, host);
  EXPECT_EQ(test::codes_of(log), (Names{"GB812", "GB752"}));
  EXPECT_EQ(read.size(), limits::models + 1);
  EXPECT_EQ(batch.failed, 37U);
  const Names alone = imported_paths();
  run({scratch / "pack"});
  EXPECT_EQ(imported_paths(), alone) << "a full game still takes the assets that it has";
}

TEST_F(Packs, AnArchiveFromWindowsHasItsNamesUnderstood) {
  const std::string model = test::read_text(sail("a.obj", "mapas/montaña.png"));
  const Path zip = file("a.zip", zipped({{"kit\\", ""},
                                         {"kit\\ca\xa4\xa2n.obj", model},
                                         {"kit\\a.mtl", test::read_text(scratch / "a.mtl")},
                                         {"kit\\mapas\\monta\xa4"
                                          "a.png",
                                          std::string(as_text(noise_png(4, 4)))}}));
  EXPECT_EQ(run({zip}), Names{}) << said;
  EXPECT_EQ(valid_game().models.at("canon").stats.images, 1U);
  EXPECT_EQ(convert_to({zip / "kit/cañón.obj"}, "one.glb"), Names{});
  EXPECT_EQ(convert_to({zip}, "all"), Names{});
  EXPECT_EQ(read_file(scratch / "all/kit/cañón.glb"), read_file(scratch / "one.glb"));
}

TEST_F(Packs, NoPathLeavesAnArchive) {
  for (const char* name : {"../a.png", "kit/../../a.png", "..\\a.png", "\\a.png", "C:\\a.png"}) {
    EXPECT_EQ(run({file("a.zip", zipped({{name, "?"}}))}), Names{"GB815"}) << name;
  }
  file("private.png", noise_png(4, 4));
  file("textures/private.png", noise_png(4, 4));
  sail("kit/a.obj", "../private.png");
  EXPECT_EQ(run({file("a.zip", zipped_folder(scratch / "kit"))}), Names{"GB847"});
  EXPECT_EQ(valid_game().models.at("a").stats.images, 0U);
}

TEST_F(Packs, ADamagedOrSwollenArchiveIsRefused) {
  const Bytes whole = zipped({{"a.glb", test::read_text(ball("a.glb"))}});
  const std::size_t listed_at = as_text(whole).rfind("PK\1\2");
  const auto patched = [&](std::size_t at, std::uint8_t value) {
    Bytes bytes = whole;
    bytes[at] ^= value;
    return run({file("a.zip", bytes)});
  };
  EXPECT_EQ(run({file("a.zip", Bytes(whole.begin(), whole.end() - 30))}), Names{"GB815"});
  EXPECT_EQ(patched(200, 0x55), Names{"GB815"}) << "its data";
  EXPECT_EQ(patched(listed_at + 8, 1), Names{"GB815"}) << "encrypted";
  EXPECT_EQ(patched(listed_at + 27, 0x40), Names{"GB816"}) << "a gibibyte";
  EXPECT_FALSE(fs::exists(folder));
}

TEST(Archives, AnyDamageGivesTheRightBytesOrARefusal) {
  const std::string content(300, 'a');
  const Bytes whole = zipped({{"kit/a.obj", content}, {"kit/b/c.png", content}});
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    Bytes bytes = whole;
    for (unsigned count = 1 + random() % 3; count > 0; --count) bytes[random() % bytes.size()] = random();
    MemoryFiles memory;
    memory.add("a.zip", bytes);
    try {
      const Bytes read = archive::ArchiveFiles(memory).read("a.zip/kit/b/c.png");
      EXPECT_EQ(as_text(read), content) << round;
    } catch (const Refusal& refusal) {
      EXPECT_TRUE(std::ranges::contains(Names{"GB800", "GB815", "GB816"}, name_of(refusal.diagnostic.code))) << round;
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

TEST_F(Packs, OnlyWhatChangedInANewDownloadIsImportedAgain) {
  ball("kit/a.glb");
  ball("kit/b.glb");
  run({file("kit.zip", zipped_folder(scratch / "kit"))});
  ball("kit/b.glb", 8);
  file("kit.zip", zipped_folder(scratch / "kit"));
  EXPECT_EQ(redo(), Names{});
  EXPECT_EQ(imported_paths(), Names{"modelos/b.glb"});
  scratch.write("kit.zip", "cut short");
  EXPECT_EQ(redo(), (Names{"GB815", "GB815"}));
}

TEST_F(Packs, AFolderConvertsInItsLayoutPastABadFileAndAClash) {
  ball("kit/props/Ball.glb");
  sail("kit/props/ball.obj", "none.png");
  ball("kit/other/Ball.glb", 4);
  scratch.write("kit/broken.fbx", "?");
  for (int pass = 0; pass < 2; ++pass) {
    EXPECT_EQ(convert_to({scratch / "kit"}, "kit/out"), (Names{"GB820", "GB863"}));
    EXPECT_EQ(imported_paths(), (Names{scratch / "kit/out/other/Ball.glb", scratch / "kit/out/props/Ball.glb"}));
  }
  EXPECT_EQ(batch.imported.at(0).stored.bytes, fs::file_size(scratch / "kit/out/other/Ball.glb"));
  EXPECT_EQ(convert_to({scratch / "kit/props/Ball.glb", scratch / "kit/other/Ball.glb"}, "flat"), Names{"GB863"});
  EXPECT_EQ(convert_to({scratch / "kit/broken.fbx"}, "none/a.glb"), Names{"GB820"});
  EXPECT_FALSE(fs::exists(scratch / "none"));
  EXPECT_EQ(test::refusal_of([&] { return convert_to({scratch / "kit/props", scratch / "kit/other"}, "a.glb"); }).code,
            "GB803");
}

TEST_F(Packs, NoConversionReplacesWhatWasReadOrAPartOfAGame) {
  const Path source = ball("a.glb");
  run({source});
  options.animations = {file("walk.glb", gltf::write(test::bending_tube(3, 1)).bytes)};
  fs::create_hard_link(source, scratch / "hard.glb");
  fs::create_symlink(source, scratch / "soft.glb");
  fs::create_directory_symlink(folder / "modelos", scratch / "shortcut");
  for (const char* output :
       {"a.glb", "games/../a.glb", "hard.glb", "soft.glb", ".", "walk.glb", "games/one/modelos/a.glb", "shortcut"}) {
    EXPECT_EQ(convert_to({source}, output), Names{"GB807"}) << output;
  }
}

}  // namespace
}  // namespace gg::import
