#include <random>

#include "fitting.hpp"

namespace gg::fit {
namespace {

/// Repeats without a seam, and differs with `phase`.
vec4 waves(vec2 uv, float phase) {
  const vec2 angle = 6.2831853F * uv + phase;
  return {0.5F + 0.4F * std::sin(angle.x), 0.5F + 0.4F * std::sin(angle.y), glm::fract(phase * 0.37F), 1};
}

/// A row of boxes, each with a material that `dress` sets up.
Model boxes(int count, const std::function<void(Model&, Material&, Primitive&, float)>& dress) {
  Model model;
  for (int i = 0; i < count; ++i) {
    Primitive box = test::box_primitive();
    Material material;
    dress(model, material, box, static_cast<float>(i));
    box.material = i;
    model.materials.push_back(material);
    add_shape(model, box, vec3(2 * i, 0, 0));
  }
  return model;
}

Texture add_waves(Model& model, float phase, int side = 48) {
  return add_map(model, side, [&](vec2 uv) { return waves(uv, phase); });
}

TEST(Materials, AtTheLimitAreLeftAlone) {
  const Model model = boxes(16, [](Model& m, Material& material, Primitive&, float i) {
    material.roughness = i / 16;
    if (i < 8) material.texture(TextureSlot::base_color) = add_waves(m, i);
  });
  const Model result = fit_checked(model).model;
  EXPECT_EQ(result.materials, model.materials);
  EXPECT_EQ(result.images.at(7).bytes, model.images[7].bytes);
}

TEST(Materials, EqualOnesAndTheirImagesAreStoredOnce) {
  const Model result = fit_checked(boxes(30, [](Model& m, Material& material, Primitive&, float) {
                         material.texture(TextureSlot::base_color) = add_waves(m, 0);
                       })).model;
  EXPECT_EQ(result.materials.size() + result.images.size() + result.meshes.size(), 3U);
}

TEST(Materials, FlatColoursMoveToVertices) {
  const Model model =
      boxes(17, [](Model&, Material& material, Primitive&, float i) { material.base_color = waves({}, i); });
  const Fitted fitted = fit_checked(model);
  EXPECT_TRUE(fitted.model.images.empty());
  EXPECT_LT(look_differences(model, fitted.model).back(), 0.003F);
}

TEST(Materials, FlatFactorsMoveToAPalette) {
  const Model model = boxes(60, [](Model&, Material& material, Primitive&, float i) {
    material = {.base_color = waves({}, i),
                .metallic = glm::fract(i * 0.3F),
                .roughness = i / 60,
                .emissive = vec3(i / 40, 0, 0)};
    if (i > 50) material.alpha_mode = AlphaMode::blend, material.base_color.a = 0.5F;
  });
  const Fitted fitted = fit_checked(model);
  EXPECT_TRUE(has_change(fitted, "palette"));
  EXPECT_LT(look_differences(model, fitted.model).back(), 0.01F);
}

TEST(Atlas, KeepsTheLookOfEveryMap) {
  for (const int count : {3, 20}) {
    const Model model = boxes(count, [](Model& m, Material& material, Primitive&, float i) {
      for (const TextureSlot slot : texture_slots) {
        if (slot != TextureSlot::normal) material.texture(slot) = add_waves(m, i + 0.2F * static_cast<float>(slot));
      }
      material.texture(TextureSlot::normal) =
          add_map(m, 48, [&](vec2 uv) { return vec4(vec2(waves(uv, i)) * 0.5F + 0.25F, 0.95F, 1); });
      material = {"",   waves({}, i),      0.8F, 1 - i / 40, vec3(0.5F), 1 - i / 40,
                  0.7F, AlphaMode::opaque, 0.5F, false,      false,      material.textures};
    });
    const Fitted fitted = fit_checked(model);
    EXPECT_TRUE(has_change(fitted, "atlas"));
    EXPECT_LT(look_differences(model, fitted.model).back(), 0.015F) << count;
  }
}

TEST(Atlas, KeepsRepeatedMirroredAndClampedTextures) {
  for (const Wrap wrap : {Wrap::repeat, Wrap::mirror, Wrap::clamp}) {
    const Model model = boxes(10, [&](Model& m, Material& material, Primitive& box, float i) {
      material.texture(TextureSlot::base_color) = {add_waves(m, i).image, 0, wrap, wrap};
      for (vec2& uv : box.uvs[0]) uv = uv * vec2(5.3F, 3) - 2.6F;
    });
    EXPECT_LT(look_differences(model, fit_checked(model).model).back(), 0.015F) << static_cast<int>(wrap);
  }
}

TEST(Atlas, RepeatsGoIntoTheImageWhenNoTriangleIsSpare) {
  const Model model = boxes(10, [&](Model& m, Material& material, Primitive& box, float i) {
    material.texture(TextureSlot::base_color) = add_waves(m, i);
    for (vec2& uv : box.uvs[0]) uv *= 6;
  });
  EXPECT_LT(look_differences(model, fit_checked(model, {.triangles = 120}).model).back(), 0.015F);
}

TEST(Atlas, LargeTexturesShrinkToFitAndKeepTheirAlpha) {
  const Model model = boxes(18, [&](Model& m, Material& material, Primitive&, float i) {
    material.texture(TextureSlot::base_color) =
        add_map(m, 160, [&](vec2 uv) { return vec4(vec3(waves(uv, i)), waves(uv, 0).r); });
    material.alpha_mode = i < 9 ? AlphaMode::blend : AlphaMode::opaque;
  });
  const std::vector<float> differences = look_differences(model, fit_checked(model, {.image_side = 256}).model);
  EXPECT_LT(differences[differences.size() / 2], 0.025F);
  EXPECT_LT(differences.back(), 0.12F);
}

TEST(Images, OcclusionIsPackedBeforeAnyAtlas) {
  const Model model = boxes(3, [](Model& m, Material& material, Primitive&, float i) {
    for (const TextureSlot slot : {TextureSlot::base_color, TextureSlot::metallic_roughness, TextureSlot::occlusion}) {
      material.texture(slot) = add_waves(m, i + 0.3F * static_cast<float>(slot));
    }
  });
  const Fitted fitted = fit_checked(model);
  EXPECT_EQ(fitted.model.images.size(), 6U);
  EXPECT_LT(look_differences(model, fitted.model).back(), 0.005F);
}

TEST(Images, MapsOnTheirOwnUvsAreDroppedLast) {
  const auto lightmapped = [](Model& m, Material& material, Primitive& box, float i) {
    box.uvs.push_back(box.uvs[0]);
    material.texture(TextureSlot::base_color) = add_waves(m, i);
    material.texture(TextureSlot::occlusion) = {add_waves(m, i + 0.5F).image, 1};
  };
  EXPECT_FALSE(has_change(fit_checked(boxes(4, lightmapped)), "dropped"));
  const Fitted fitted = fit_checked(boxes(5, lightmapped));
  EXPECT_TRUE(has_change(fitted, "dropped 5 maps"));
  EXPECT_EQ(fitted.model.images.size(), 5U);
}

TEST(Images, AreLoweredOnlyAsFarAsTheBytesNeed) {
  std::mt19937 random(1);
  const Model model = boxes(2, [&](Model& m, Material& material, Primitive&, float i) {
    material.texture(TextureSlot::base_color) =
        add_map(m, i == 0 ? 384 : 16, [&](vec2 uv) { return waves(uv, i) + vec4(vec3(random() % 16), 0) / 255.F; });
  });
  EXPECT_EQ(fit_checked(model).model.images[0].bytes, model.images[0].bytes);
  const Fitted fitted = fit_checked(model, {.bytes = 60'000});
  EXPECT_EQ(media::probe_image(fitted.model.images[0].bytes)->width, 384);
  EXPECT_EQ(fitted.model.images[1].bytes, model.images[1].bytes);
  EXPECT_LT(look_differences(model, fitted.model)[380], 0.06F);
  EXPECT_LT(media::probe_image(fit_checked(model, {.bytes = 5000}).model.images[0].bytes)->width, 384);
}

}  // namespace
}  // namespace gg::fit
