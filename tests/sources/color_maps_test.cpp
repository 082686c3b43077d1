#include "greengames/sources/color_maps.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>

#include "greengames/core/memory_files.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/sources/listings.hpp"
#include "support/environment.hpp"

namespace gg::sources {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct CountedFiles : FileSource {
  [[nodiscard]] FileStatus status(const Path& path) const override { return held.status(path); }
  [[nodiscard]] Path resolve(const Path& path) const override { return held.resolve(path); }
  [[nodiscard]] Bytes content(const Path& path, std::uint64_t /*size*/) const override { return held.read(path); }
  [[nodiscard]] std::vector<FolderEntry> entries(const Path& folder) const override {
    ++listed;
    return held.entries(folder);
  }

  MemoryFiles held;
  mutable int listed = 0;
};

class ColorMaps : public testing::Test {
 protected:
  void add(const Path& path, std::string content) {
    files.held.add(path, bytes_of(contents.emplace_back(std::move(content))));
  }

  /// Each image is told apart by its width.
  void image(const Path& path, int width = 1) { add(path, std::string(as_text(media::encode_png({width, 1})))); }

  /// Reads an OBJ file with a triangle for each material, which is a name followed by its lines.
  Source read(const Path& path, const std::vector<std::string>& materials, bool with_uvs = true) {
    std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n", mtl;
    for (const std::string& material : materials) {
      obj +=
          fmt::format("usemtl {}\nf {}\n", material.substr(0, material.find('\n')), with_uvs ? "1/1 2/2 3/3" : "1 2 3");
      mtl += "newmtl " + material + '\n';
    }
    add(path, obj);
    add(Path(path).replace_extension(".mtl"), mtl);
    log = {};
    return read_model(path, {.listings = listings}, log, host);
  }

  std::string proposal(const Source& source) {
    log = {};
    propose_color_maps(source, listings, log, host);
    return test::text_of(log);
  }

  static int width_of(const Source& source, int material) {
    const int index = source.model.materials.at(material).texture(TextureSlot::base_color).image;
    return index == none ? 0 : media::probe_image(source.model.images[index].bytes)->width;
  }

