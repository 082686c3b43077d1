#include <turbojpeg.h>

#include <memory>

#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

using Handle = std::unique_ptr<void, decltype(&tj3Destroy)>;

/// Each scan passes over the whole image, and real files have about ten.
constexpr int most_scans = 100;

/// The frame markers after this one are for lossless and arithmetic coding, which few programs read.
constexpr std::uint8_t progressive_frame = 0xc2;

bool is_frame_marker(std::uint8_t marker) {
  return marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

/// JPEG files hold CMYK inverted, so that each ink times black is the light that is left.
void inks_to_light(Bitmap& bitmap) {
  for (std::size_t i = 0; i < bitmap.rgba.size(); i += 4) {
    std::uint8_t* pixel = &bitmap.rgba[i];
    for (int channel = 0; channel < 3; ++channel) pixel[channel] = (pixel[channel] * pixel[3] + 127) / 255;
    pixel[3] = 255;
  }
}

}  // namespace

std::optional<Header> probe_jpeg(ByteView file) {
  if (!as_text(file).starts_with("\xff\xd8\xff")) return std::nullopt;
  bool tidy = true;
  for (std::size_t at = 2; at + 10 <= file.size();) {
    const std::uint8_t marker = file[at + 1];
    if (file[at] != 0xff || marker == 0xff) {
      tidy &= file[at++] == 0xff;  // Decoders skip stray bytes between segments; validators do not.
    } else if (is_frame_marker(marker)) {
      return Header{{ImageFormat::jpeg, load_big_endian<std::uint16_t>(&file[at + 7]),
                     load_big_endian<std::uint16_t>(&file[at + 5]), false,
                     tidy && marker <= progressive_frame && file[at + 4] == 8 && file[at + 9] <= 3},
                    8 * 8 * 8,  // One bit for each block.
                    marker <= progressive_frame};
    } else {
      at += 2 + load_big_endian<std::uint16_t>(&file[at + 2]);
    }
  }
  return std::nullopt;
}

void decode_jpeg(ByteView file, Bitmap& bitmap) { decode_jpeg_shrunk(file, 1, bitmap); }

void decode_jpeg_shrunk(ByteView file, int factor, Bitmap& bitmap) {
  const Handle handle(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  void* jpeg = handle.get();
  // Cameras and editors leave harmless stray bytes, which only warn. So does a missing end, which loses pixels.
  const auto check = [&](int status) {
    if (status == 0) return;
    const std::string cause = tj3GetErrorStr(jpeg);
    if (tj3GetErrorCode(jpeg) == TJERR_FATAL || cause.contains("remature end")) throw Damage(cause);
  };
  tj3Set(jpeg, TJPARAM_SCANLIMIT, most_scans);
  check(tj3DecompressHeader(jpeg, file.data(), file.size()));
  if (tj3Get(jpeg, TJPARAM_JPEGWIDTH) != bitmap.width * factor ||
      tj3Get(jpeg, TJPARAM_JPEGHEIGHT) != bitmap.height * factor) {
    throw Damage("it states two sizes");
  }
  check(tj3SetScalingFactor(jpeg, {1, factor}));
  const int space = tj3Get(jpeg, TJPARAM_COLORSPACE);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  check(tj3Decompress8(jpeg, file.data(), file.size(), bitmap.rgba.data(), 0, inks ? TJPF_CMYK : TJPF_RGBA));
  if (inks) inks_to_light(bitmap);
}

Bytes encode_jpeg(const Bitmap& bitmap, int quality, bool whole_chroma) {
  const Handle handle(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  void* jpeg = handle.get();
  tj3Set(jpeg, TJPARAM_QUALITY, quality);
  tj3Set(jpeg, TJPARAM_SUBSAMP, quality >= 90 || whole_chroma ? TJSAMP_444 : TJSAMP_420);
  tj3Set(jpeg, TJPARAM_OPTIMIZE, 1);
  std::uint8_t* data = nullptr;
  std::size_t size = 0;
  const int status = tj3Compress8(jpeg, bitmap.rgba.data(), bitmap.width, 0, bitmap.height, TJPF_RGBA, &data, &size);
  const Handle owner(data, tj3Free);
  if (status != 0) throw std::runtime_error(std::string("JPEG encoder: ") + tj3GetErrorStr(jpeg));
  return {data, data + size};
}

}  // namespace gg::media
