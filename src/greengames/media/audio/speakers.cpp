#include "greengames/media/audio/speakers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "greengames/core/text.hpp"

namespace gg::media {
namespace {

// Orders are spelt with L and R in front, l and r around, C in the middle and B for the bass.
constexpr std::array<std::string_view, 9> wave_orders{"",      "C",      "LR",      "LRC",     "LRlr",
                                                      "LRClr", "LRCBlr", "LRCBClr", "LRCBlrlr"};
/// Of Vorbis and Opus.
constexpr std::array<std::string_view, 9> ogg_orders{"",      "C",      "LR",      "LCR",     "LRlr",
                                                     "LCRlr", "LCRlrB", "LCRlrCB", "LCRlrlrB"};
/// The bits of WAVE_FORMAT_EXTENSIBLE's mask, from the lowest.
constexpr std::string_view mask_order = "LRCBlrLRClrCLCRlCr";

/// Formats state their layout within this many bytes.
constexpr std::size_t header_reach = std::size_t{1} << 20;

/// Channels past the order's end stand in the middle.
std::vector<Speaker> spelt(std::string_view order, int channels) {
  std::vector<Speaker> speakers(channels, Speaker::middle);
  for (std::size_t i = 0; i < std::min(order.size(), speakers.size()); ++i)
    speakers[i] = static_cast<Speaker>(std::string_view("LRlrCB").find(order[i]));
  return speakers;
}

/// Zero where there is none.
std::uint32_t channel_mask(ByteView file) {
  const std::string_view head = as_text(file).substr(0, header_reach);
  std::uint32_t mask = 0;
  if (head.starts_with("fLaC")) {
    constexpr std::string_view key = "waveformatextensible_channel_mask=0x";
    if (const std::size_t at = ascii_lower(head).find(key); at != std::string::npos)
      std::from_chars(head.data() + at + key.size(), head.data() + head.size(), mask, 16);
  } else if (const std::size_t at = head.find("fmt "); at != std::string_view::npos && at + 32 <= head.size()) {
    if (head.substr(at + 8).starts_with("\xfe\xff")) mask = load<std::uint32_t>(&file[at + 28]);
  }
  return mask;
}

/// A speaker's share of the left ear and of the right, after ITU-R BS.775. That drops the bass, which we keep, since an
/// effect may be nothing else.
std::array<float, 2> shares_of(Speaker speaker) {
  constexpr float half_power = 0.70710678F;
  constexpr std::array<std::array<float, 2>, 6> shares{
      {{1, 0}, {0, 1}, {half_power, 0}, {0, half_power}, {half_power, half_power}, {0.5F, 0.5F}}};
  return shares[static_cast<std::size_t>(speaker)];
}

/// It is turned down only where it would clip.
Sound surround_to_stereo(const Sound& sound) {
  const std::vector<Speaker> speakers = sound.speakers.empty() ? usual_speakers(sound.channels) : sound.speakers;
  Sound result{2, sound.rate, std::vector<float>(sound.frames() * 2)};
  for (int from = 0; from < sound.channels; ++from) {
    const auto [left, right] = shares_of(speakers[from]);
    for (std::size_t frame = 0; frame < sound.frames(); ++frame) {
      result.samples[2 * frame] += sound.samples[frame * sound.channels + from] * left;
      result.samples[2 * frame + 1] += sound.samples[frame * sound.channels + from] * right;
    }
  }
  float peak = 1;
  for (const float sample : result.samples) peak = std::max(peak, std::abs(sample));
  for (float& sample : result.samples) sample /= peak;
  return result;
}

}  // namespace

std::vector<Speaker> usual_speakers(int channels) { return spelt(wave_orders[std::min(channels, 8)], channels); }

std::vector<Speaker> speakers_of(ByteView file, int channels) {
  if (as_text(file).starts_with("OggS") && !as_text(file).substr(0, 64).contains("FLAC"))
    return spelt(channels <= 8 ? ogg_orders[channels] : "", channels);
  const std::uint32_t mask = channel_mask(file);
  if (mask == 0) return usual_speakers(channels);
  std::string order;
  for (std::size_t bit = 0; bit < mask_order.size(); ++bit) {
    if ((mask >> bit & 1) != 0) order += mask_order[bit];
  }
  return spelt(order, channels);
}

Sound remix(const Sound& sound, int channels) {
  if (channels == sound.channels) return sound;
  if (sound.channels > 2) return remix(surround_to_stereo(sound), channels);
  Sound result{channels, sound.rate, std::vector<float>(sound.frames() * channels)};
  for (std::size_t frame = 0; frame < sound.frames(); ++frame) {
    const float* heard = &sound.samples[frame * sound.channels];
    std::fill_n(&result.samples[frame * channels], channels, (heard[0] + heard[sound.channels - 1]) / 2);
  }
  return result;
}

}  // namespace gg::media
