#include "greengames/view/player/mixer.hpp"

#include <cmath>
#include <numbers>

#include "support/environment.hpp"

namespace gg::test {
namespace {

/// The left channel of what a mixer plays in a second.
struct Heard {
  explicit Heard(view::Mixer& mixer) {
    std::vector<float> samples(view::Mixer::rate * 2);
    for (std::size_t at = 0; at < samples.size(); at += 1000) mixer.mix(std::span(samples).subspan(at, 1000));
    int rises = 0;
    for (std::size_t at = 2; at < samples.size(); at += 2) {
      if (samples[at] != 0) seconds = at / 2.F / view::Mixer::rate;
      rises += samples[at - 2] <= 0 && samples[at] > 0 ? 1 : 0;
      peak = std::max(peak, std::abs(samples[at]));
      largest_step = std::max(largest_step, std::abs(samples[at] - samples[at - 2]));
    }
    hertz = rises / seconds;
  }

  float seconds = 0, hertz = 0, peak = 0, largest_step = 0;
};

/// A game whose sound "la" is half a second of 440 Hz at half scale, and whose sound "rota" is damaged.
game::Game game_with_sounds(int rate) {
  media::Sound sound{.rate = rate};
  for (int i = 0; i < rate / 2; ++i) sound.samples.push_back(0.5 * std::sin(2 * std::numbers::pi * 440 * i / rate));
  return {.files = {{"sonidos/la.wav", encode_wav(sound)}, {"sonidos/rota.wav", Bytes(64)}},
          .sounds = {{"la", "sonidos/la.wav"}, {"rota", "sonidos/rota.wav"}}};
}

class Mixing : public testing::Test {
 protected:
  Diagnostics log;
  view::Mixer mixer{game_with_sounds(22'050), log};
};

TEST_F(Mixing, RecordingPlaysAtItsOwnPitchWhateverItsRate) {
  for (const int rate : {8'000, 44'100, 96'000}) {
    view::Mixer other(game_with_sounds(rate), log);
    other.play({.id = "la"});
    const Heard heard(other);
    EXPECT_NEAR(heard.seconds, 0.5F, 0.002F);
    EXPECT_NEAR(heard.hertz, 440, 5);
    EXPECT_NEAR(heard.peak, 0.5F, 0.01F);
  }
}

TEST_F(Mixing, VolumeAndPitch) {
  mixer.play({.id = "la", .volume = 0.5F, .pitch = 2});
  const Heard heard(mixer);
  EXPECT_NEAR(heard.seconds, 0.25F, 0.002F);
  EXPECT_NEAR(heard.hertz, 880, 10);
  EXPECT_NEAR(heard.peak, 0.25F, 0.01F);
}

TEST_F(Mixing, ToneHasItsPitchAndLengthAndDoesNotClick) {
  mixer.play({.hertz = 200, .seconds = 0.3008F, .pitch = 1.5F});
  const Heard heard(mixer);
  EXPECT_NEAR(heard.seconds, 0.3F, 0.002F);
  EXPECT_NEAR(heard.hertz, 300, 5);
  EXPECT_LT(heard.largest_step, heard.peak * 0.05F);
}

TEST_F(Mixing, OnlyTheListenerHears) {
  mixer.play({.id = "la", .listener = world::player_handle + 1});
  EXPECT_EQ(Heard(mixer).peak, 0);
  mixer.play({.id = "la", .listener = world::player_handle});
  EXPECT_GT(Heard(mixer).peak, 0.4F);
}

TEST_F(Mixing, SoundsAddUpWithoutPassingFullScale) {
  for (int i = 0; i < 2; ++i) mixer.play({.id = "la", .volume = 0.5F});
  EXPECT_NEAR(Heard(mixer).peak, 0.5F, 0.01F);
  for (int i = 0; i < 200; ++i) mixer.play({.id = "la"});
  const float peak = Heard(mixer).peak;
  EXPECT_GT(peak, 0.95F);
  EXPECT_LE(peak, 1);
}

TEST_F(Mixing, MusicLoopsWithoutAGapAndFadesOut) {
  mixer.set_music({"la"});
  (void)Heard(mixer);
  mixer.set_music({"la"});
  const Heard looped(mixer);
  EXPECT_NEAR(looped.seconds, 1, 0.001F);
  EXPECT_NEAR(looped.hertz, 440, 1.5F);
  EXPECT_LT(looped.largest_step, 0.033F) << "the steepest that the wave itself is";
  mixer.set_music({.fade_seconds = 0.5F});
  EXPECT_NEAR(Heard(mixer).seconds, 0.5F, 0.02F);
}

TEST_F(Mixing, MusicInAnMp3LoopsWithoutAGapToo) {
  game::Game game = game_with_sounds(44'100);
  Bytes& file = game.files.at("sonidos/la.wav");
  file = encode_mp3(media::decode_sound(file, "la"), 128);
  view::Mixer other(game, log);
  other.set_music({"la"});
  (void)Heard(other);
  const Heard looped(other);
  EXPECT_NEAR(looped.hertz, 440, 1.5F);
  EXPECT_LT(looped.largest_step, 0.08F);
}

TEST_F(Mixing, APlacedSoundHasASideAndFadesWithDistance) {
  const auto left_peak = [&](vec3 place) {
    mixer.play({.id = "la", .place = place});
    return Heard(mixer).peak;
  };
  mixer.set_listener({100, 0, 0}, {1, 0, 0});
  EXPECT_GT(left_peak({96, 0, 0}), 2 * left_peak({104, 0, 0}));
  EXPECT_GT(left_peak({100, 0, 4}), 2 * left_peak({100, 0, 20}));
  EXPECT_EQ(left_peak({100, 0, 61}), 0);
}

TEST_F(Mixing, DamagedSoundWarnsAndStaysSilent) {
  EXPECT_EQ(log.count(Severity::warning), 1U);
  mixer.play({.id = "rota"});
  EXPECT_EQ(Heard(mixer).peak, 0);
}

}  // namespace
}  // namespace gg::test
