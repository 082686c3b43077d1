#include "greengames/sources/sound.hpp"

#include "greengames/sources/helper_protocol.hpp"

namespace gg::sources {

FittedSound fit_sound(ByteView bytes, const std::string& file, std::uint64_t byte_limit, const Host& host) {
  const bool encode = bytes.size() > byte_limit || !media::probe_sound(bytes);
  HelperResult result = encode ? ask_helper(Helper::sound, {.file = file, .byte_limit = byte_limit}, bytes, host)
                               : HelperResult{.sound = {bytes.begin(), bytes.end()}};
  const media::SoundInfo info = media::probe_sound(result.sound).value();
  return {std::move(result.sound), encode, info.format, result.kilobits, info.rate, info.channels};
}

}  // namespace gg::sources
