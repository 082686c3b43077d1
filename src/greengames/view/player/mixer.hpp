#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/game/game.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/world/presentation.hpp"

namespace gg::view {

/// Gives the samples of a game's sound, in at most the mixer's channels and rate, or throws a `Refusal`.
using SoundDecoder = std::function<media::Sound(ByteView file, const std::string& path)>;

/// The one that uses our own codecs.
[[nodiscard]] media::Sound decode_for_mixing(ByteView file, const std::string& path);

/// Sums the sounds of a match into one stereo stream. One thread may `play` while another calls `mix`.
class Mixer {
 public:
  static constexpr int rate = 48'000;
  static constexpr int channels = 2;
  /// One more than this takes the place of the one that is nearest its end.
  static constexpr std::size_t most_voices = 64;
  /// A placed sound is at its full volume within the first of these distances, and silent past the second.
  static constexpr float near_distance = 4, far_distance = 60;

  /// Decodes the game's sounds. One that cannot be decoded stays silent, with a warning in `log`.
  Mixer(const game::Game& game, Diagnostics& log, const Host& host = {},
        const SoundDecoder& decode = decode_for_mixing);

  /// Starts a sound, unless it is meant for someone other than the player.
  void play(const world::Sound& sound);
  /// Fades to this music, unless it is the one that plays: then only its volume changes.
  void set_music(const world::Music& music);
  /// Where placed sounds are heard from, and the unit vector to that listener's right.
  void set_listener(vec3 place, vec3 right);
  /// Overwrites `samples` with the next interleaved frames, which stay within -1 and 1.
  void mix(std::span<float> samples);

 private:
  struct Voice {
    const media::Sound* recording = nullptr;  ///< Null for a tone.
    double step = 1;                          ///< The recording's frames, or the tone's cycles, in one output frame.
    float volume = 1;
    std::uint64_t frame = 0;
    std::uint64_t length = 0;  ///< In output frames.
    bool loops = false;
    std::optional<vec3> place;
    vec2 gain{0};    ///< Of each ear. It moves towards what the volume and the place call for,
    float pace = 0;  ///< by this much in a frame.

    [[nodiscard]] vec2 sample() const;
  };

  [[nodiscard]] std::optional<Voice> voice_of(const std::string& id, float pitch) const;
  [[nodiscard]] vec2 wanted_gain(const Voice& voice) const;
  void add(Voice& voice, std::span<float> samples) const;

  game::ById<media::Sound> recordings_;
  std::mutex mutex_;
  std::vector<Voice> voices_;
  world::Music music_;
  std::vector<Voice> tunes_;  ///< Those that are fading out, then the present one.
  vec3 listener_{0};
  vec3 right_{1, 0, 0};
};

}  // namespace gg::view
