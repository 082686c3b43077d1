#include <numbers>

#include "reading.hpp"

namespace gg::test {
namespace {

constexpr const char *old_blender = "Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.17",
                     *new_blender = "Blender (stable FBX IO) - 4.2.1 LTS - 5.12.3";

/// The model of a triangle whose material `dress` completes.
Model dressed(const Props& props, const auto& dress, const char* creator = "Maya",
              const fbx::ReadOptions& options = {"a.fbx"}) {
  Sketch sketch;
  sketch.material_template = {{"ReflectionFactor", 1}};
  sketch.creator = creator;
  const Id node = sketch.node("shape");
  sketch.triangle(node, {layer_element("UV", "AllSame", {"UV", {Doubles{0.5, 0.25}}}, {}, "first"),
                         layer_element("UV", "AllSame", {"UV", {Doubles{1, 0}}}, {}, "second")});
  dress(sketch, sketch.material(node, "look", props));
  return read(sketch, options);
}

Material material_with(const Props& props, const char* creator = "Maya") {
  return dressed(props, [](Sketch&, Id) {}, creator).materials.at(0);
}

TEST(FbxMaterial, IsOpaqueAndNotMetallicUnlessTheFileSaysSo) {
  EXPECT_EQ(material_with({}).metallic, 0);
  for (const double clear : {0, 1}) {
    const Material material = material_with({{"DiffuseColor", 1, 0.5, 0},
                                             {"DiffuseFactor", 0.8},
                                             {"ReflectionFactor", 1},
                                             {"TransparencyFactor", 1},
                                             {"TransparentColor", clear, clear, clear}});
    EXPECT_TRUE(near(material.base_color, {0.8F, 0.4F, 0}));
    EXPECT_EQ(material.metallic, 0);
    EXPECT_EQ(material.alpha_mode, AlphaMode::opaque);
  }
  EXPECT_EQ(material_with({{"Opacity", 0.5}}).alpha_mode, AlphaMode::blend);
  EXPECT_FLOAT_EQ(material_with({{"TransparencyFactor", 0.25}}).base_color.a, 0.75F);
}

TEST(FbxMaterial, PhysicalShadersKeepTheirValues) {
  const auto finish = [](const Material& material) {
    return vec3(material.base_color.g, material.metallic, material.roughness);
  };
  const vec3 expected(0.5F, 1, 0.25F);
  EXPECT_TRUE(
      near(finish(material_with({{"DiffuseColor", 0.5}, {"ReflectionFactor", 1}, {"Shininess", 56.25}}, "Blender")),
           expected));
  EXPECT_TRUE(near(finish(material_with({{"Maya|base_color", 0.5}, {"Maya|metallic", 1}, {"Maya|roughness", 0.25}})),
                   expected));
  EXPECT_TRUE(
      near(finish(material_with(
               {{"Maya|baseColor", 1}, {"Maya|base", 0.5}, {"Maya|metalness", 1}, {"Maya|specularRoughness", 0.25}})),
           expected));
  const std::string max = "3dsMax|Parameters|";
  EXPECT_TRUE(near(
      finish(material_with(
          {{max + "base_color", 0.5}, {max + "metalness", 1}, {max + "roughness", 0.75}, {max + "roughness_inv", 1}})),
      expected));
}

TEST(FbxMaterial, TexturesAreEmbeddedOrNamedAndEachImageIsListedOnce) {
  const Model model = dressed({{"DiffuseColor", 0.2}}, [](Sketch& sketch, Id material) {
    sketch.texture(material, "TransparentColor", "skin.png", {}, {7, 8});
    sketch.texture(material, "DiffuseColor", "skin.png", {{"WrapModeV", 1}});
    const Id layered = sketch.object("LayeredTexture", "stack", "");
    sketch.connect(layered, material, "NormalMap");
    sketch.texture(layered, "", "maps\\bumps.tga");
  });
  const Material& material = model.materials.at(0);
  ASSERT_EQ(model.images.size(), 2U);
  EXPECT_EQ(model.images[material.texture(TextureSlot::base_color).image].bytes, (Bytes{7, 8}));
  EXPECT_EQ(model.images[material.texture(TextureSlot::normal).image].path, "maps\\bumps.tga");
  EXPECT_EQ(material.texture(TextureSlot::base_color).wrap_v, Wrap::clamp);
  EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
  EXPECT_TRUE(material.base_color == vec4(1));
}

TEST(FbxMaterial, AnOslBitmapNamesItsFileInAProperty) {
  const Model model = dressed({}, [](Sketch& sketch, Id material) {
    const Id texture = sketch.object("Texture", "", "", {{"3dsMax|OSLBitmap3|Filename", "skin.png"}});
    sketch.connect(texture, material, "DiffuseColor");
  });
  EXPECT_EQ(model.images.at(0).path, "skin.png");
}

TEST(FbxMaterial, ATexturesUvSetAndPlacementGoIntoTheMesh) {
  const Model model = dressed({}, [](Sketch& sketch, Id material) {
    sketch.texture(material, "DiffuseColor", "a.png",
                   {{"UVSet", "second"}, {"Scaling", 3, 1, 1}, {"Rotation", 0, 0, 90}, {"Translation", 0.5, 0, 0}});
    sketch.texture(material, "NormalMap", "b.png");
  });
  const auto uv = [&](TextureSlot slot) {
    return vec3(first_primitive(model).uvs.at(model.materials[0].texture(slot).uv_set)[0], 0);
  };
  EXPECT_TRUE(near(uv(TextureSlot::base_color), {0.5F, -2, 0}));
  EXPECT_TRUE(near(uv(TextureSlot::normal), {0.5F, 0.75F, 0}));
}

TEST(FbxMaterial, EachBlenderMeansItsOwnThingByReflectionAndShininess) {
  EXPECT_EQ(material_with({}, old_blender).metallic, 0);
  EXPECT_EQ(material_with({{"ReflectionColor", 1}}, old_blender).metallic, 1);
  EXPECT_EQ(material_with({{"ReflectionColor", 1}}, new_blender).metallic, 1);
  const Props hardness_30{{"Shininess", 29 / 5.1}, {"SpecularColor", 1}};
  EXPECT_NEAR(material_with(hardness_30, old_blender).roughness, 0.5, 1e-4);
}

TEST(FbxMaterial, EachExporterPlacesATextureInItsOwnTerms) {
  const auto placed = [](const Props& props, const char* creator) {
    const auto dress = [&](Sketch& sketch, Id look) { sketch.texture(look, "DiffuseColor", "a.png", props); };
    const vec2 uv = first_primitive(dressed({}, dress, creator)).uvs.at(0).at(0);
    return vec3(uv.x, 1 - uv.y, 0);  // Of the file's (0.5, 0.25).
  };
  EXPECT_TRUE(
      near(placed({{"Scaling", 0.25, 0.5, 1}, {"Rotation", 0, 0, -std::numbers::pi / 2}, {"Translation", 3, 0, 0}},
                  new_blender),
           {2.5F, 2, 0}));
  EXPECT_TRUE(near(placed({{"Scaling", 2, 2, 1}}, old_blender), {0.5F, 0, 0}));
  const std::string osl = "3dsMax|UberBitmap2|";
  EXPECT_TRUE(near(
      placed({{osl + "Filename", "a.png"}, {osl + "Tiling", 4, 2, 1}, {osl + "Scale", 2}, {osl + "Offset", 0.25, 0, 0}},
             "Max"),
      {0.5F, 0.25F, 0}));
  EXPECT_TRUE(
      near(placed({{"3dsMax|ai_image|filename", "a.png"}, {"3dsMax|ai_image|sscale", 3}}, "Max"), {1.5F, 0.25F, 0}));
}

std::string color_path(const Model& model) {
  const int image = model.materials.at(0).texture(TextureSlot::base_color).image;
  return image == none ? "" : model.images[image].path;
}

TEST(FbxMaterial, AColourMapIsFoundWhereverItHangs) {
  const auto on = [](const char* property, const Props& props = {}) {
    return color_path(dressed(props, [&](Sketch& sketch, Id look) {
      sketch.texture(look, property,
                     "monta\xf1"
                     "a.png");
    }));
  };
  for (const char* property : {"", "AmbientColor", "DiffuseFactor", "Maya|diffuse_color", "Maya|TEX_color_map",
                               "_MainTex", "3dsMax|maps|texmap_diffuse", "3dsMax|CoronaPhysicalMtlPb|baseTexmap",
                               "3dsMax|standard_surface Parameters/Connections|base_color.shader"}) {
    EXPECT_EQ(on(property), "montaña.png") << property;
  }
  for (const char* property : {"SpecularColor", "ReflectionColor", "Maya|TEX_global_diffuse_cube"})
    EXPECT_EQ(on(property), "");
  EXPECT_EQ(on("3dsMax|maps|texmap_diffuse", {{"3dsMax|maps|texmap_diffuse_on", 0}}), "");

  Sketch sketch;
  const Id node = sketch.node("old");
  sketch.triangle(node);
  sketch.texture(node, "", "own.png");
  EXPECT_EQ(color_path(read(sketch)), "own.png");
}

TEST(FbxMaterial, OfLayersAndGraphsThePictureIsTakenBeforeTintsAndMasks) {
  EXPECT_EQ(color_path(dressed({},
                               [](Sketch& sketch, Id look) {
                                 const Id layers =
                                     sketch.object("LayeredTexture", "", "", {}, {{"BlendModes", {2, 5}}});
                                 sketch.connect(layers, look, "DiffuseColor");
                                 for (const char* path : {"dirt.png", "brick.png"}) sketch.texture(layers, "", path);
                               })),
            "brick.png");
  EXPECT_EQ(color_path(dressed({},
                               [](Sketch& sketch, Id look) {
                                 const Id mix = sketch.object("Texture", "", "");
                                 sketch.connect(mix, look, "DiffuseColor");
                                 sketch.texture(mix, "3dsMax|parameters|mask", "mask.png");
                                 Id last = mix;
                                 for (int depth = 0; depth < 9; ++depth) {
                                   const Id next = sketch.object("Texture", "", "");
                                   sketch.connect(next, last, "input");
                                   sketch.connect(mix, last = next, "loop");
                                 }
                                 sketch.texture(last, "input", "deep.png");
                               })),
            "deep.png");
}

TEST(FbxMaterial, ANormalMapKeepsItsStrength) {
  const auto strength = [](const Props& props, const char* property, const char* creator = "Maya") {
    const auto dress = [&](Sketch& sketch, Id look) { sketch.texture(look, property, "n.png"); };
    const Material material = dressed(props, dress, creator).materials.at(0);
    return material.texture(TextureSlot::normal).image == none ? -1 : material.normal_scale;
  };
  EXPECT_EQ(strength({{"BumpFactor", 0.25}}, "NormalMap", new_blender), 0.25F);
  EXPECT_EQ(strength({{"BumpFactor", 0}}, "NormalMap"), 1);
  Props standard{{"Maya|baseColor", 1},
                 {"Maya|metalness", 0},
                 {"Maya|specularRoughness", 1},
                 {"Maya|normalCameraFactor", 0.5},
                 {"Maya|normalCameraUsedAs", 1}};
  EXPECT_EQ(strength(standard, "Maya|normalCamera"), 0.5F);
  standard.emplace_back("Maya|normalCameraUsedAs", 0);
  EXPECT_EQ(strength(standard, "Maya|normalCamera"), -1);
}

Props prefixed(const std::string& prefix, Props props) {
  for (Prop& prop : props) prop.name.insert(0, prefix);
  return props;
}

TEST(FbxMaterial, EmissionFollowsLuminance) {
  const Props lamp = prefixed("3dsMax|Parameters|", {{"base_color", 1},
                                                     {"base_metalness", 0},
                                                     {"specular_roughness", 1},
                                                     {"emission_weight", 0.5},
                                                     {"emission_color", 1, 1, 0},
                                                     {"emission_luminance", 4000}});
  EXPECT_TRUE(near(material_with(lamp).emissive, {2, 2, 0}));
  const auto glow = [](Sketch& sketch, Id look) { sketch.texture(look, "EmissiveColor", "glow.png"); };
  EXPECT_TRUE(near(dressed({{"EmissiveFactor", 0}}, glow).materials.at(0).emissive, vec3(1)));
  EXPECT_TRUE(near(dressed({{"EmissiveFactor", 0}}, glow, new_blender).materials.at(0).emissive, vec3(0)));
}

TEST(FbxMaterial, GlassAndCoatsAreExtensionsOrElseTheClosestLook) {
  const Props glass = prefixed("Maya|", {{"base", 0},
                                         {"baseColor", 1},
                                         {"metalness", 0},
                                         {"specularRoughness", 0},
                                         {"transmission", 1},
                                         {"transmissionColor", 0, 1, 0},
                                         {"specularIOR", 1.33},
                                         {"coat", 0.5},
                                         {"coatRoughness", 0.25},
                                         {"sheen", 0.5},
                                         {"sheenColor", 1, 0, 0},
                                         {"specular", 0.5}});
  const Material plain = material_with(glass);
  EXPECT_NEAR(plain.base_color.a, 0.35F, 0.01F);
  EXPECT_GT(plain.base_color.g, 10 * plain.base_color.r);
  EXPECT_TRUE(plain.alpha_mode == AlphaMode::blend && plain.extensions.empty());

  const Material whole = dressed(glass, [](Sketch&, Id) {}, "Maya", for_engines).materials.at(0);
  EXPECT_TRUE(whole.base_color == vec4(0, 1, 0, 1));
  std::string written;
  for (const MaterialExtension& extension : whole.extensions) written += extension.name.substr(14) + extension.factors;
  EXPECT_EQ(written,
            R"(transmission{"transmissionFactor":1}clearcoat{"clearcoatFactor":0.5,"clearcoatRoughnessFactor":0.25})"
            R"(sheen{"sheenColorFactor":[0.5,0,0],"sheenRoughnessFactor":0})"
            R"(specular{"specularFactor":0.5,"specularColorFactor":[1,1,1]}ior{"ior":1.33})");
  EXPECT_TRUE(dressed(
                  {{"SpecularFactor", 0.25}}, [](Sketch&, Id) {}, new_blender, for_engines)
                  .materials.at(0)
                  .extensions.empty());
}

TEST(FbxMaterial, TheSwitchesOfMaxsGltfMaterialCount) {
  const auto with = [](const Props& more) {
    Props props = prefixed("3dsMax|main|", {{"baseColor", 1}, {"metalness", 0}, {"roughness", 1}});
    props.append_range(prefixed("3dsMax|", more));
    return material_with(props);
  };
  EXPECT_EQ(with({{"extension|enableTransmission", 1}, {"extension|transmission", 1}}).alpha_mode, AlphaMode::blend);
  EXPECT_EQ(with({{"extension|enableTransmission", 0}, {"extension|transmission", 1}}).alpha_mode, AlphaMode::opaque);
  EXPECT_TRUE(with({{"extension|unlit", 1}}).unlit);
  EXPECT_EQ(with({{"main|alphaMode", 2}, {"main|alphaCutoff", 0.25}}).alpha_cutoff, 0.25F);
}

}  // namespace
}  // namespace gg::test