  const std::string grey = "Material\nKd 0.8 0.8 0.8";
  std::deque<std::string> contents;
  CountedFiles files;
  Host host{.file_source = &files};
  Listings* listings = nullptr;
  Diagnostics log;
};

TEST_F(ColorMaps, AnUnnamedMapGoesToEveryMaterialWithoutOne) {
  image("/kit/own.png", 1);
  image("/atlas.png", 2);
  Source source = read("/kit/a.obj", {"Face\nmap_Kd own.png", grey});
  give_color_map(source, "", "/atlas.png", log, host);
  EXPECT_EQ(width_of(source, 0), 1);
  EXPECT_EQ(width_of(source, 1), 2);
  EXPECT_EQ(source.model.materials[1].base_color, vec4(1));
  EXPECT_THAT(source.files, ElementsAre("/kit/a.obj", "/kit/a.mtl", "/kit/own.png", "/atlas.png"));
  EXPECT_EQ(source.contents.size(), 4U);
  give_color_map(source, "", "/atlas.png", log, host);
  EXPECT_THAT(test::text_of(log), HasSubstr("warning GB818"));
}

TEST_F(ColorMaps, ANamedMapReplacesThatMaterialsOwn) {
  image("/kit/own.png", 1);
  image("/new.png", 2);
  Source source = read("/kit/a.obj", {"Face\nmap_Kd own.png", grey});
  give_color_map(source, "face", "/new.png", log, host);
  EXPECT_EQ(width_of(source, 0), 2);
  EXPECT_EQ(width_of(source, 1), 0);
  EXPECT_EQ(source.model.images.size(), 1U);
}

TEST_F(ColorMaps, AMapThatCannotApplyIsRefused) {
  image("/new.png");
  add("/text.png", "no image");
  const auto refusal = [&](Source source, const char* material, const char* file) {
    return test::refusal_of([&] { give_color_map(source, material, file, log, host); });
  };
  const Diagnostic misspelt = refusal(read("/a.obj", {grey}), "Materail", "/new.png");
  EXPECT_EQ(misspelt.code, "GB818");
  EXPECT_EQ(misspelt.fix, "did you mean \"Material\"?");
  EXPECT_THAT(refusal(read("/a.obj", {grey}, false), "Material", "/new.png").message, HasSubstr("no UVs"));
  EXPECT_EQ(refusal(read("/a.obj", {grey}), "", "/text.png").code, "GB840");
  EXPECT_EQ(refusal(read("/a.obj", {grey}), "", "/absent.png").code, "GB800");
}

TEST_F(ColorMaps, TheLikelyFileIsProposedAsPacksLayThemOut) {
  struct Pack {
    const char* model;
    std::vector<const char*> images;  ///< The right one first.
  };
  const std::vector<Pack> packs{
      {"FBX/Crate.obj", {"Textures/Crate_Texture.png", "Textures/Barrel_Texture.png", "Textures/Crate_Normal.png"}},
      {"Models/Props/SM_Bin.obj",
       {"Textures/City_Texture_01_A.png", "Textures/City_Texture_01_B.png", "Textures/Road.png"}},
      {"Models/car.obj", {"Models/Textures/colormap.png", "Previews/car.png", "Models/Previews/car.png"}},
      {"OBJ/Ship.obj", {"Texture/Pirates.png", "Texture/Pirates_Emissive.png", "Preview.png"}},
      {"Meshes/SM_OldRock.obj",
       {"Textures/Rocks/T_Old_Rock_BaseColor_2k.png", "Textures/T_OldRock_N.png", "Textures/Sky.png"}},
  };
  for (int number = 0; const Pack& pack : packs) {
    const Path root = fmt::format("/downloads/{}/pack", number++);
    for (const char* path : pack.images) image(root / path);
    EXPECT_THAT(proposal(read(root / pack.model, {grey})),
                HasSubstr("GB817: the model has no colour map, and " + (root / pack.images[0]).string()));
  }
}

TEST_F(ColorMaps, EachMaterialIsProposedItsNamesake) {
  for (const char* path : {"/p/Textures/Bark_Diffuse.png", "/p/Textures/Leaves.png", "/p/Textures/Berry.png"})
    image(path);
  const std::string said =
      proposal(read("/p/Models/tree.obj", {"M_Bark.001\nKd 1 1 1", "LeavesMat\nKd 1 1 1", "Berry\nKd 1 0 0"}));
  EXPECT_THAT(said, HasSubstr("material \"M_Bark.001\" has no colour map, and /p/Textures/Bark_Diffuse.png"));
  EXPECT_THAT(said, HasSubstr("/p/Textures/Leaves.png"));
  EXPECT_THAT(said, Not(HasSubstr("Berry")));
}

TEST_F(ColorMaps, PlainModelsRaiseNoAlarm) {
  image("/p/Textures/colormap.png");
  image("/p/Models/a.png");
  EXPECT_EQ(proposal(read("/p/Models/a.obj", {grey, "Wood\nKd 0.5 0.3 0.1"})), "");
  EXPECT_EQ(proposal(read("/p/Models/a.obj", {grey, "Steel\nKd 0.5 0.5 0.5"})), "");
  EXPECT_EQ(proposal(read("/p/Models/a.obj", {grey}, false)), "");
  EXPECT_EQ(proposal(read("/p/Models/a.obj", {grey, "Body\nmap_Kd colormap.png"})), "");
  for (const char* path : {"/q/r/Textures/sky.png", "/q/r/Textures/grass.png", "/q/r/Models/holiday.png"}) image(path);
  EXPECT_EQ(proposal(read("/q/r/Models/a.obj", {grey})), "");
  EXPECT_EQ(proposal(read("/q/r/Models/other/a.obj", {"Grass\nKd 1 1 1", "Wood\nKd 0.5 0.3 0.1"})), "");
}

TEST_F(ColorMaps, ADamagedMapIsNotProposed) {
  add("/p/crate.png", "no image");
  const Source source = read("/p/crate.obj", {"Material\nmap_Kd crate.png"});
  propose_color_maps(source, nullptr, log, host);
  EXPECT_THAT(test::text_of(log), AllOf(HasSubstr("GB848"), Not(HasSubstr("GB817"))));
}

TEST_F(ColorMaps, ABatchListsEachFolderOnce) {
  Listings shared;
  listings = &shared;
  for (int i = 0; i < 5; ++i) image(fmt::format("/kit/textures/t{}.png", i), i + 1);
  int after_first = 0;
  for (int i = 0; i < 5; ++i) {
    const Source source = read(fmt::format("/kit/m{}.obj", i), {fmt::format("Face\nmap_Kd C:\\art\\T{}.tga", i), grey});
    EXPECT_EQ(width_of(source, 0), i + 1);
    EXPECT_EQ(proposal(source), "");
    if (i == 0) after_first = files.listed;
  }
  EXPECT_EQ(files.listed, after_first);
}

TEST_F(ColorMaps, NamesMatchHoweverTheyAreSpelt) {
  image("/p/m/Pin\u0303a.png", 1);
  image("/p/m/old wood.png", 2);
  image("/p/m/100%25.png", 3);
  image("/p/Art/Maps/Deep/one.png", 4);
  image("/p/m/skin.tga.png", 5);
  image("/p/m/caf\xe9.png", 6);
  for (const auto& [written, width] : std::vector<std::pair<std::string, int>>{{"PI\u00d1A.PNG", 1},
                                                                               {"pi\xf1"
                                                                                "a.png",
                                                                                1},
                                                                               {"Pi%C3%B1a.png", 1},
                                                                               {"file:///C:/old%20wood.png", 2},
                                                                               {"old_wood.png", 2},
                                                                               {"100%.png", 3},
                                                                               {"..\\art\\maps\\deep\\ONE.png", 4},
                                                                               {"skin.tga", 5},
                                                                               {"café.png", 6}}) {
    EXPECT_EQ(width_of(read("/p/m/a.obj", {"a\nmap_Kd " + written}), 0), width) << written;
  }
}

}  // namespace
}  // namespace gg::sources
