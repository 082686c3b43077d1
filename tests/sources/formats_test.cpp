#include <gmock/gmock.h>

#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/sources/read.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::sources {
namespace {

using testing::ElementsAre;

class Formats : public testing::Test {
 protected:
  Model read(const Path& name, std::string_view content, const ReadOptions& options = {}) {
    return read_model(scratch.write(name, content), options, log, test::host()).model;
  }

  /// Every sample is one triangle with legs of 1 and 2, whose front is +Z in the file's own numbers.
  static void expect_triangle(const Model& model, vec3 far_corner, vec3 front) {
    const auto world = world_pose(model);
    const std::vector<vec3> points = posed_positions(model, world);
    ASSERT_EQ(points.size(), 3U);
    EXPECT_LT(glm::distance(points[0] + points[1] + points[2], far_corner), 1e-5F);
    EXPECT_GT(glm::dot(glm::normalize(glm::cross(points[1] - points[0], points[2] - points[0])), front), 0.999F);
  }

  void image(const Path& path, Bytes rgba) {
    media::Bitmap bitmap(static_cast<int>(rgba.size() / 4), 1);
    bitmap.rgba = std::move(rgba);
    scratch.write(path, as_text(media::encode_png(bitmap)));
  }

  test::Scratch scratch;
  Diagnostics log;
};

const std::string obj =
    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 0.75\no Sail\nusemtl cloth\nf 1/1 2/2 3/3\n";

TEST_F(Formats, ObjKeepsNamesMaterialsAndUvs) {
  scratch.write("A.MTL", "\xef\xbb\xbfnewmtl cloth\r\nKd 0 0 0\r\nd 0.5\r\nmap_Kd maps\\red cloth.png\r\n");
  image("maps/red cloth.png", {255, 0, 0, 255});
  const Source source = read_model(scratch.write("Ñu.OBJ", "\xef\xbb\xbf" + obj), {}, log, test::host());
  const Model& model = source.model;
  expect_triangle(model, {1, 2, 0}, {0, 0, 1});
  EXPECT_EQ(model.nodes[find_node(model, "Sail")].mesh, 0);
  EXPECT_EQ(model.meshes[0].primitives[0].uvs[0][2], vec2(0, 0.25F));
  EXPECT_EQ(model.materials[0].base_color, vec4(1, 1, 1, 0.5F));
  EXPECT_EQ(model.materials[0].alpha_mode, AlphaMode::blend);
  EXPECT_THAT(source.files, ElementsAre(scratch / "Ñu.OBJ", scratch / "A.MTL", scratch / "maps/red cloth.png"));
  EXPECT_EQ(read("b.obj", obj, {.images = false}).images[0].path, "maps\\red cloth.png");
}

TEST_F(Formats, ObjMergesOpacityAndTellsNormalMapsFromHeightMaps) {
  image("leaf.png", {0, 99, 0, 255, 0, 99, 0, 255});
  image("mask.png", {0, 0, 0, 255, 255, 255, 255, 255});
  image("normal.png", {128, 128, 255, 255});
  scratch.write("a.mtl", "newmtl cloth\nmap_Kd leaf.png\nmap_d mask.png\nmap_Bump normal.png\n");
  const Model model = read("a.obj", obj);
  const Material& material = model.materials[0];
  EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
  EXPECT_EQ(media::decode_image(model.images[material.texture(TextureSlot::base_color).image].bytes, "").rgba,
            (Bytes{0, 99, 0, 0, 0, 99, 0, 255}));
  EXPECT_NE(material.texture(TextureSlot::normal).image, none);
  scratch.write("a.mtl", "newmtl cloth\nmap_Bump mask.png\n");
  EXPECT_TRUE(read("a.obj", obj).images.empty());
}

TEST_F(Formats, PixelArtIsDrawnSharpAndAGradientSmooth) {
  scratch.write("a.mtl", "newmtl cloth\nmap_Kd cloth.png\n");
  image("cloth.png", {255, 0, 0, 255, 0, 0, 99, 255, 0, 0, 99, 255, 255, 0, 0, 255});
  EXPECT_TRUE(read("a.obj", obj).materials[0].texture(TextureSlot::base_color).nearest);
  image("cloth.png", {0, 0, 0, 255, 40, 0, 0, 255, 80, 0, 0, 255, 120, 0, 0, 255});
  EXPECT_FALSE(read("a.obj", obj).materials[0].texture(TextureSlot::base_color).nearest);
}

TEST_F(Formats, ObjWarnsOfAMaterialFileThatIsMissingOrOutOfReach) {
  scratch.write("a.mtl", "newmtl cloth\nKd 1 0 0\n");
  const Model model = read("deep/er/b.obj", "mtllib ../../" + obj.substr(7));
  EXPECT_THAT(test::codes_of(log), ElementsAre("GB849"));
  EXPECT_GT(model.materials[0].base_color.g, 0.5F);
}

TEST_F(Formats, StlAndPly) {
  expect_triangle(read("a.stl",
                       "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 "
                       "0\nendloop\nendfacet\nendsolid a\n"),
                  {1, 2, 0}, {0, 0, 1});
  const Model ply =
      read("a.ply",
           "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
           "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar int "
           "vertex_indices\nend_header\n"
           "0 0 0 255 128 0\n1 0 0 0 0 0\n0 2 0 0 0 0\n3 0 1 2\n");
  expect_triangle(ply, {1, 2, 0}, {0, 0, 1});
  EXPECT_EQ(ply.meshes[0].primitives[0].colors[0] * ply.materials[0].base_color, vec4(1, media::to_linear(128), 0, 1));
}

TEST_F(Formats, DirectXIsAlwaysTurnedRightHanded) {
  const char* text = "xof 0303txt 0032\nFrame Sail { Mesh { 3; 0;0;1;, 1;0;1;, 0;2;1;; 1; 3;0,1,2;; } }\n";
  expect_triangle(read("a.x", text), {1, 2, -3}, {0, 0, -1});
  expect_triangle(read("a.x", text, {.own_units_and_axes = true}), {1, 2, -3}, {0, 0, -1});
}

TEST_F(Formats, ThreeDsIsAlwaysTurnedUpright) {
  const auto chunk = [](std::uint16_t id, const std::string& body) {
    Bytes head;
    append_value(head, id);
    append_value(head, static_cast<std::uint32_t>(body.size() + 6));
    return std::string(as_text(head)) + body;
  };
  const std::string points =
      std::string("\3\0", 2).append(as_text(bytes_of(std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 2, 0})));
  const std::string faces(as_text(bytes_of(std::array<std::uint16_t, 5>{1, 0, 1, 2, 0})));
  const std::string file =
      chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, std::string("Sail\0", 5) +
                                                    chunk(0x4100, chunk(0x4110, points) + chunk(0x4120, faces)))));
  expect_triangle(read("a.3ds", file), {1, 0, -2}, {0, 1, 0});
  expect_triangle(read("a.3ds", file, {.own_units_and_axes = true}), {1, 0, -2}, {0, 1, 0});
}

