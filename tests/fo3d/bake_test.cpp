#include "greengames/fo3d_bake/bake.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "greengames/core/memory_files.hpp"
#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d/flatten.hpp"
#include "greengames/fo3d_bake/internal/bake/index.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/platform/files.hpp"
#include "kit.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;

class Bake : public Kit {
 protected:
  Bake() {
    folder.write("fo3d.json", "{}");
    Model clips = bones();
    clips.clips = {sliding("Wave", 3, {0, 0, 0}, {1, 1, 1})};
    write_model("clips.glb", clips);
    folder.write("TEMPLATE_a.fo3d", "Anim 1 1 clips.glb Wave Subset 1");
    folder.write("hero.fo3d",
                 "Model body.glb Include TEMPLATE_a.fo3d\nCut knife.glb 0 All - - - Layer 1 Value 1 Attach "
                 "parts/cap.fo3d Link Head");
    folder.write("parts/cap.fo3d", "Model ../hat.glb Texture 0 red.png");
    folder.write("plain.fo3d", "Model body.glb");
  }

  /// "baked, up to date, imported".
  std::string bake() {
    last = fo3d_bake::bake(folder.path(), out.path(), log = {}, host());
    return std::to_string(last.baked) + ' ' + std::to_string(last.up_to_date) + ' ' + std::to_string(last.imported);
  }

  [[nodiscard]] std::map<Path, std::string> output() const {
    std::map<Path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(out.path())) {
      if (entry.is_regular_file()) files[entry.path().lexically_relative(out.path())] = read_text(entry.path());
    }
    return files;
  }

  Scratch out;
  fo3d_bake::Baked last;
};

TEST_F(Bake, RebuildsOnlyWhatChanged) {
  EXPECT_EQ(bake(), "3 0 4");
  EXPECT_EQ(bake(), "0 3 0");
  EXPECT_EQ(codes_of(log), Strings{"FO300"});
  folder.write("hat.glb", read_text(folder / "hat.glb"));
  EXPECT_EQ(bake(), "0 3 0");
  folder.write("plain.fo3d", "Model body.glb Scale 2");
  EXPECT_EQ(bake(), "1 2 0");
  folder.write("TEMPLATE_a.fo3d", "Anim 1 3 clips.glb Wave");
  EXPECT_EQ(bake(), "1 2 1");  // A cut file is stored only as its shapes.
  const auto time = fs::last_write_time(folder / "red.png");
  fs::last_write_time(folder.write("red.png", "RED.PNG"), time);
  EXPECT_EQ(bake(), "2 1 1");
  write_model("hat.glb", model_of(box_primitive()));
  EXPECT_EQ(bake(), "2 1 2");
  Model clips = bones();
  clips.clips = {sliding("Wave", 3, {0, 0, 0}, {2, 1, 1})};
  write_model("clips.glb", clips);
  EXPECT_EQ(bake(), "1 2 2");
  folder.write("fo3d.json", R"({"layers": 5})");
  EXPECT_EQ(bake(), "3 0 1");
  folder.write("parts/fo3d.json", "{}");
  EXPECT_EQ(bake(), "1 2 0");

  // All that leaves what one bake from nothing makes.
  auto incremental = output();
  fs::remove_all(out.path());
  bake();
  const Path index = Path(fo3d::blob_folder) / "index";
  incremental[index] = output()[index];
  EXPECT_TRUE(incremental == output());
}

TEST_F(Bake, LoadsWithoutItsSources) {
  bake();
  const Scratch moved;
  fs::copy(out.path(), moved.path(), fs::copy_options::recursive);
  fs::remove_all(folder.path());
  const fo3d::Character hero(fo3d::read_baked(moved / "hero.fo3d"));
  EXPECT_EQ(mesh_names(*hero.compose({0, 1})), (Strings{"Torso", "Hair", "Hat"}));
  EXPECT_EQ(as_text(fo3d_bake::read_outfit(moved / "parts/cap.fo3d", "", log).images.at(0).bytes), "red.png");
}

TEST_F(Bake, AFailureLeavesTheOutputAsItWas) {
  bake();
  const auto before = output();
  folder.write("plain.fo3d", "Model body.glb Scale 2");
  fs::remove(folder / "red.png");
  bake();
  EXPECT_TRUE(log.has_errors());
  EXPECT_TRUE(output() == before);
}

TEST_F(Bake, ReplacesAndRemovesOnlyItsOwnFiles) {
  EXPECT_EQ(refusal_of([&] { return fo3d_bake::bake(folder.path(), folder / "parts/..", log); }).code, "FO402");
  out.write("plain.fo3d", "Model mine.glb");
  EXPECT_EQ(refusal_of([&] { return bake(); }).code, "FO402");
  EXPECT_EQ(output().size(), 1U);
  fs::rename(out / "plain.fo3d", out / "mine.fo3d");
  bake();
  fs::remove(folder / "hero.fo3d");
  EXPECT_EQ(bake(), "0 2 0");
  EXPECT_EQ(last.removed, 1);
  EXPECT_EQ(output().size(), 7U);  // Three descriptions, two meshes, a texture and the index.
}

