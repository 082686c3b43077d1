#include <random>

#include "fitting.hpp"
#include "greengames/profile/engines.hpp"

namespace gg::fit {
namespace {

using media::ImageFormat;

/// A box with one map.
Model mapped_box(TextureSlot slot, int side, const std::function<vec4(vec2)>& color) {
  Model model = test::model_of(test::box_primitive());
  const Texture texture = add_map(model, side, color);
  model.materials.emplace_back().texture(slot) = texture;
  model.meshes[0].primitives[0].material = 0;
  return model;
}

/// Gentle colours with a grain that no lossless format packs well.
auto grainy(int levels) {
  return [levels, random = std::mt19937(1)](vec2 uv) mutable {
    return vec4(vec3(0.2F + 0.5F * uv.x, 0.3F + 0.4F * uv.y, 0.5F) + static_cast<float>(random() % levels) / 255, 1);
  };
}

Bytes fitted_image(const Model& model, const Budget& budget) {
  return fit(model, budget, "a").model.images.at(0).bytes;
}
media::Bitmap pixels_in(ByteView file) { return media::decode_image(file, "a"); }
ImageFormat format_of(ByteView file) { return media::probe_image(file)->format; }

int worst_level(const media::Bitmap& a, const media::Bitmap& b) {
  int worst = a.rgba.size() == b.rgba.size() ? 0 : 255;
  for (std::size_t i = 0; i < std::min(a.rgba.size(), b.rgba.size()); ++i)
    worst = std::max(worst, std::abs(a.rgba[i] - b.rgba[i]));
  return worst;
}

/// Metal in every other column, over a grainy roughness.
Model striped_metal(int side) {
  return mapped_box(TextureSlot::metallic_roughness, side, [side, grain = grainy(24)](vec2 uv) mutable {
    return vec4(1, grain(uv).g, static_cast<int>(uv.x * static_cast<float>(side)) % 2, 1);
  });
}

TEST(ImageFitter, ADataMapIsOnlyResizedWhileBytesAreLeft) {
  const Model model = striped_metal(300);
  EXPECT_EQ(pixels_in(fitted_image(model, {.image_side = 200})),
            media::resize_sharply(pixels_in(model.images[0].bytes), 200, 200, media::ImageRole::data));
}

TEST(ImageFitter, ADataMapKeepsItsChannelsApartWhereBytesAreShort) {
  const Model model = striped_metal(256);
  const Bytes lowered = fitted_image(model, {.bytes = 30'000});
  EXPECT_EQ(format_of(lowered), ImageFormat::jpeg);
  EXPECT_LT(worst_level(pixels_in(lowered), pixels_in(model.images[0].bytes)), 50) << "halved chroma is 110 off";
}

TEST(ImageFitter, PixelArtShrinksByWholePixels) {
  const auto checks = [](vec2 uv) {
    return vec4((static_cast<int>(uv.x * 12) + static_cast<int>(uv.y * 12)) % 2, 0, 0, 1);
  };
  EXPECT_EQ(pixels_in(fitted_image(mapped_box(TextureSlot::base_color, 240, checks), {.image_side = 100})),
            pixels_in(mapped_box(TextureSlot::base_color, 96, checks).images[0].bytes));
}

TEST(ImageFitter, CoreGltfKeepsBytesOrLosesNothing) {
  Model model = mapped_box(TextureSlot::base_color, 200,
                           [grain = grainy(9)](vec2 uv) mutable { return vec4(vec3(grain(uv)), uv.x); });
  const media::Bitmap pixels = pixels_in(model.images[0].bytes);
  EXPECT_EQ(fitted_image(model, {.profile = profile::gltf}), model.images[0].bytes);
  for (const Bytes& file : {media::encode_tga(pixels), media::encode_webp(pixels, {})}) {
    model.images[0].bytes = file;
    const Bytes converted = fitted_image(model, {.profile = profile::gltf});
    EXPECT_EQ(format_of(converted), ImageFormat::png);
    EXPECT_EQ(pixels_in(converted), pixels_in(file));
  }
  EXPECT_EQ(format_of(fitted_image(model, {.bytes = 15'000, .profile = profile::gltf})), ImageFormat::jpeg);
}

TEST(ImageFitter, TheWebProfileLosesOnlyWhatCannotBeSeen) {
  const auto stripes = [grain = grainy(40)](vec2 uv) mutable {
    return static_cast<int>(uv.x * 200) % 2 == 0 ? grain(uv) : vec4(1, 0, 0, 1);
  };
  for (const auto& [model, share, levels] : {std::tuple(mapped_box(TextureSlot::base_color, 200, grainy(6)), 0.3, 10),
                                             {mapped_box(TextureSlot::base_color, 200, stripes), 1, 2},
                                             {striped_metal(200), 1, 2}}) {
    const Bytes &source = model.images[0].bytes, compact = fitted_image(model, {.profile = profile::web});
    EXPECT_LE(compact.size(), share * source.size());
    EXPECT_LE(worst_level(pixels_in(compact), pixels_in(source)), levels);
  }
  Model photograph = mapped_box(TextureSlot::base_color, 200, grainy(90));
  photograph.images[0].bytes = media::encode_jpeg(pixels_in(photograph.images[0].bytes), 40);
  EXPECT_EQ(fitted_image(photograph, {.profile = profile::web}), photograph.images[0].bytes);
}

TEST(ImageFitter, AnExtensionsMapKeepsTheAlphaThatItReads) {
  Model model = mapped_box(TextureSlot::base_color, 200, [grain = grainy(6)](vec2 uv) mutable {
    return vec4(vec3(grain(uv)), uv.x < 0.5F ? 0 : uv.y);
  });
  model.materials[0].extensions = {{"KHR_materials_specular", "{}", {{"specularTexture", {.image = 0}}}}};
  EXPECT_LE(worst_level(pixels_in(fitted_image(model, {.profile = profile::web})), pixels_in(model.images[0].bytes)),
            10);
}

}  // namespace
}  // namespace gg::fit
