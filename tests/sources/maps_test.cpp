#include <gmock/gmock.h>

#include "fbx_writer/sketch.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/profile/engines.hpp"
#include "greengames/sources/read.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::sources {
namespace {

using testing::ElementsAre;
using Links = std::vector<std::pair<std::string, std::string>>;

class Maps : public testing::Test {
 protected:
  Maps() {
    image("color.png", {9, 99, 0, 255});
    image("leaf.png", {9, 99, 0, 255, 9, 99, 0, 0});
    image("mask.png", {0, 0, 0, 255, 255, 255, 255, 255});
    image("black.png", {0, 0, 0, 255});
    image("rough.png", {55, 55, 55, 255});
    image("normal.png", {128, 128, 255, 255});
  }

  void image(const Path& path, Bytes rgba) {
    media::Bitmap bitmap(static_cast<int>(rgba.size() / 4), 1);
    bitmap.rgba = std::move(rgba);
    scratch.write(path, as_text(media::encode_png(bitmap)));
  }

  const Material& read(const Path& name, std::string_view content) {
    log = {};
    model = read_model(scratch.write(name, content), {}, log, test::host()).model;
    return model.materials.at(0);
  }

  /// A material with each of those files connected to its property. Every name starts with `prefix`.
  const Material& fbx(const Links& links, test::Props props = {}, const std::string& prefix = {},
                      const char* creator = "Maya") {
    test::Sketch sketch;
    sketch.creator = creator;
    const test::Id node = sketch.node("shape");
    sketch.triangle(node);
    for (test::Prop& prop : props) prop.name.insert(0, prefix);
    const test::Id material = sketch.material(node, "look", props);
    for (const auto& [property, file] : links) sketch.texture(material, prefix + property, file);
    return read("a.fbx", as_text(sketch.bytes()));
  }

  const Material& obj(const std::string& head) {
    return read("a.obj", head + "v 0 0 0 .5 .5 .5\nv 1 0 0 .5 .5 .5\nv 0 1 0 .5 .5 .5\nf 1 2 3\n");
  }

  [[nodiscard]] Bytes pixels(TextureSlot slot) const {
    const int index = model.materials.at(0).texture(slot).image;
    return index == none ? Bytes() : media::decode_image(model.images[index].bytes, "").rgba;
  }

