#pragma once

#include <string>

#include "greengames/core/host.hpp"
#include "greengames/media/sound_probe/probe.hpp"

namespace gg::sources {

struct FittedSound {
  Bytes bytes;
  bool encoded = false;  ///< False where the bytes are the source's own.
  media::SoundFormat format = media::SoundFormat::wav;
  int kilobits = 0;  ///< A second, of an MP3 that was encoded. A WAV that was has 16 bits a sample.
  int rate = 0;      ///< Frames a second.
  int channels = 0;
};

/// Keeps a WAV or MP3 of at most `byte_limit` bytes as it is. Any other sound becomes a WAV if that fits, and else the
/// best MP3 that does, which needs `host.helpers` (GB804). `file` is for messages.
[[nodiscard]] FittedSound fit_sound(ByteView bytes, const std::string& file, std::uint64_t byte_limit,
                                    const Host& host = {});

}  // namespace gg::sources
