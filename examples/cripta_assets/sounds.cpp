#include <cmath>

#include "../robot/drawing.hpp"
#include "../robot/pose.hpp"
#include "assets.hpp"
#include "greengames/media/audio/sound.hpp"

namespace gg::cripta {
namespace {

using robot::wave;

constexpr int rate = 22'050;

/// `level` is given each moment, in seconds.
Bytes record(double seconds, const auto& level) {
  media::Sound sound{.rate = rate};
  for (int frame = 0; frame < seconds * rate; ++frame)
    sound.samples.push_back(static_cast<float>(level(static_cast<double>(frame) / rate)));
  return media::encode_wav(sound);
}

double hiss(double time, double hertz) { return 2.0 * robot::noise(static_cast<int>(time * hertz), 0) - 1; }

/// A string, `age` seconds after it was plucked, that many semitones above 220 Hz.
double pluck(double age, int semitones) {
  const double cycles = age * 220 * std::exp2(semitones / 12.0);
  return age < 0 ? 0
                 : std::min(age * 200, 1.0) * std::exp(-3 * age) *
                       (wave(cycles) + 0.35 * std::exp(-4 * age) * wave(2 * cycles));
}

/// Its drone has whole cycles, and its last notes ring on into its start, so that it loops.
Bytes music() {
  constexpr std::array tune{0,  7, 12, 15, 12, 7, 3,  7, -4, 3, 8, 12, 8,  3,  0, 3,
                            -7, 0, 5,  8,  5,  0, -4, 0, -5, 2, 7, 11, 14, 11, 7, 2};
  constexpr double beat = 0.5, length = tune.size() * beat;
  return record(length, [&](double time) {
    double level = (wave(55 * time) + wave(110.25 * time) / 2) * (0.09 + 0.03 * wave(time / 4));
    for (std::size_t note = 0; note < tune.size(); ++note)
      level += 0.2 * pluck(std::fmod(time + length - note * beat, length), tune[note]);
    return level;
  });
}

}  // namespace

std::map<std::string, Bytes> sounds() {
  return {
      {"musica", music()},
      {"tajo",
       record(0.25, [](double time) { return 0.25 * std::pow(wave(2 * time), 2) * hiss(time, 5000 - 6000 * time); })},
      {"golpe", record(0.3,
                       [](double time) {
                         return 0.4 * std::exp(-22 * time) * (wave(time * (130 - 150 * time)) + hiss(time, 1800));
                       })},
      {"hallazgo", record(1.5, [](double time) {
         return 0.22 * (pluck(time, 12) + pluck(time - 0.09, 19) + pluck(time - 0.18, 24));
       })}};
}

}  // namespace gg::cripta
