#pragma once

#include <vector>

#include "greengames/media/sound_probe/probe.hpp"

namespace gg::media {

/// The part of `probe_sound` that is for MP3.
[[nodiscard]] std::optional<SoundInfo> probe_mp3(ByteView file);

/// A file's MP3 frames as streams that any decoder reads to the end: without tags, padding or junk, of one format each,
/// and led by a true count of their frames. Files that were joined give one each.
[[nodiscard]] std::vector<Bytes> tidy_mp3_streams(ByteView file);

}  // namespace gg::media
