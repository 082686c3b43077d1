#pragma once

#include <string>
#include <vector>

#include "greengames/media/sound_probe/probe.hpp"

namespace gg::media {

enum class Speaker : std::uint8_t { left, right, left_surround, right_surround, middle, bass };

struct Sound {
  int channels = 1;
  int rate = 44'100;
  std::vector<float> samples;     ///< Interleaved; full scale is -1 to 1.
  std::vector<Speaker> speakers;  ///< Of each channel, or empty for the usual order of WAV.

  [[nodiscard]] std::size_t frames() const { return samples.size() / channels; }
  [[nodiscard]] double seconds() const { return static_cast<double>(frames()) / rate; }
};

/// Over all channels: 23 minutes of 48 kHz stereo, which is more than the lowest MP3 bit rate fits in a game's sound.
inline constexpr std::size_t source_sound_samples = std::size_t{1} << 27;

/// Decodes WAV, MP3, Ogg (Vorbis or Opus) or FLAC. Throws GB842, naming `name`, for a damaged, empty or unknown file,
/// and GB843 for one past `source_sound_samples`.
[[nodiscard]] Sound decode_sound(ByteView file, const std::string& name);

[[nodiscard]] Sound resample(const Sound& sound, int rate);

/// Mixes down to, or copies up to, one or two channels. Each speaker goes to the ear on its side.
[[nodiscard]] Sound remix(const Sound& sound, int channels);

/// 16-bit PCM.
[[nodiscard]] Bytes encode_wav(const Sound& sound);

/// Constant bit rate. The sound has one or two channels, and its rate and `kilobits` a second are a pair that MP3
/// allows: 32 to 320 at 32, 44.1 or 48 kHz; 8 to 160 at half of those; 8 to 64 at a quarter.
[[nodiscard]] Bytes encode_mp3(const Sound& sound, int kilobits);

}  // namespace gg::media
