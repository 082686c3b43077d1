// Fits a sound into a number of bytes. It is a program of its own because loading the codecs would slow every start of
// greengames.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/sources/child.hpp"
#include "greengames/sources/wire.hpp"

namespace gg {
namespace {

/// Decoded samples are up to about 300 times the size of a low-rate Opus file, and their vector grows by doubling.
constexpr std::size_t memory_per_byte = 1000;
constexpr std::size_t wav_header_bytes = 44;

constexpr std::array mp3_kilobits{320, 256, 224, 192, 160, 128, 112, 96, 80, 64, 56, 48, 40, 32, 24, 16, 8};
constexpr std::array mp3_rates{8000, 11'025, 12'000, 16'000, 22'050, 24'000, 32'000, 44'100, 48'000};

/// The lowest sample rate that holds the sound, but none so high that `kilobits` would spread too thin over it.
int mp3_rate(int source_rate, int kilobits) {
  const int most = kilobits >= 48 ? 48'000 : kilobits >= 24 ? 24'000 : kilobits >= 16 ? 16'000 : 8000;
  return *std::ranges::lower_bound(mp3_rates, std::min(source_rate, most));
}

std::string layout_of(const media::Sound& sound) {
  return fmt::format("{:g} kHz {}", sound.rate / 1000.0, sound.channels == 1 ? "mono" : "stereo");
}

Bytes fit_sound(const Path& file, const std::vector<std::string>& options) {
  const std::size_t limit = std::stoull(options.at(0));
  media::Sound sound = media::decode_sound(read_file(file), file.string());
  sources::lift_limits();
  if (sound.channels > 2) sound = media::remix(sound, 2);
  if (sound.rate > media::highest_rate) sound = media::resample(sound, mp3_rates.back());

  if (wav_header_bytes + sound.samples.size() * 2 <= limit) {
    return sources::to_wire(
        sources::FittedSound{media::encode_wav(sound), "encoded as 16-bit WAV, " + layout_of(sound)});
  }
  for (const int kilobits : mp3_kilobits) {
    const int rate = mp3_rate(sound.rate, kilobits);
    const int most_kilobits = rate >= 32'000 ? 320 : rate >= 16'000 ? 160 : 64;
    if (kilobits > most_kilobits || sound.seconds() * kilobits * 1000 / 8 > limit) continue;
    const media::Sound reduced = media::resample(media::remix(sound, kilobits >= 64 ? sound.channels : 1), rate);
    Bytes bytes = media::encode_mp3(reduced, kilobits);
    if (bytes.size() > limit) continue;
    return sources::to_wire(sources::FittedSound{
        std::move(bytes), fmt::format("encoded as MP3 at {} kbit/s, {}", kilobits, layout_of(reduced))});
  }
  throw Refusal(Code::cannot_shrink, {file.string()},
                fmt::format("{:.1f} s of sound do not fit in {}, even as the smallest MP3", sound.seconds(),
                            counted(limit, "byte")),
                "cut it into shorter sounds");
}

}  // namespace
}  // namespace gg

int main(int argc, char** argv) { return gg::sources::answer_parent(argc, argv, gg::memory_per_byte, gg::fit_sound); }
