#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "builder.hpp"
#include "greengames/model/pose.hpp"
#include "support/environment.hpp"

namespace gg::gltf {
namespace {

TEST(ReadGeometry, StripsAndFansKeepOneWinding) {
  for (const auto& [mode, points] : {std::pair{5, std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}},
                                     {6, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0}}}) {
    Builder file;
    file.floats(points, 3);
    const Model model = file.read_primitive(fmt::format(R"("attributes":{{"POSITION":0}},"mode":{})", mode));
    EXPECT_EQ(count_triangles(model), 3U);
    for (const vec3 normal : only_primitive(model).normals) EXPECT_EQ(normal, vec3(0, 0, 1));
  }
}

TEST(ReadGeometry, LinesAreDroppedAndReported) {
  Builder file;
  file.triangle();
  EXPECT_TRUE(file.read_primitive(R"("attributes":{"POSITION":0},"mode":3)").meshes.empty());
  EXPECT_TRUE(test::text_of(file.log).contains("points or lines"));
}

TEST(ReadGeometry, QuantisedAndInterleavedAttributes) {
  Builder file;
  file.view(bytes_of(std::vector<std::int16_t>{0, 0, 0, 9, -32768, 0, 0, 9, 0, 32767, 0, 9}), R"(,"byteStride":8)");
  file.accessor(R"("bufferView":0,"componentType":5122,"normalized":true,"count":3,"type":"VEC3")");
  file.accessor(std::vector<std::uint8_t>{255, 0, 51, 255, 0, 51, 255, 0, 51}, 3, 5121, R"(,"normalized":true)");
  const Model model = file.read_primitive(R"("attributes":{"POSITION":0,"COLOR_0":1})");
  EXPECT_EQ(only_primitive(model).positions, (std::vector<vec3>{{0, 0, 0}, {-1, 0, 0}, {0, 1, 0}}));
  EXPECT_EQ(only_primitive(model).colors[0], vec4(1, 0, 0.2F, 1));
}

TEST(ReadGeometry, SparseValuesReachPrimitivesThatUsePartOfABuffer) {
  Builder file;
  file.view(bytes_of(std::vector<std::uint8_t>{1, 5, 8}));
  file.view(bytes_of(std::vector<float>{7, 7, 7, 2, 0, 0, 0, 3, 0}));
  file.accessor(R"("componentType":5126,"count":9,"type":"VEC3","sparse":{"count":3,)"
                R"("indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":1}})");
  file.accessor(std::vector<std::uint16_t>{2, 5, 8}, 1, 5123);
  EXPECT_EQ(rest_box(file.read_primitive(R"("attributes":{"POSITION":0},"indices":1)")).max, vec3(2, 3, 0));
}

TEST(ReadGeometry, MorphsAreBakedAtEachNodesWeights) {
  Builder file;
  file.triangle();
  file.floats({0, 0, 2, 0, 0, 2, 0, 0, 2}, 3);
  const Model model = file.read(
      R"("nodes":[{"mesh":0},{"mesh":0,"weights":[-1]}],)"
      R"("meshes":[{"weights":[0.25],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":1}]}]}])");
  EXPECT_EQ(rest_box(model).max.z, 0.5F);
  EXPECT_EQ(rest_box(model).min.z, -2);
}

TEST(ReadGeometry, KeepsTheFourStrongestOfEightWeights) {
  Builder file;
  file.triangle();
  const auto thrice = [](auto values) {
    auto all = values;
    for (int copy = 1; copy < 3; ++copy) all.append_range(values);
    return all;
  };
  file.accessor(thrice(std::vector<std::uint8_t>{0, 1, 2, 3}), 4, 5121);
  file.floats(thrice(std::vector<float>{0.05F, 0.2F, 0.1F, 0.15F}), 4);
  file.accessor(thrice(std::vector<std::uint8_t>{4, 0, 0, 0}), 4, 5121);
  file.floats(thrice(std::vector<float>{0.55F, 0, 0, 0}), 4);
  const Model model = file.read(
      R"("nodes":[{},{},{},{},{},{"mesh":0,"skin":0}],"skins":[{"joints":[0,1,2,3,4]}],"meshes":[{"primitives":)"
      R"([{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4}}]}])");
  EXPECT_EQ(only_primitive(model).joints[0], glm::u16vec4(4, 1, 3, 2));
  EXPECT_FLOAT_EQ(only_primitive(model).weights[0].x, 0.55F);
}

TEST(ReadGeometry, ALoneWeightIsExactlyOne) {
  Builder file;
  file.triangle();
  file.accessor(std::vector<std::uint8_t>(12), 4, 5121);
  file.floats({1.0000002F, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
  const Model model = file.read(R"("nodes":[{"mesh":0,"skin":0}],"skins":[{"joints":[0]}],"meshes":[{"primitives":)"
                                R"([{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}])");
  EXPECT_EQ(only_primitive(model).weights[0].x, 1);
}

TEST(ReadGeometry, Meshopt) {
  const std::vector<float> points{0, 0, 0, 4, 0, 0, 0, 5, 0};
  Bytes packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), points.data(), 3, 12));
  for (const std::size_t cut : {0, 9}) {
    Builder file;
    file.view(
        packed,
        fmt::format(
            R"(,"extensions":{{"EXT_meshopt_compression":{{"buffer":0,"byteLength":{},"byteStride":12,"count":3,"mode":"ATTRIBUTES"}}}})",
            packed.size() - cut));
    file.accessor(R"("bufferView":0,"componentType":5126,"count":3,"type":"VEC3")");
    const auto read = [&] { return file.read_primitive(R"("attributes":{"POSITION":0})"); };
    if (cut == 0) {
      EXPECT_EQ(rest_box(read()).max, vec3(4, 5, 0));
    } else {
      EXPECT_EQ(test::refusal_of(read).code, "GB812");
    }
  }
}

TEST(ReadGeometry, Draco) {
  draco::TriangleSoupMeshBuilder soup;
  soup.Start(1);
  const int position = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const vec3 a(0), b(4, 0, 0), c(0, 5, 0);
  soup.SetAttributeValuesForFace(position, draco::FaceIndex(0), &a, &b, &c);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok());
  for (std::size_t size = 1; size <= packed.size(); ++size) {
    Builder file;
    file.view(bytes_of(std::string_view(packed.data(), size)));
    file.accessor(R"("componentType":5126,"count":3,"type":"VEC3")");
    const auto read = [&] {
      return file.read_primitive(
          R"("attributes":{"POSITION":0},"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}})");
    };
    if (size == packed.size()) {
      EXPECT_EQ(rest_box(read()).max, vec3(4, 5, 0));
    } else {
      EXPECT_EQ(test::refusal_of(read).code, "GB812") << size;
    }
  }
}

TEST(ReadGeometry, RefusesHugeClaimsBeforeAllocating) {
  Builder file;
  file.accessor(R"("componentType":5126,"count":1000000000,"type":"VEC3")");
  EXPECT_EQ(test::refusal_of([&] { return file.read_primitive(R"("attributes":{"POSITION":0})"); }).code, "GB811");
}

TEST(ReadGeometry, RefusesAnAccessorPastItsView) {
  Builder file;
  file.triangle();
  file.accessor(R"("bufferView":0,"byteOffset":4,"componentType":5126,"count":3,"type":"VEC3")");
  const Diagnostic refusal = test::refusal_of([&] { return file.read_primitive(R"("attributes":{"POSITION":1})"); });
  EXPECT_EQ(refusal.message, "accessor 1 reaches past the end of its buffer view");
}

}  // namespace
}  // namespace gg::gltf
