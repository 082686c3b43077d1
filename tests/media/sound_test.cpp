#include "greengames/media/audio/sound.hpp"

#include <sndfile.h>

#include <cmath>
#include <numbers>
#include <random>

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
  EXPECT_EQ(remix({4, 8000, {0.25F, 0, 0, 0, 0, 0.5F, 0, 0}}, 2).samples, (std::vector<float>{0.25F, 0, 0, 0.5F}));
  EXPECT_EQ(remix({3, 8000, {1, 1, 1}}, 2).samples, (std::vector{1.F, 1.F})) << "it is turned down, not clipped";
}

/// For each channel in turn, which ears hear it once it has been through a file: "L", "R" or "C" for both.
std::string ears_by_channel(int format, int channels, std::vector<int> map = {}, const char* comment = nullptr) {
  const test::Scratch scratch;
  const Sound voice = tone(48'000, 0.1);
  std::string ears;
  for (int channel = 0; channel < channels; ++channel) {
    std::vector<float> samples(voice.samples.size() * channels);
    for (std::size_t i = 0; i < voice.samples.size(); ++i) samples[i * channels + channel] = voice.samples[i];
    SF_INFO info{.samplerate = voice.rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open((scratch / "sound").c_str(), SFM_WRITE, &info);
    if (!map.empty()) sf_command(file, SFC_SET_CHANNEL_MAP_INFO, map.data(), channels * static_cast<int>(sizeof(int)));
    if (comment != nullptr) sf_set_string(file, SF_STR_COMMENT, comment);
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    const Sound stereo = remix(decode_sound(read_file(scratch / "sound"), "a"), 2);
    std::array<double, 2> energy{};
    for (std::size_t i = 0; i < stereo.samples.size(); ++i) energy[i % 2] += stereo.samples[i] * stereo.samples[i];
    ears += energy[0] + energy[1] < 1 ? '-' : energy[0] > 9 * energy[1] ? 'L' : energy[1] > 9 * energy[0] ? 'R' : 'C';
  }
  return ears;
}

TEST(Sound, EachChannelReachesItsOwnEar) {
  EXPECT_EQ(ears_by_channel(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 3), "LCR");
  EXPECT_EQ(ears_by_channel(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 5), "LCRLR");
  EXPECT_EQ(ears_by_channel(SF_FORMAT_OGG | SF_FORMAT_OPUS, 7).substr(0, 6), "LCRLRC");
  EXPECT_EQ(ears_by_channel(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 8), "LRCCLRLR");
  EXPECT_EQ(ears_by_channel(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 4, {}, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0107"),
            "LRCC");
  EXPECT_EQ(ears_by_channel(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 4), "LRLR");
  EXPECT_EQ(ears_by_channel(SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, 3,
                            {SF_CHANNEL_MAP_CENTER, SF_CHANNEL_MAP_SIDE_LEFT, SF_CHANNEL_MAP_SIDE_RIGHT}),
            "CLR");
}

Bytes joined(std::initializer_list<Bytes> parts) {
  Bytes whole;
  for (const Bytes& part : parts) append(whole, part);
  return whole;
}

TEST(Sound, Mp3PlaysTheSameWhateverSurroundsItsFrames) {
  const Bytes plain = encode_mp3(tone(44'100, 0.5), 64), tag{'I', 'D', '3', 3, 0, 0, 0, 0, 0, 2, 0, 0};
  const Bytes zeros(3000), junk(3000, 'x');
  const std::vector<float> expected = decode_sound(plain, "a").samples;
  for (const Bytes& file : {joined({tag, zeros, plain}), joined({zeros, plain}), joined({tag, zeros, tag, plain, junk}),
                            joined({tag, junk, plain})})
    EXPECT_EQ(decode_sound(file, "a").samples, expected);
}

TEST(Sound, JoinedMp3sPlayToTheEnd) {
  const Bytes dense = encode_mp3(tone(44'100, 1), 320), sparse = encode_mp3(tone(44'100, 1), 32);
  const auto uncounted = [](Bytes file) {
    if (const std::size_t at = as_text(file).substr(0, 60).find("Info"); at != std::string_view::npos) file[at] = 0;
    return file;
  };
  EXPECT_NEAR(decode_sound(joined({dense, sparse}), "a").seconds(), 2, 0.2);
  EXPECT_NEAR(decode_sound(joined({uncounted(dense), uncounted(sparse)}), "a").seconds(), 2, 0.2);
  EXPECT_NEAR(decode_sound(joined({dense, encode_mp3(remix(tone(22'050, 1), 2), 64)}), "a").seconds(), 2, 0.2);
}

TEST(Sound, EveryWavThatAGameMayHoldPlays) {
  const Bytes wav = encode_wav(tone(8000, 0.01));
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    Bytes file = wav;
    if (round % 2 == 0) file.insert_range(file.begin() + 12, bytes_of(std::string_view("\1\2\3\4\0\0\0\0", 8)));
    file[random() % 52] = random() % 2 == 0 ? random() : random() % 4;
    if (!probe_sound(file)) continue;
    ++accepted;
    EXPECT_NO_THROW((void)decode_sound(file, "a")) << round;
  }
  EXPECT_GT(accepted, 500);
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
