#include <fmt/format.h>

#include <algorithm>

#include "greengames/model/pose.hpp"
#include "greengames/obj/read.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::obj {
namespace {

class Obj : public testing::Test {
 protected:
  Model read(std::string_view text, const Host& host = {}) {
    const auto load = [&](std::string_view name) {
      return name == "Ship.mtl" ? std::optional(MaterialFile{"Ship.mtl", {mtl.begin(), mtl.end()}}) : std::nullopt;
    };
    const auto keep = [&](Model& model, std::span<const SeparateMaps> given) {
      maps.assign_range(given);
      images = model.images;
    };
    return obj::read(bytes_of(text), {.file = "boats/Ship.obj", .load_materials = load, .merge_maps = keep}, log, host);
  }

  Primitive shape(std::string_view text) { return read(text).meshes.at(0).primitives.at(0); }

  std::string mtl;
  std::vector<SeparateMaps> maps;
  std::vector<Image> images;
  Diagnostics log;
};

const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

TEST_F(Obj, EveryWayOfWritingATriangleIsTheSame) {
  const Primitive expected = shape(points + "f 1 2 3\n");
  for (const std::string& text :
       {points + "f -3 -2 -1",
        points + "f 1//9 2/7 3/ # none of those exist\n",
        "f 1 2 3\n" + points,
        {"\xef\xbb\xbfv 0 0 0\r\n\tv  +1.0 0 0 1\r\nv 0 10e-1 0\r\nf 1 \\\r\n 2 3\r\nl 1 2\r\n"},
        {"v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r"},
        points + "vn -1.#IND -1.#IND nan\nf 1//1 2//1 3//1\n"}) {
    EXPECT_EQ(shape(text), expected) << text;
  }
}

TEST_F(Obj, ConcavePolygonsKeepTheirOutline) {
  const Primitive arrow = shape("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 4 2 0\nv 2 2.5 0\nv 0 2 0\nf 1 2 3 4 5 6\n");
  float area_covered = 0;
  for (std::size_t i = 0; i < arrow.indices.size(); i += 3) {
    const auto at = [&](int k) { return arrow.positions[arrow.indices[i + k]]; };
    const float doubled = glm::cross(at(1) - at(0), at(2) - at(0)).z;
    EXPECT_GT(doubled, 0);
    area_covered += doubled / 2;
  }
  EXPECT_FLOAT_EQ(area_covered, 7);
}

TEST_F(Obj, ObjectsAndGroupsBecomeNodes) {
  const Model model = read(
      points +
      "f 1 2 3\ng Deck\nf 1 2 3\no Main Mast\ng Main Mast\nf 1 2 3\ng Sail\nf 1 2 3\nusemtl b\nf 1 2 3\ng Empty\n");
  ASSERT_EQ(model.nodes.size(), 4U);
  for (const char* name : {"Ship", "Deck", "Main Mast", "Sail"})
    EXPECT_NE(model.nodes.at(find_node(model, name)).mesh, none);
  EXPECT_EQ(model.nodes[3].parent, 2);
  EXPECT_EQ(model.meshes[3].primitives.size(), 2U);
}

TEST_F(Obj, SmoothingGroupsAndVertexColoursCount) {
  const std::string roof = "v 0 0 0 255 0 0\nv 0 1 0 0 255 0\nv 2 0 -1 0 0 0\nv -2 0 -1 0 0 0\n",
                    faces = "f 1 3 2\nf 1 2 4\n";
  EXPECT_EQ(shape(roof + "s off\n" + faces).positions.size(), 6U);
  const Model smooth = read(roof + "s 1\n" + faces);
  const Primitive& primitive = smooth.meshes[0].primitives[0];
  EXPECT_LT(glm::distance(primitive.normals[0], vec3(0, 0, 1)), 1e-6F);
  EXPECT_EQ(primitive.colors[0] * smooth.materials[0].base_color, vec4(1, 0, 0, 1));
  EXPECT_EQ(primitive.colors[2], vec4(0, 1, 0, 1));
}

TEST_F(Obj, MaterialOptionsAreApplied) {
  mtl = "newmtl old wood\nTr 0.25\nPr 0.5\nKe 0.5\nmap_Kd -s 2 4 1 -o 0.5 0 -bm 1 -clamp on old wood.png\n";
  const Model model = read("mtllib renamed.mtl\n" + points + "vt 1 1\nusemtl old wood\nf 1/1 2/1 3/1\n");
  EXPECT_EQ(model.images.at(0).path, "old wood.png");
  EXPECT_EQ(model.meshes[0].primitives[0].uvs.at(0)[0], vec2(2.5F, -3));
  const Material& wood = model.materials[0];
  EXPECT_EQ(std::tuple(wood.base_color.a, wood.roughness, wood.emissive.b), std::tuple(0.75F, 0.5F, 0.5F));
  EXPECT_EQ(wood.texture(TextureSlot::base_color).wrap_u, Wrap::clamp);
}

TEST_F(Obj, SeparateMapsGoToTheCaller) {
  mtl = "newmtl a\nmap_d mask.png\nmap_Pr rough.png\n";
  read(points + "usemtl a\nf 1 2 3\n");
  EXPECT_EQ(images.at(maps.at(0).opacity.image).path, "mask.png");
  EXPECT_EQ(images.at(maps.at(0).roughness.image).path, "rough.png");
}

TEST_F(Obj, EachMapHasItsOwnOptions) {
  mtl =
      "newmtl a\nmap_Kd -mm 0 0,5 -blendu off -blendv off -texres 512 -s 2 2 my wood.png # oak\n"
      "norm -t 1 1 1 -o 0 0.25 -unknown -bm 0.5 -n.png\nmap_d -imfchan r -mm 1 -1 mask.png\n"
      "newmtl b\nbump heights 2.png -bm 0.25 -imfchan l\n";
  const Model model = read(points + "vt 1 0.5\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 2/1 3/1\n");
  const Material& a = model.materials.at(0);
  const Texture &color = a.texture(TextureSlot::base_color), &normal = a.texture(TextureSlot::normal);
  EXPECT_EQ(model.images.at(color.image).path, "my wood.png");
  EXPECT_EQ(model.images.at(normal.image).path, "-n.png");
  EXPECT_EQ(std::tuple(a.base_color.r, a.normal_scale, color.nearest), std::tuple(0.5F, 0.5F, true));
  EXPECT_EQ(model.meshes[0].primitives[0].uvs.at(color.uv_set)[0], vec2(2, 0));
  EXPECT_EQ(model.meshes[0].primitives[0].uvs.at(normal.uv_set)[0], vec2(1, 0.25F));
  EXPECT_TRUE(maps.at(0).opacity_scale == MapScale(MapChannel::red, 1, -1));
  EXPECT_EQ(images.at(maps.at(1).bump.image).path, "heights 2.png");
  EXPECT_EQ(maps[1].height_channel, MapChannel::brightness);
  EXPECT_EQ(model.materials.at(1).normal_scale, 0.25F);
}

TEST_F(Obj, EachExportersMaterialMeansWhatItMeant) {
  const auto material = [&](const std::string& header, const std::string& statements) {
    mtl = header + "\nnewmtl a\n" + statements;
    return read(points + "usemtl a\nf 1 2 3\n").materials.at(0);
  };
  const std::string versioned = "# Blender 4.2.0 MTL File: 'None'", older = "# Blender MTL File: 'None'";
  EXPECT_NEAR(material(versioned, "Ns 490").roughness, 0.3, 1e-5);
  EXPECT_NEAR(material(older, "Ns 323.999994").roughness, 0.4, 1e-5);
  EXPECT_NEAR(material(older, "Ns 250").roughness, 0.5, 1e-5);
  EXPECT_NEAR(material(older, "Ns 56.862745\nKs 0.5").roughness, 0.5, 1e-5);  // A hardness of 30.
  EXPECT_NEAR(material("", "Ns 30\nKs 0.5").roughness, 0.5, 1e-5);
  EXPECT_EQ(material(versioned, "Ka 0.75\nillum 3").metallic, 0.75F);
  EXPECT_EQ(material(versioned, "Ka 1\nillum 2").metallic, 0);
  EXPECT_EQ(material("", "Ka 1\nillum 3").metallic, 0);
  EXPECT_TRUE(material(older, "illum 0").unlit);
  EXPECT_FALSE(material("", "illum 0").unlit);

  EXPECT_LT(material(versioned, "Tf 1 1 1\nd 1").base_color.a, 0.4F);
  EXPECT_EQ(material("", "illum 4\nTf 0.5 0.5 0.5").base_color.a, 0.5F);
  EXPECT_EQ(material("", "illum 4\nTf 1 1 1").base_color.a, 1);
  EXPECT_EQ(material("", "illum 2\nd 1\nTf 1 1 1\nNi 1.5").base_color.a, 1);
  EXPECT_LT(glm::distance(material("", "illum 7\nTf 0 1 0\nNi 1.5").base_color, vec4(0, 1, 0, 0.35F)), 0.01F);

  EXPECT_EQ(material("", "Kd 0,75 0,25 0\nd -halo 0,5").base_color, vec4(0.75F, 0.25F, 0, 0.5F));
  EXPECT_EQ(material("", "Kd 255 0 0").base_color, vec4(1, 0, 0, 1));
  EXPECT_NE(material("", "map_Ka scan.jpg").texture(TextureSlot::base_color).image, none);
  material(versioned, "map_Ns r.png\nmap_refl m.png");
  EXPECT_TRUE(maps.at(0).roughness_scale == MapScale());
  EXPECT_EQ(images.at(maps[0].metalness.image).path, "m.png");
  material("", "Ns 30\nmap_Ns shine.png\nrefl sky.png");
  EXPECT_TRUE(maps.at(0).roughness_scale == MapScale(MapChannel::usual, 1, -0.5F));
  EXPECT_EQ(maps[0].metalness.image, none);
}

TEST_F(Obj, VertexColoursReplaceAGreyAndLeaveAColourAlone) {
  const auto seen = [&](const std::string& diffuse) {
    mtl = "newmtl a\nKd " + diffuse;
    const Model model = read("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nusemtl a\nf 1 2 3\n");
    const Primitive& primitive = model.meshes.at(0).primitives.at(0);
    return model.materials.at(primitive.material).base_color *
           (primitive.colors.empty() ? vec4(1) : primitive.colors[0]);
  };
  EXPECT_EQ(seen("0.8 0.8 0.8"), vec4(1, 0, 0, 1));
  EXPECT_EQ(seen("0 0.5 0"), vec4(0, 0.5F, 0, 1));
}

TEST_F(Obj, PbrStatementsBecomeExtensionsWhereTheProfileAllows) {
  const std::string text = "newmtl a\nPc 0.5\nPcr 0.25\nPs 1\nNi 1.33\naniso 0.5\n";
  const auto load = [&](std::string_view) { return MaterialFile{"a.mtl", {text.begin(), text.end()}}; };
  const auto extensions = [&](const profile::Profile& profile) {
    return obj::read(bytes_of(points + "usemtl a\nf 1 2 3\n"),
                     {.file = "a.obj", .load_materials = load, .profile = profile}, log)
        .materials.at(0)
        .extensions;
  };
  EXPECT_TRUE(extensions(profile::contract).empty());
  const std::vector<MaterialExtension> all = extensions(profile::gltf);
  ASSERT_EQ(all.size(), 4U);
  EXPECT_EQ(all[0].factors, R"({"clearcoatFactor":0.5,"clearcoatRoughnessFactor":0.25})");
  EXPECT_EQ(all[2].factors, R"({"ior":1.33})");
}

TEST_F(Obj, AMaterialFileInWindows1252IsReadAndNamed) {
  mtl = "newmtl ca\xf1\xf3n\nmap_Kd \xe1rbol.png\n";
  for (const char* name : {"ca\xf1\xf3n", "cañón"}) {
    log = {};
    const Model model = read(points + "usemtl " + name + "\nf 1 2 3\n");
    EXPECT_EQ(model.materials.at(0).name, "cañón");
    EXPECT_EQ(model.images.at(0).path, "árbol.png");
    EXPECT_TRUE(std::ranges::contains(test::codes_of(log), "GB809"));
  }
}

TEST_F(Obj, NeedsNoCallback) {
  const Model model = obj::read(bytes_of("mtllib a.mtl\nusemtl a\n" + points + "f 1 2 3"), {}, log);
  EXPECT_EQ(model.materials.at(0).base_color, vec4(vec3(0.6F), 1));
  EXPECT_EQ(test::codes_of(log), std::vector<std::string>{"GB849"});
}

TEST_F(Obj, FaultsNameTheirLine) {
  for (const char* line : {"f 1 2 4", "f 1 2 0", "f 1 2 -4", "f 1 2 3x", "f 1 2 99999999999", "v 1 2", "v 1 2 nan",
                           "v 1,5 0 0", "vt 0,5 1"}) {
    const Diagnostic fault = test::refusal_of([&] { return read(points + line); });
    EXPECT_EQ(fault.code, "GB866") << line;
    EXPECT_EQ(fault.place.line, 4) << line;
  }
  EXPECT_TRUE(test::refusal_of([&] { return read("\xff\xfev"); }).message.contains("UTF-16"));
}

TEST_F(Obj, EveryTruncationIsReadOrRefused) {
  const std::string text =
      "mtllib a.mtl\no a\n" + points + "vt 0 1\nvn 0 0 1\ns 1\nusemtl m\nf 1/1/1 \\\n 2/1/1 -1/1/1 1 2\n";
  for (std::size_t size = 0; size < text.size(); ++size) {
    const std::vector<char> cut(text.data(), text.data() + size);
    const std::string code = name_of(test::refusal_of([&] { return read({cut.data(), cut.size()}); }).code);
    EXPECT_TRUE(code.empty() || code == "GB866") << size;
  }
}

TEST_F(Obj, PiecesJoinUpWhateverTheThreads) {
  constexpr int triangles = 12'000;
  std::string text;
  for (int i = 0; i < triangles; ++i) text += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 \\\n1\nf -3 -2 -1\n", i);
  const Primitive alone = shape(text);
  EXPECT_EQ(read(text, test::host()).meshes.at(0).primitives.at(0), alone);
  ASSERT_EQ(alone.indices.size(), 3U * triangles);
  for (int i = 0; i < triangles; ++i) ASSERT_EQ(alone.positions[alone.indices[3 * i + 2]], vec3(i, 0, 1));
}

}  // namespace
}  // namespace gg::obj
