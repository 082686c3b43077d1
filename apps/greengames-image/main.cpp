// A program of its own, because loading libtiff and its codecs would slow every start of greengames.

#include "common/helper_main.hpp"
#include "greengames/media/tiff/tiff.hpp"
#include "greengames/sources/helper_protocol.hpp"
#include "greengames/sources/limits.hpp"

int main(int argc, char** /*argv*/) {
  return gg::app::run_helper(argc, gg::limits::image_memory_per_byte, [](gg::ByteView request) {
    return gg::sources::answer_request(request, [](const gg::sources::HelperRequest& asked, gg::ByteView content) {
      return gg::sources::HelperResult{.image = gg::media::encode_tga(gg::media::decode_tiff(content, asked.file))};
    });
  });
}
