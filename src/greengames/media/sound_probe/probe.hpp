#pragma once

#include <optional>

#include "greengames/core/bytes.hpp"

namespace gg::media {

enum class SoundFormat : std::uint8_t { wav, mp3 };

/// Of a WAV in a game, in frames a second.
inline constexpr int highest_rate = 768'000;

struct SoundInfo {
  SoundFormat format = SoundFormat::wav;
  int channels = 0;
  int rate = 0;        ///< Frames a second.
  double seconds = 0;  ///< Above zero.

  // How a WAV stores its samples, and where.
  int sample_bits = 0;
  bool floating = false;
  std::size_t samples_at = 0;
  std::size_t sample_bytes = 0;
};

/// Reads the structure of a sound in a format that games may hold: a PCM or floating-point WAV, or an MP3. Gives
/// nothing for any other file, or for one that holds no sound. It needs no codec library.
[[nodiscard]] std::optional<SoundInfo> probe_sound(ByteView file);

}  // namespace gg::media
