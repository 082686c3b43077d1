#include "job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/sources/helper_protocol.hpp"

namespace gg::sound {
namespace {

constexpr std::uint64_t wav_header_bytes = 44;

constexpr std::array mp3_kilobits{320, 256, 224, 192, 160, 128, 112, 96, 80, 64, 56, 48, 40, 32, 24, 16, 8};
constexpr std::array mp3_rates{8000, 11'025, 12'000, 16'000, 22'050, 24'000, 32'000, 44'100, 48'000};

/// The lowest sample rate that holds the sound, but none so high that `kilobits` would spread too thin over it.
int mp3_rate(int source_rate, int kilobits) {
  const int most = kilobits >= 48 ? 48'000 : kilobits >= 24 ? 24'000 : kilobits >= 16 ? 16'000 : 8000;
  return *std::ranges::lower_bound(mp3_rates, std::min(source_rate, most));
}

sources::HelperResult fit(media::Sound sound, const std::string& file, std::uint64_t limit) {
  if (sound.channels > 2) sound = media::remix(sound, 2);
  if (sound.rate > media::highest_rate) sound = media::resample(sound, mp3_rates.back());

  if (wav_header_bytes + sound.samples.size() * 2 <= limit) return {.sound = media::encode_wav(sound)};
  for (const int kilobits : mp3_kilobits) {
    const int rate = mp3_rate(sound.rate, kilobits);
    const int most_kilobits = rate >= 32'000 ? 320 : rate >= 16'000 ? 160 : 64;
    if (kilobits > most_kilobits || sound.seconds() * kilobits * 1000 / 8 > limit) continue;
    const media::Sound reduced = media::resample(media::remix(sound, kilobits >= 64 ? sound.channels : 1), rate);
    Bytes bytes = media::encode_mp3(reduced, kilobits);
    if (bytes.size() <= limit) return {.sound = std::move(bytes), .kilobits = kilobits};
  }
  throw Refusal(Code::cannot_shrink, {file},
                fmt::format("{:.1f} s of sound do not fit in {}, even as the smallest MP3", sound.seconds(),
                            counted(limit, "byte")),
                "cut it into shorter sounds");
}

}  // namespace

Bytes answer(ByteView request, const std::function<void()>& on_decoded) {
  return sources::answer_request(request, [&](const sources::HelperRequest& asked, ByteView content) {
    media::Sound sound = media::decode_sound(content, asked.file);
    if (on_decoded) on_decoded();
    return fit(std::move(sound), asked.file, asked.byte_limit);
  });
}

}  // namespace gg::sound
