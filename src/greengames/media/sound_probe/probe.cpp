#include "greengames/media/sound_probe/probe.hpp"

#include <array>

namespace gg::media {
namespace {

std::optional<SoundInfo> probe_wav(ByteView file) {
  constexpr std::uint16_t pcm = 1;
  constexpr std::uint16_t floating = 3;
  constexpr std::uint16_t extensible = 0xfffe;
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
      if (!known || info.rate <= 0 || info.rate > highest_rate) return std::nullopt;
      frame_bytes = info.channels * bits / 8;
    } else if (type == "data") {
      if (frame_bytes == 0 || size < frame_bytes) return std::nullopt;
      const std::size_t frames = size / frame_bytes;
      info.seconds = static_cast<double>(frames) / info.rate;
      return info;
    }
    at += 8 + size + size % 2;
  }
  return std::nullopt;
}

struct Mp3Frame {
  std::size_t bytes = 0;  ///< Zero where there is no Layer III frame.
  int channels = 0;
  int rate = 0;
  int samples = 0;
};

Mp3Frame frame_at(ByteView file, std::size_t at) {
  if (at + 4 > file.size() || file[at] != 0xff || (file[at + 1] & 0xe6) != 0xe2) return {};
  constexpr std::array mpeg1_kilobits{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0};
  constexpr std::array mpeg2_kilobits{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0};
  constexpr std::array mpeg1_rates{44'100, 48'000, 32'000, 0};
  constexpr std::array rate_divisor_by_version{4, 0, 2, 1};
  const int divisor = rate_divisor_by_version[file[at + 1] >> 3 & 3];
  const int kilobits = (divisor == 1 ? mpeg1_kilobits : mpeg2_kilobits)[file[at + 2] >> 4];
  const int rate = divisor == 0 ? 0 : mpeg1_rates[file[at + 2] >> 2 & 3] / divisor;
  if (kilobits == 0 || rate == 0) return {};
  const int samples = divisor == 1 ? 1152 : 576;
  const std::size_t bytes = samples / 8 * kilobits * 1000 / rate + (file[at + 2] >> 1 & 1);
  return {bytes, file[at + 3] >> 6 == 3 ? 1 : 2, rate, samples};
}

/// After the ID3v2 tags, and the zeros that some taggers pad them with.
std::size_t first_frame(ByteView file) {
  std::size_t at = 0;
  while (at + 10 <= file.size() && as_text(file.subspan(at)).starts_with("ID3")) {
    std::size_t size = 0;
    for (std::size_t i = 6; i < 10; ++i) size = size << 7 | (file[at + i] & 127);
    at += size + ((file[at + 5] & 16) != 0 ? 20 : 10);
  }
  while (at < file.size() && file[at] == 0) ++at;
  return at;
}

std::optional<SoundInfo> probe_mp3(ByteView file) {
  std::size_t at = first_frame(file);
  const Mp3Frame first = frame_at(file, at);
  std::uint64_t frames = 0;
  for (Mp3Frame frame = first; frame.bytes > 0 && at + frame.bytes <= file.size(); frame = frame_at(file, at)) {
    at += frame.bytes;
    ++frames;
  }
  if (frames < 2) return std::nullopt;  // One header can be chance.
  return SoundInfo{SoundFormat::mp3, first.channels, first.rate,
                   static_cast<double>(frames * first.samples) / first.rate};
}

}  // namespace

std::optional<SoundInfo> probe_sound(ByteView file) {
  const std::string_view text = as_text(file);
  return text.size() > 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WAVE" ? probe_wav(file)
                                                                                     : probe_mp3(file);
}

}  // namespace gg::media
