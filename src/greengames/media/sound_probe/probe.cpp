#include "greengames/media/sound_probe/probe.hpp"

#include "greengames/media/sound_probe/mp3.hpp"

namespace gg::media {
namespace {

std::optional<SoundInfo> probe_wav(ByteView file) {
  constexpr std::uint16_t pcm = 1;
  constexpr std::uint16_t floating = 3;
  constexpr std::uint16_t extensible = 0xfffe;
  constexpr int most_channels = 1024;  // That can be decoded.
  SoundInfo info;
  std::size_t frame_bytes = 0;
  for (std::size_t at = 12; at + 8 <= file.size();) {
    const std::string_view type = as_text(file.subspan(at, 4));
    const std::size_t size = load<std::uint32_t>(&file[at + 4]);
    if (size > file.size() - at - 8) return std::nullopt;
    const std::uint8_t* body = file.data() + at + 8;
    if (type == "fmt " && size >= 16) {
      auto encoding = load<std::uint16_t>(body);
      if (encoding == extensible && size >= 40) encoding = load<std::uint16_t>(body + 24);
      info.channels = load<std::uint16_t>(body + 2);
      info.rate = load<std::int32_t>(body + 4);
      const int bits = load<std::uint16_t>(body + 14);
      const bool known =
          encoding == pcm ? bits % 8 == 0 && bits <= 32 : encoding == floating && (bits == 32 || bits == 64);
      if (!known || info.rate <= 0 || info.rate > highest_rate || info.channels > most_channels) return std::nullopt;
      info.sample_bits = bits;
      info.floating = encoding == floating;
      frame_bytes = info.channels * bits / 8;
    } else if (type == "data") {
      if (frame_bytes == 0 || size < frame_bytes) return std::nullopt;
      const std::size_t frames = size / frame_bytes;
      info.seconds = static_cast<double>(frames) / info.rate;
      info.samples_at = at + 8;
      info.sample_bytes = frames * frame_bytes;
      return info;
    }
    at += 8 + size + size % 2;
  }
  return std::nullopt;
}

}  // namespace

std::optional<SoundInfo> probe_sound(ByteView file) {
  const std::string_view text = as_text(file);
  return text.size() > 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WAVE" ? probe_wav(file)
                                                                                     : probe_mp3(file);
}

}  // namespace gg::media
