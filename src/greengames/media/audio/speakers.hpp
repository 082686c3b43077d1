#pragma once

#include <vector>

#include "greengames/media/audio/sound.hpp"

namespace gg::media {

/// Where each channel stands in a WAV or FLAC file that does not say.
[[nodiscard]] std::vector<Speaker> usual_speakers(int channels);

/// Where each channel of this file stands, by its format's order or its own channel mask.
[[nodiscard]] std::vector<Speaker> speakers_of(ByteView file, int channels);

}  // namespace gg::media