TEST_F(Bake, DamageIsRefusedAndThenMended) {
  fs::remove(folder / "plain.fo3d");
  bake();
  const auto sound = output();
  for (auto [name, bytes] : sound) {
    bytes[bytes.size() / 2] ^= 1;
    out.write(name, bytes);
    if (name.filename() != "index") {
      const Path user = out / (name.extension() == ".fo3d" ? name : "hero.fo3d");
      EXPECT_EQ(refusal_of([&] { return fo3d::read_baked(user); }).code, "FO401") << name;
    }
    bake();
    EXPECT_GT(last.baked, 0) << name;
    EXPECT_EQ(read_text(out / name).size(), bytes.size());
    EXPECT_EQ(refusal_of([&] { return fo3d::read_baked(out / "hero.fo3d"); }).code, "") << name;
  }
  std::string newer = sound.at("hero.fo3d");
  ++newer[8];
  EXPECT_EQ(refusal_of([&] { return fo3d::read_baked(out.write("newer.fo3d", newer)); }).code, "FO400");
  fs::remove_all(out / fo3d::blob_folder);
  EXPECT_EQ(refusal_of([&] { return fo3d::read_baked(out / "hero.fo3d"); }).code, "FO401");
}

TEST_F(Bake, NoTruncationOrForgeryGetsPastTheDecoder) {
  bake();
  const Bytes whole = read_file(out / "hero.fo3d");
  const auto decode = [&](ByteView bytes) {
    return fo3d::decode_description(bytes, "hero.fo3d", [&](const Path& blob) { return read_file(out / blob); });
  };
  const Bytes payload(std::from_range, fo3d::unseal(fo3d::BakedKind::description, whole, ""));
  for (std::size_t size = 0; size < payload.size(); ++size) {
    ASSERT_EQ(refusal_of([&] { return decode(ByteView(whole).first(size)); }).code, "FO401");
    const Bytes resealed = fo3d::seal(fo3d::BakedKind::description, ByteView(payload).first(size));
    ASSERT_EQ(refusal_of([&] { return decode(resealed); }).code, "FO401");
  }
  // With a right checksum, a changed byte gives a refusal or another character, and nothing worse.
  std::mt19937 random(2);
  int refused = 0;
  for (std::size_t at = 0; at < payload.size(); ++at) {
    Bytes forged = payload;
    forged[at] ^= 1 + random() % 255;
    const auto use = [&] {
      const auto hero = std::make_shared<fo3d::Character>(decode(fo3d::seal(fo3d::BakedKind::description, forged)));
      fo3d::Instance(hero).play({1, 1}, {0, 1});
      return fo3d::flatten(*hero, {0, 1}, log);
    };
    refused += refusal_of(use).code == Code{} ? 0 : 1;
  }
  EXPECT_GT(refused, 200);
}

TEST_F(Bake, StartsAgainFromTheSourcesAfterAnotherRelease) {
  EXPECT_EQ(bake(), "3 0 4");
  fo3d_bake::FileCache cache(host());
  fo3d_bake::Index index = fo3d_bake::LastBake(folder.path(), out.path(), cache).index;
  index.release = "0.0.1";
  write_file(fo3d_bake::LastBake::index_path(out.path()), fo3d_bake::encode_index(index));
  fs::remove(folder / "plain.fo3d");
  EXPECT_EQ(bake(), "2 0 4");
  EXPECT_EQ(last.removed, 1);
  EXPECT_EQ(bake(), "0 2 0");
}

TEST_F(Bake, TakesItsSourcesFromTheHostAndSeesChangesWithoutTimes) {
  FilesByName held{{"body.glb", read_file(folder / "body.glb")}};
  const auto bake_scaled = [&](std::string_view text) {
    MemoryFiles files;
    files.add("kit/body.glb", held["body.glb"]);
    files.add("kit/a.fo3d", bytes_of(text));
    return fo3d_bake::bake("kit", out.path(), log, {.file_source = &files}).baked;
  };
  EXPECT_EQ(bake_scaled("Model body.glb Scale 2"), 1);
  EXPECT_EQ(bake_scaled("Model body.glb Scale 2"), 0);
  EXPECT_EQ(bake_scaled("Model body.glb Scale 3"), 1);

  MemoryFiles baked;
  for (const auto& [name, text] : output()) baked.add(name, held[name] = Bytes(std::from_range, bytes_of(text)));
  const fo3d::Bundle bundle = fo3d::read_baked("a.fo3d", nullptr, {.file_source = &baked});
  EXPECT_EQ(bundle.descriptions.at("a.fo3d")->root.scale, vec3(3));
}

TEST_F(Bake, ReportsProgressAndWritesNothingOnceCancelled) {
  std::vector<std::uint64_t> done;
  const Host watcher{.on_progress =
                         [&](const Progress& progress) {
                           if (progress.stage == Stage::baking && progress.total == 3) done.push_back(progress.done);
                         },
                     .is_cancelled = [&] { return done.size() == 3; }};
  EXPECT_THROW(fo3d_bake::bake(folder.path(), out.path(), log, watcher), Cancelled);
  EXPECT_EQ(done, (std::vector<std::uint64_t>{0, 1, 2}));
  EXPECT_TRUE(output().empty());
  EXPECT_THROW((void)fo3d_bake::load(folder / "hero.fo3d", log, watcher), Cancelled);
}

TEST_F(Bake, TakesAnIncludedFileWhosePathsNeedItsIncluderForATemplate) {
  folder.write("parts/base.fo3d", "Model ../body.glb Anim 1 1 clips.glb Wave");
  folder.write("plain.fo3d", "Include parts/base.fo3d");
  for (const char* counts : {"3 0 4", "0 3 0"}) {
    EXPECT_EQ(bake(), counts);
    EXPECT_EQ(codes_of(log), (Strings{"FO300", "FO306"}));
  }
  folder.write("parts/base.fo3d", "Model ../body.glb Anim 1 1 clips.glb Wave RotationBone Waist");
  bake();
  EXPECT_TRUE(std::ranges::contains(codes_of(log), "FO203"));
}

}  // namespace
}  // namespace gg::test
