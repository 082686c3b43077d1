#include "greengames/model/clip_edit.hpp"

#include <random>

#include "greengames/model/pose.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

TEST(ClipEdit, ACutHasTheValuesOfItsRange) {
  std::mt19937 random(3);
  const auto number = [&] { return static_cast<float>(random() % 1001) / 1000; };
  for (int round = 0; round < 90; ++round) {
    Track track{0, Property::translation, static_cast<Interpolation>(round % 3)};
    for (int key = 0; key < 6; ++key) track.times.push_back(1 + static_cast<float>(key) + number() / 2);
    track.values.resize(track.interpolation == Interpolation::cubic ? 18 : 6);
    for (vec4& value : track.values) value = {number(), number(), number(), 0};
    const float start = round % 4 == 0 ? track.times[2] : 4 * number(), seconds = 0.1F + 5 * number();
    const Track part = cut(track, start, seconds);
    EXPECT_EQ(part.times.back(), seconds);
    for (int step = 0; step < 14; ++step) {
      const float share = 0.0731F * static_cast<float>(step);
      ASSERT_LT(glm::distance(sample(part, share * seconds), sample(track, start + share * seconds)), 1e-4F) << round;
    }
  }
}

TEST(ClipEdit, TheFrameRateShowsInTheKeys) {
  for (const float rate : {24.F, 25.F, 30.F, 60.F}) {
    Track track;
    for (int frame = 1; frame < 50; frame += 7) track.times.push_back(static_cast<float>(frame) / rate);
    EXPECT_EQ(guess_frame_rate({.tracks = {track}}), rate);
  }
  EXPECT_EQ(guess_frame_rate({.tracks = {{.times = {0, 1, 3}}}}), std::nullopt);
}

}  // namespace
}  // namespace gg