TEST_F(Formats, ColladaIsConvertedAndKeepsShear) {
  const char* text =
      R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
    <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">0 0 0 1 0 0 0 2 0</float_array>
    <technique_common><accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
    </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1">
    <input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s"><node id="n" name="Sail"><matrix>1 1 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>
    <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
  const Model model = read("a.dae", text);
  expect_triangle(model, {1.5F, 0, -1}, {0, 1, 0});
  EXPECT_NE(find_node(model, "Sail"), none);
  expect_triangle(read("a.dae", text, {.own_units_and_axes = true}), {3, 2, 0}, {0, 0, 1});
}

TEST_F(Formats, ARealColladaCharacterStandsAndWalks) {
  GG_REQUIRE_SHARED();
  const Model model =
      read_model(test::shared_path("corpus/models/gazebo-walker-dae/walk.dae"), {}, log, test::host()).model;
  ASSERT_EQ(model.clips.size(), 1U);
  EXPECT_EQ(model.skins[0].joints.size(), 31U);
  Box box;
  for (const vec3 point : posed_positions(model, world_pose(model, &model.clips[0], 2))) box.add(point);
  EXPECT_NEAR(box.size().y, 1.8, 0.2);
  EXPECT_LT(std::max(box.size().x, box.size().z), 1.2);
}

TEST_F(Formats, BadFilesAreRefused) {
  const char* huge =
      "ply\nformat binary_little_endian 1.0\nelement vertex 900000000\nproperty float x\nproperty float y\nproperty "
      "float z\nend_header\n123456789012";
  EXPECT_EQ(test::refusal_of([&] { return read("a.ply", huge); }).code, "GB845");
  const char* cut =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 2\n"
      "property list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n\n";
  EXPECT_TRUE(test::refusal_of([&] { return read("a.ply", cut); }).message.contains("fewer lines"));
  EXPECT_EQ(test::refusal_of([&] { return read("a.dae", "<COLLADA><library_"); }).code, "GB845");
  EXPECT_EQ(test::refusal_of([&] { return read("a.stl", ""); }).code, "GB845");
  EXPECT_EQ(test::refusal_of([&] { return read("a.blend", "BLENDER"); }).code, "GB844");
}

}  // namespace
}  // namespace gg::sources