  test::Scratch scratch;
  Diagnostics log;
  Model model;
};

TEST_F(Maps, AnFbxOpacityImageBecomesTheColoursAlpha) {
  EXPECT_EQ(fbx({{"DiffuseColor", "color.png"}, {"TransparentColor", "mask.png"}}).alpha_mode, AlphaMode::mask);
  EXPECT_EQ(pixels(TextureSlot::base_color), (Bytes{9, 99, 0, 0, 9, 99, 0, 255}));
  EXPECT_EQ(model.images.size(), 1U);
  EXPECT_EQ(fbx({{"TransparencyFactor", "rough.png"}}, {{"DiffuseColor", 1, 0, 0}}).base_color, vec4(1, 0, 0, 1));
  EXPECT_EQ(model.materials[0].alpha_mode, AlphaMode::blend);
  EXPECT_EQ(pixels(TextureSlot::base_color), (Bytes{255, 255, 255, 55}));
}

TEST_F(Maps, TheAlphaModeFollowsThePixels) {
  const auto mode = [&](const char* color, const char* opacity) {
    return fbx({{"DiffuseColor", color}, {"TransparentColor", opacity}}).alpha_mode;
  };
  EXPECT_EQ(mode("color.png", "color.png"), AlphaMode::opaque);
  EXPECT_EQ(mode("leaf.png", "leaf.png"), AlphaMode::mask);
  EXPECT_EQ(mode("color.png", "black.png"), AlphaMode::opaque);
  EXPECT_EQ(mode("lost.png", "lost.png"), AlphaMode::opaque);
  EXPECT_THAT(test::codes_of(log), ElementsAre("GB847"));
}

TEST_F(Maps, RoughnessAndMetalnessShareOneImage) {
  const auto blender = [&](const Links& links) { return fbx(links, {{"ReflectionFactor", 0.5}}, "", "Blender"); };
  EXPECT_EQ(blender({{"ShininessExponent", "rough.png"}, {"ReflectionFactor", "mask.png"}}).metallic, 1);
  EXPECT_EQ(pixels(TextureSlot::metallic_roughness), (Bytes{255, 55, 0, 255, 255, 55, 255, 255}));
  EXPECT_EQ(blender({{"ShininessExponent", "rough.png"}}).metallic, 0.5F);
  EXPECT_EQ(pixels(TextureSlot::metallic_roughness), (Bytes{255, 55, 255, 255}));
  EXPECT_EQ(blender({{"ReflectionFactor", "lost.png"}}).metallic, 0);
  EXPECT_THAT(test::codes_of(log), ElementsAre("GB847"));

  scratch.write("a.mtl", "newmtl m\nmap_Pr rough.png\nmap_Pm black.png\n");
  EXPECT_EQ(obj("mtllib a.mtl\nusemtl m\n").metallic, 1);
  EXPECT_EQ(pixels(TextureSlot::metallic_roughness), (Bytes{255, 55, 0, 255}));
}

TEST_F(Maps, EachMaterialOf3dsMaxKeepsItsTextures) {
  const Bytes color{9, 99, 0, 255};
  for (const auto& [tint, finish] : Links{{"basecolor", "roughness_map"}, {"baseColor", "Roughness_Map"}}) {
    fbx({{"base_color_map", "color.png"}, {finish, "rough.png"}},
        {{tint, 1}, {"metalness", 0}, {"roughness", 0}, {"useGlossiness", 2}}, "3dsMax|main|");
    EXPECT_EQ(pixels(TextureSlot::base_color), color);
    EXPECT_EQ(pixels(TextureSlot::metallic_roughness), (Bytes{55, 55, 55, 255}));
  }
  fbx({{"glossiness_map", "rough.png"}}, {{"baseColor", 1}, {"glossiness", 0}, {"useGlossiness", 1}}, "3dsMax|main|");
  EXPECT_EQ(pixels(TextureSlot::metallic_roughness), (Bytes{255, 200, 255, 255}));
  fbx({{"base_color_map", "color.png"}, {"bump_map", "normal.png"}},
      {{"base_color", 1}, {"base_metalness", 0}, {"specular_roughness", 0}}, "3dsMax|Parameters|");
  EXPECT_EQ(pixels(TextureSlot::base_color), color);
  EXPECT_FALSE(pixels(TextureSlot::normal).empty());
  fbx({{"texmap_diffuse", "color.png"}, {"texmap_bump", "rough.png"}}, {}, "3dsMax|maps|");
  EXPECT_EQ(pixels(TextureSlot::base_color), color);
  EXPECT_TRUE(pixels(TextureSlot::normal).empty());
}

TEST_F(Maps, AnEmbeddedImageThatIsNotBase64IsLookedForOnDisk) {
  test::Sketch sketch;
  const test::Id node = sketch.node("shape");
  sketch.triangle(node);
  sketch.texture(sketch.material(node, "look"), "DiffuseColor", "color.png", {}, {0, 0, 0});
  std::string text(as_text(sketch.bytes({.ascii = true})));
  read("a.fbx", text.replace(text.find("AAAA"), 4, "A*!A"));
  EXPECT_EQ(pixels(TextureSlot::base_color), (Bytes{9, 99, 0, 255}));
}

TEST_F(Maps, AHeightMapBecomesANormalMap) {
  // It rises to the right by one level a pixel, and so by about 1% of its width in all; and down by two.
  media::Bitmap ramp(256, 3);
  for (int at = 0; at < 256 * 3; ++at) {
    std::fill_n(&ramp.rgba[4 * at], 4, std::min(255, at % 256 + 2 * (at / 256)));
    ramp.rgba[4 * at + 3] = 255;
  }
  scratch.write("ramp.png", as_text(media::encode_png(ramp)));
  EXPECT_EQ(fbx({{"Bump", "ramp.png"}}, {{"BumpFactor", 2}}).normal_scale, 2);
  const Bytes normals = pixels(TextureSlot::normal);
  const auto middle = std::span(normals).subspan(ramp.offset(100, 1), 3);
  EXPECT_THAT(middle, ElementsAre(126, 130, 255));
}

TEST_F(Maps, ABumpMapsPixelsSayWhatItIs) {
  image("baked.png", {0, 0, 0, 255, 0, 0, 0, 255, 128, 128, 255, 255});
  fbx({{"Bump", "baked.png"}});
  EXPECT_THAT(pixels(TextureSlot::normal), ElementsAre(0, 0, 0, 255, 0, 0, 0, 255, 128, 128, 255, 255));
  image("world.png", {128, 128, 0, 255, 128, 128, 255, 255, 37, 128, 37, 255});
  fbx({{"Bump", "world.png"}});
  EXPECT_TRUE(pixels(TextureSlot::normal).empty());
  EXPECT_TRUE(test::text_of(log).contains("not in tangent space"));
}

TEST_F(Maps, AMapsChannelAndRangeAreFollowed) {
  scratch.write("a.mtl", "newmtl m\nmap_Pr -imfchan r -mm 0.2 2 color.png\nmap_Pm -imfchan g color.png\n");
  obj("mtllib a.mtl\nusemtl m\n");
  EXPECT_EQ(pixels(TextureSlot::metallic_roughness), (Bytes{255, 69, 99, 255}));
}

TEST_F(Maps, GlassWithAMapIsSeeThroughWhereTheMapSays) {
  const test::Props glass{{"baseColor", 1}, {"metalness", 0}, {"specularRoughness", 0}};
  EXPECT_EQ(fbx({{"transmission", "mask.png"}}, glass, "Maya|").alpha_mode, AlphaMode::blend);
  EXPECT_EQ(pixels(TextureSlot::base_color), (Bytes{255, 255, 255, 255, 255, 255, 255, 51}));
}

TEST_F(Maps, ASpecularMapMovesToAlpha) {
  scratch.write("a.mtl", "# Blender 4.2.0 MTL File\nnewmtl m\nmap_Ks rough.png\n");
  const Path path = scratch.write("a.obj", "usemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  model = read_model(path, {.profile = profile::gltf}, log, test::host()).model;
  const int image = model.materials.at(0).extensions.at(0).maps.at(0).texture.image;
  EXPECT_EQ(media::decode_image(model.images.at(image).bytes, "").rgba, (Bytes{255, 255, 255, 55}));
}

TEST_F(Maps, AScansTextureIsNotDarkenedByItsVertexColours) {
  scratch.write("a.mtl", "newmtl scan\nmap_Kd color.png\nnewmtl lost\nmap_Kd lost.png\n");
  obj("mtllib a.mtl\nusemtl scan\n");
  EXPECT_TRUE(model.meshes[0].primitives[0].colors.empty());
  obj("mtllib a.mtl\nusemtl lost\n");
  EXPECT_EQ(model.meshes[0].primitives[0].colors.size(), 3U);
}

TEST_F(Maps, AnObjThatNamesNoMaterialFileUsesItsNamesakeAndWarnsOfWhatThatLacks) {
  scratch.write("a.mtl", "newmtl red\nKd 1 0 0\n");
  EXPECT_EQ(obj("usemtl red\n").base_color, vec4(1, 0, 0, 1));
  EXPECT_THAT(test::codes_of(log), ElementsAre());
  obj("mtllib a.mtl\nusemtl blue\n");
  EXPECT_THAT(test::codes_of(log), ElementsAre("GB849"));
}

/// Two triangles that share an edge, with a seam along it.
std::string seamed_ply(const std::string& format, const std::string& comments) {
  std::string text = "ply\nformat " + format + " 1.0\n" + comments +
                     "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement face 2\n"
                     "property list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n";
  const auto put = [&](auto number) {
    std::string bytes(as_text(bytes_of(std::span(&number, 1))));
    if (format == "binary_big_endian") std::ranges::reverse(bytes);
    text += format == "ascii" ? std::to_string(number) + ' ' : bytes;
  };
  const std::string end = format == "ascii" ? "\n" : "";
  const std::array<vec3, 4> points{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
  for (const vec3 point : points) {
    for (int axis = 0; axis < 3; ++axis) put(point[axis]);
    text += end;
  }
  for (int face = 0; face < 2; ++face) {
    put(std::uint8_t{3});
    for (const int vertex : {0, face + 1, face + 2}) put(vertex);
    put(std::uint8_t{6});
    for (const int vertex : {0, face + 1, face + 2}) {
      put(points[vertex].x + 2.F * static_cast<float>(face));
      put(points[vertex].y);
    }
    text += end;
  }
  return text;
}

TEST_F(Maps, APlyKeepsTheSeamsOfUvsStoredByFace) {
  const std::string one = "comment TextureFile color.png\n";
  for (const char* format : {"ascii", "binary_little_endian", "binary_big_endian"}) {
    read("a.ply", seamed_ply(format, one));
    EXPECT_EQ(pixels(TextureSlot::base_color), (Bytes{9, 99, 0, 255})) << format;
    EXPECT_THAT(test::codes_of(log), ElementsAre());
    const Primitive& shape = model.meshes.at(0).primitives.at(0);
    ASSERT_EQ(shape.indices.size(), 6U);
    for (std::size_t corner = 0; corner < 6; ++corner) {
      const vec3 point = shape.positions[shape.indices[corner]];
      EXPECT_EQ(shape.uvs.at(0)[shape.indices[corner]], vec2(point.x + (corner < 3 ? 0 : 2), 1 - point.y)) << format;
    }
  }
  read("a.ply", seamed_ply("ascii", one + "comment TextureFile leaf.png\n"));
  EXPECT_THAT(test::codes_of(log), ElementsAre("GB867"));
  const std::string whole = seamed_ply("binary_little_endian", one);
  EXPECT_EQ(test::refusal_of([&] { return read("a.ply", whole.substr(0, whole.size() - 5)); }).code, "GB845");
}

}  // namespace
}  // namespace gg::sources
