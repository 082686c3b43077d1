#include "greengames/import/lighten.hpp"

#include "greengames/game/package.hpp"
#include "importing.hpp"

namespace gg::import {
namespace {

class Lightening : public Importing {
 protected:
  /// Over 6 MB that do not compress: a model with two clips, three textures and two sounds.
  void SetUp() override {
    options.credit = {.author = "greengames", .license = "MIT"};
    Model model = test::bending_tube(3, 2);
    model.images.push_back({"noise", noise_png(760, 760)});
    model.materials.resize(1);
    model.materials[0].textures[0].image = 0;
    Primitive& tube = model.meshes[0].primitives[0];
    tube.material = 0;
    tube.uvs = {{std::from_range, tube.positions}};
    options.clips = {{{"clip-0", "idle"}, {"clip-1", "walk"}}};
    ASSERT_EQ(run({file("tube.glb", gltf::write(model).bytes)}), Names{});
    options.clips.reset();
    for (const unsigned i : {1, 2, 3}) run({file("wall-" + std::to_string(i) + ".png", noise_png(550, 550, i))});
    run({file("wind.wav", noise_wav(480'000))});
    ASSERT_EQ(run({file("rain.wav", noise_wav(480'000, 2))}), Names{"GB785"});
  }

  game::Game lightened_game(game::Files files) {
    lightened = lighten_to_pack(files, folder, test::host());
    const std::size_t size = game::pack(files).size();
    EXPECT_LE(size, 5'000'000U);
    for (const Lightened& asset : lightened)
      EXPECT_GT(size + asset.bytes_before - asset.bytes, 4'950'000U) << asset.path << " could have stayed";
    Diagnostics problems;
    game::Game result = game::validate(std::move(files), {}, problems);
    EXPECT_EQ(test::text_of(problems), "");
    return result;
  }

  std::vector<Lightened> lightened;
};

TEST_F(Lightening, TakesWhatIsCheapestFromTheSourcesAndLeavesTheFolder) {
  const game::Files before = valid_game().files;
  const game::Game packed = lightened_game(before);
  EXPECT_TRUE(valid_game().files == before);
  ASSERT_FALSE(lightened.empty());
  EXPECT_TRUE(std::ranges::all_of(lightened, &Lightened::from_source));
  for (const game::Credit& credit : packed.credits) {
    const auto is_its = [&](const Lightened& asset) { return asset.path.starts_with(credit.resource + '.'); };
    EXPECT_EQ(credit.changes.contains("smaller"), std::ranges::any_of(lightened, is_its)) << credit.resource;
  }

  game::Files fitting = packed.files;
  EXPECT_TRUE(lighten_to_pack(fitting, folder).empty());
}

TEST_F(Lightening, UsesTheGamesOwnFilesWhereSourcesAreGoneOrChanged) {
  for (const char* name : {"wind.wav", "rain.wav", "wall-1.png"}) fs::remove(scratch / name);
  ball("tube.glb");
  game::Files files = valid_game().files;
  // Scripts cannot be made smaller, so the model has to give too.
  std::string letters = "// ";
  std::mt19937 random(4);
  while (letters.size() < 7'400'000) letters += static_cast<char>('a' + random() % 26);
  files["escenas/principal.json"].assign_range(bytes_of(std::string_view(R"({"piezas":[]})")));
  files["scripts/principal.js"].assign_range(bytes_of(letters));
  lightened = lighten_to_pack(files, folder, test::host());
  const auto model = std::ranges::find(lightened, "modelos/tube.glb", &Lightened::path);
  ASSERT_NE(model, lightened.end());
  EXPECT_FALSE(model->from_source);
  files.erase("scripts/principal.js");
  Diagnostics problems;
  EXPECT_EQ(game::validate(files, {}, problems).models.at("tube").clip_names(), (Names{"idle", "walk"}));
}

}  // namespace
}  // namespace gg::import
