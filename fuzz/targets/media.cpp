// TGA and BMP, whose decoders are ours, and the header readers for every image and sound format.

#include "../target.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/media/image/image.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& /*log*/) {
  (void)media::probe_sound(input);
  const std::optional<media::ImageInfo> info = media::probe_image(input);
  if (!info || (info->format != media::ImageFormat::tga && info->format != media::ImageFormat::bmp)) return;
  (void)media::decode_image(input, "a.tga");
}

}  // namespace gg::fuzz
