#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/game/game.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/world/entities.hpp"

namespace gg::view {

/// Sums the sounds of a match into one stereo stream. One thread may `play` while another calls `mix`.
class Mixer {
 public:
  static constexpr int rate = 48'000;
  static constexpr int channels = 2;
  /// One more than this takes the place of the one that is nearest its end.
  static constexpr std::size_t most_voices = 64;

  /// Decodes the game's sounds. One that cannot be decoded stays silent, with a warning in `log`.
  Mixer(const game::Game& game, Diagnostics& log, const Host& host = {});

  /// Starts a sound, unless it is meant for someone other than the player.
  void play(const world::Sound& sound);
  /// Overwrites `samples` with the next interleaved frames, which stay within -1 and 1.
  void mix(std::span<float> samples);

 private:
  struct Voice {
    const media::Sound* recording = nullptr;  ///< Null for a tone.
    double step = 1;                          ///< The recording's frames, or the tone's cycles, in one output frame.
    float volume = 1;
    std::uint64_t frame = 0;
    std::uint64_t length = 0;  ///< In output frames.

    [[nodiscard]] vec2 sample() const;
  };

  game::ById<media::Sound> recordings_;
  std::mutex mutex_;
  std::vector<Voice> voices_;
};

}  // namespace gg::view
