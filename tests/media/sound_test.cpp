#include "greengames/media/audio/sound.hpp"

#include <cmath>
#include <numbers>

#include "support/environment.hpp"

namespace gg::media {
namespace {

Sound tone(int rate, double seconds) {
  Sound sound{1, rate};
  for (int i = 0; i < rate * seconds; ++i)
    sound.samples.push_back(0.5 * std::sin(2 * std::numbers::pi * 440 * i / rate));
  return sound;
}

TEST(Sound, WavKeepsSixteenBitSamplesExactly) {
  const Sound sound{2, 22'050, {0, 0.5F, -1, 32'767.0F / 32'768, -1.0F / 32'768, 3.0F / 32'768}};
  const Bytes file = encode_wav(sound);
  EXPECT_EQ(decode_sound(file, "a").samples, sound.samples);
  const auto info = probe_sound(file);
  ASSERT_TRUE(info);
  EXPECT_EQ(std::tuple(info->format, info->channels, info->rate), std::tuple(SoundFormat::wav, 2, 22'050));
  EXPECT_DOUBLE_EQ(info->seconds, 3.0 / 22'050);
}

TEST(Sound, Mp3HasTheBitRateAskedFor) {
  for (const auto& [rate, kilobits] : {std::pair{44'100, 320}, {44'100, 96}, {32'000, 32}, {22'050, 40}, {8000, 8}}) {
    const Bytes file = encode_mp3(tone(rate, 1), kilobits);
    const auto info = probe_sound(file);
    ASSERT_TRUE(info);
    EXPECT_EQ(info->rate, rate);
    EXPECT_NEAR(file.size() * 8 / info->seconds / 1000, kilobits, 1);
    EXPECT_NEAR(decode_sound(file, "a").seconds(), 1, 0.25);
  }
}

TEST(Sound, ResamplingKeepsPitchAndLength) {
  const Sound resampled = resample(tone(48'000, 0.1), 22'050);
  const Sound expected = tone(22'050, 0.1);
  ASSERT_EQ(resampled.frames(), 2205U);
  for (std::size_t i = 200; i < 2000; ++i) ASSERT_NEAR(resampled.samples[i], expected.samples[i], 1e-3);
}

TEST(Sound, RemixesChannels) {
  EXPECT_EQ(remix({2, 8000, {1, 0}}, 1).samples, std::vector{0.5F});
  EXPECT_EQ(remix({1, 8000, {1}}, 2).samples, (std::vector{1.0F, 1.0F}));
  EXPECT_EQ(remix({3, 8000, {1, 0, 0.5F}}, 2).samples, (std::vector{0.75F, 0.25F}));
}

TEST(Sound, RefusesWhatIsNoSound) {
  const Bytes wav = encode_wav(tone(8000, 0.01));
  for (std::size_t size = 0; size < wav.size(); ++size) EXPECT_FALSE(probe_sound(Bytes(wav.data(), wav.data() + size)));
  EXPECT_EQ(test::refusal_of([&] { return decode_sound(std::span(wav).first(100), "a"); }).code, "GB842");
  const Bytes mp3 = encode_mp3(tone(8000, 0.2), 8);
  for (std::size_t size = 0; size < 144; ++size) EXPECT_FALSE(probe_sound(Bytes(mp3.data(), mp3.data() + size)));
  EXPECT_EQ(test::refusal_of([] { return decode_sound(Bytes(100, 'x'), "a"); }).code, "GB842");
  EXPECT_EQ(test::refusal_of([] { return decode_sound(encode_wav({}), "a"); }).code, "GB842");
}

}  // namespace
}  // namespace gg::media
