#include "greengames/core/text.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

TEST(Limits, TheManualStatesTheValuesInForce) {
  using namespace limits;
  const std::vector<std::pair<std::string, double>> rows{{"Bytes of a model", model_bytes},
                                                         {"Triangles, as drawn", model_triangles},
                                                         {"Nodes", nodes},
                                                         {"Primitives", primitives},
                                                         {"Materials", materials},
                                                         {"Images in a model", images},
                                                         {"Skins", skins},
                                                         {"Bones in a skin", joints},
                                                         {"Clips", clips},
                                                         {"Seconds of a clip", clip_seconds},
                                                         {"Points of a hull", hull_points},
                                                         {"Pixels along an image's side", image_side},
                                                         {"Bytes of a texture", texture_bytes},
                                                         {"Bytes of a sound", sound_bytes},
                                                         {"Characters of an id or clip name", id_length},
                                                         {"Models", models},
                                                         {"Textures", textures},
                                                         {"Sounds", sounds},
                                                         {"Bytes of all assets", asset_bytes},
                                                         {"Bytes of a package", package_bytes},
                                                         {"Bytes of a package, unpacked", unpacked_bytes},
                                                         {"Triangles in the scene", scene_triangles},
                                                         {"Model pieces alive", model_pieces},
                                                         {"Sounds started in a second", sounds_per_second},
                                                         {"Bytes of a source file", source_bytes},
                                                         {"Triangles in a source", source_triangles},
                                                         {"Nodes in a source", source_nodes},
                                                         {"Keys in a source", source_keys},
                                                         {"Pixels along a source image's side", source_image_side},
                                                         {"Levels of JSON nesting", json_depth}};
  const std::string page = test::read_text(test::source_path("docs/limits.md"));
  for (const auto& [what, value] : rows) {
    const std::string row = "| " + what + " | " + with_commas(static_cast<std::uint64_t>(value)) + " |";
    EXPECT_TRUE(page.contains(row)) << row;
  }
}

}  // namespace
}  // namespace gg
