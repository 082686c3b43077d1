#include "greengames/view/player/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace gg::view {
namespace {

/// A pure tone at full scale is far louder than a recording.
constexpr float tone_level = 0.4F;
/// A tone fades in and out over this many frames, or it would click.
constexpr float tone_fade = Mixer::rate * 0.005F;
/// Sums above this bend smoothly towards full scale, rather than clip.
constexpr float knee = 0.9F;
/// No change of volume is quicker than this, or it would click.
constexpr float least_fade_seconds = 0.02F;
/// Of a sound that is straight to one side, the share that the other ear loses.
constexpr float widest_pan = 0.75F;
constexpr std::size_t most_tunes = 4;

float pace_over(float seconds, float change = 1) {
  return std::max(change, 0.01F) / (std::max(seconds, least_fade_seconds) * Mixer::rate);
}

float limit(float sample) {
  const float over = std::abs(sample) - knee;
  return over <= 0 ? sample : std::copysign(knee + (1 - knee) * over / (over + 1 - knee), sample);
}

vec2 frame_of(const media::Sound& sound, std::ptrdiff_t frame, bool loops) {
  const auto count = static_cast<std::ptrdiff_t>(sound.frames());
  const std::ptrdiff_t within = loops ? (frame + count) % count : std::clamp<std::ptrdiff_t>(frame, 0, count - 1);
  const float* first = &sound.samples[within * sound.channels];
  return {first[0], first[sound.channels - 1]};
}

}  // namespace

media::Sound decode_for_mixing(ByteView file, const std::string& path) {
  media::Sound sound = media::decode_sound(file, path);
  if (sound.channels > Mixer::channels) sound = remix(sound, Mixer::channels);
  return sound.rate > Mixer::rate ? resample(sound, Mixer::rate) : sound;
}

Mixer::Mixer(const game::Game& game, Diagnostics& log, const Host& host, const SoundDecoder& decode) {
  const std::vector<std::pair<std::string, std::string>> files(game.sounds.begin(), game.sounds.end());
  std::vector<media::Sound> sounds(files.size());
  std::vector<std::optional<Diagnostic>> faults(files.size());
  host.for_each(files.size(), [&](std::size_t i) {
    try {
      sounds[i] = decode(game.bytes(files[i].second), files[i].second);
      for (float& sample : sounds[i].samples) sample = std::isfinite(sample) ? std::clamp(sample, -4.F, 4.F) : 0;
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

std::optional<Mixer::Voice> Mixer::voice_of(const std::string& id, float pitch) const {
  const auto found = recordings_.find(id);
  if (found == recordings_.end() || found->second.frames() == 0) return std::nullopt;
  Voice voice{.recording = &found->second, .step = static_cast<double>(found->second.rate) * pitch / rate};
  voice.length = std::llround(voice.recording->frames() / voice.step);
  return voice;
}

vec2 Mixer::wanted_gain(const Voice& voice) const {
  if (!voice.place) return vec2(voice.volume);
  const vec3 offset = *voice.place - listener_;
  const float distance = std::max(glm::length(offset), near_distance);
  const float loudness =
      near_distance / distance * std::max(far_distance - distance, 0.F) / (far_distance - near_distance);
  const float side = glm::dot(offset, right_) / distance * widest_pan;
  return glm::min(vec2(1 - side, 1 + side), 1.F) * loudness * voice.volume;
}

void Mixer::set_listener(vec3 place, vec3 right) {
  const std::scoped_lock lock(mutex_);
  listener_ = place;
  right_ = right;
}

void Mixer::set_music(const world::Music& music) {
  if (music == music_) return;
  const bool is_same = std::exchange(music_, music).id == music.id;
  std::optional<Voice> voice = voice_of(music.id, 1);
  const std::scoped_lock lock(mutex_);
  if (voice && (!is_same || tunes_.empty())) {
    voice->loops = true;
    voice->length = UINT64_MAX;
    if (tunes_.size() == most_tunes) tunes_.erase(tunes_.begin());
    tunes_.push_back(*voice);
  }
  for (Voice& tune : tunes_) {
    tune.volume = voice && &tune == &tunes_.back() ? music.volume : 0;
    tune.pace = pace_over(music.fade_seconds, std::abs(tune.volume - tune.gain.x));
  }
}

void Mixer::play(const world::Sound& sound) {
  if (!sound.reaches_player() || sound.pitch <= 0) return;
  Voice voice;
  if (sound.id.empty()) {
    voice.step = static_cast<double>(sound.hertz) * sound.pitch / rate;
    voice.length = std::llround(static_cast<double>(sound.seconds) * rate);
    if (voice.step >= 0.5) return;  // Too high to hear, and it would fold down to a tone that is not.
  } else if (const std::optional<Voice> recorded = voice_of(sound.id, sound.pitch)) {
    voice = *recorded;
  } else {
    return;
  }
  voice.volume = sound.volume;
  voice.place = sound.place;
  voice.pace = pace_over(least_fade_seconds);
  const std::scoped_lock lock(mutex_);
  voice.gain = wanted_gain(voice);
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
  const vec2 a = frame_of(*recording, at - 1, loops), b = frame_of(*recording, at, loops),
             c = frame_of(*recording, at + 1, loops), d = frame_of(*recording, at + 2, loops);
  return b + 0.5F * t * (c - a + t * (2.F * a - 5.F * b + 4.F * c - d + t * (3.F * (b - c) + d - a)));
}

void Mixer::add(Voice& voice, std::span<float> samples) const {
  const vec2 wanted = wanted_gain(voice);
  for (std::size_t at = 0; at + 1 < samples.size() && voice.frame < voice.length; at += channels, ++voice.frame) {
    voice.gain = glm::clamp(wanted, voice.gain - voice.pace, voice.gain + voice.pace);
    const vec2 sample = voice.sample() * voice.gain;
    samples[at] += sample.x;
    samples[at + 1] += sample.y;
  }
}

void Mixer::mix(std::span<float> samples) {
  std::ranges::fill(samples, 0);
  const std::scoped_lock lock(mutex_);
  for (Voice& voice : voices_) add(voice, samples);
  for (Voice& tune : tunes_) add(tune, samples);
  std::erase_if(voices_, [](const Voice& voice) { return voice.frame >= voice.length; });
  while (tunes_.size() > 1 && tunes_.front().gain == vec2(0)) tunes_.erase(tunes_.begin());
  for (float& sample : samples) sample = limit(sample);
}

}  // namespace gg::view
