#include "greengames/view/player/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gg::view {
namespace {

/// A pure tone at full scale is far louder than a recording.
constexpr float tone_level = 0.4F;
/// A tone fades in and out over this many frames, or it would click.
constexpr float tone_fade = Mixer::rate * 0.005F;
/// Sums above this bend smoothly towards full scale, rather than clip.
constexpr float knee = 0.9F;

float limit(float sample) {
  const float over = std::abs(sample) - knee;
  return over <= 0 ? sample : std::copysign(knee + (1 - knee) * over / (over + 1 - knee), sample);
}

vec2 frame_of(const media::Sound& sound, std::ptrdiff_t frame) {
  const float* first = &sound.samples[std::clamp<std::ptrdiff_t>(frame, 0, sound.frames() - 1) * sound.channels];
  return {first[0], first[sound.channels - 1]};
}

media::Sound decode(const game::Game& game, const std::string& path) {
  media::Sound sound = media::decode_sound(game.bytes(path), path);
  if (sound.channels > Mixer::channels) sound = remix(sound, Mixer::channels);
  if (sound.rate > Mixer::rate) sound = resample(sound, Mixer::rate);
  for (float& sample : sound.samples) sample = std::isfinite(sample) ? std::clamp(sample, -4.F, 4.F) : 0;
  return sound;
}

}  // namespace

Mixer::Mixer(const game::Game& game, Diagnostics& log, const Host& host) {
  const std::vector<std::pair<std::string, std::string>> files(game.sounds.begin(), game.sounds.end());
  std::vector<media::Sound> sounds(files.size());
  std::vector<std::optional<Diagnostic>> faults(files.size());
  host.for_each(files.size(), [&](std::size_t i) {
    try {
      sounds[i] = decode(game, files[i].second);
    } catch (const Refusal& refusal) {
      faults[i] = refusal.diagnostic;
    }
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (faults[i]) {
      log.warning(faults[i]->code, faults[i]->place, faults[i]->message + "; it will be silent", faults[i]->fix,
                  faults[i]->remedies);
    } else {
      recordings_.emplace(files[i].first, std::move(sounds[i]));
    }
  }
  voices_.reserve(most_voices);
}

void Mixer::play(const world::Sound& sound) {
  if (!sound.reaches_player() || sound.pitch <= 0) return;
  Voice voice{.volume = sound.volume};
  if (sound.id.empty()) {
    voice.step = static_cast<double>(sound.hertz) * sound.pitch / rate;
    voice.length = std::llround(static_cast<double>(sound.seconds) * rate);
    if (voice.step >= 0.5) return;  // Too high to hear, and it would fold down to a tone that is not.
  } else {
    const auto found = recordings_.find(sound.id);
    if (found == recordings_.end()) return;
    voice.recording = &found->second;
    voice.step = static_cast<double>(voice.recording->rate) * sound.pitch / rate;
    voice.length = std::llround(voice.recording->frames() / voice.step);
  }
  const std::scoped_lock lock(mutex_);
  if (voices_.size() < most_voices) {
    voices_.push_back(voice);
  } else {
    *std::ranges::min_element(voices_, {}, [](const Voice& other) { return other.length - other.frame; }) = voice;
  }
}

vec2 Mixer::Voice::sample() const {
  const double position = frame * step;
  if (recording == nullptr) {
    const float envelope = std::min(std::min(frame, length - frame) / tone_fade, 1.F);
    return vec2(std::sin(2 * std::numbers::pi_v<float> * static_cast<float>(glm::fract(position))) * envelope *
                tone_level);
  }
  // A Catmull-Rom curve through four frames.
  const auto at = static_cast<std::ptrdiff_t>(position);
  const auto t = static_cast<float>(position - at);
  const vec2 a = frame_of(*recording, at - 1), b = frame_of(*recording, at), c = frame_of(*recording, at + 1),
             d = frame_of(*recording, at + 2);
  return b + 0.5F * t * (c - a + t * (2.F * a - 5.F * b + 4.F * c - d + t * (3.F * (b - c) + d - a)));
}

void Mixer::mix(std::span<float> samples) {
  std::ranges::fill(samples, 0);
  const std::scoped_lock lock(mutex_);
  for (Voice& voice : voices_) {
    for (std::size_t at = 0; at + 1 < samples.size() && voice.frame < voice.length; at += channels, ++voice.frame) {
      const vec2 sample = voice.sample() * voice.volume;
      samples[at] += sample.x;
      samples[at + 1] += sample.y;
    }
  }
  std::erase_if(voices_, [](const Voice& voice) { return voice.frame >= voice.length; });
  for (float& sample : samples) sample = limit(sample);
}

}  // namespace gg::view
