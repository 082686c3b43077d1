#include <turbojpeg.h>

#include "greengames/gltf/read.hpp"
#include "greengames/import/asset.hpp"
#include "greengames/media/image/image.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::import {
namespace {

/// Pure red, in inverted inks as print software saves it.
Bytes red_cmyk_jpeg() {
  constexpr int side = 16;
  Bytes inks;
  for (int pixel = 0; pixel < side * side; ++pixel) inks.append_range(Bytes{255, 0, 0, 255});
  void* encoder = tj3Init(TJINIT_COMPRESS);
  tj3Set(encoder, TJPARAM_QUALITY, 95);
  tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
  std::uint8_t* data = nullptr;
  std::size_t size = 0;
  EXPECT_EQ(tj3Compress8(encoder, inks.data(), side, 0, side, TJPF_CMYK, &data, &size), 0);
  Bytes file(data, data + size);
  tj3Free(data);
  tj3Destroy(encoder);
  return file;
}

TEST(Images, ACmykJpegIsEncodedAgainInAModelAndOnItsOwn) {
  const Bytes jpeg = red_cmyk_jpeg();
  ASSERT_FALSE(media::probe_image(jpeg).value().portable);
  Model model = test::model_of(test::box_primitive());
  model.images.push_back({"print", jpeg});
  model.materials.emplace_back().texture(TextureSlot::base_color).image = 0;
  model.meshes[0].primitives[0].material = static_cast<int>(model.materials.size()) - 1;

  test::Scratch scratch;
  Diagnostics log;
  const auto converted = [&](const Path& name, const Bytes& content) {
    return convert(scratch.write(name, as_text(content)), scratch / "game", {}, log).bytes;
  };
  const Bytes glb = converted("a.glb", gltf::write(model).bytes);
  for (const Bytes& image : {gltf::read(glb, {}, log).images.at(0).bytes, converted("a.jpg", jpeg)}) {
    EXPECT_TRUE(media::probe_image(image).value().portable);
    const Bytes pixels = media::decode_image(image, "").rgba;
    EXPECT_GT(pixels[0], 245);
    EXPECT_LT(pixels[1] + pixels[2], 10);
  }
}

}  // namespace
}  // namespace gg::import
