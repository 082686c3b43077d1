#pragma once

#include <functional>
#include <span>

#include "greengames/core/diagnostic.hpp"

struct SDL_AudioStream;

namespace gg {

/// Plays stereo on the default audio device while it lives. Without a device it warns (GB904) and is silent.
class Speaker {
 public:
  /// Overwrites its argument with the next interleaved frames. It is called on the device's thread.
  using Fill = std::function<void(std::span<float>)>;

  Speaker(int rate, Fill fill, Diagnostics& log);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  void set_paused(bool paused);
  /// Call it on each frame. A browser has no thread for the device, so there `fill` is called from here.
  void keep_fed();

 private:
  Fill fill_;
  [[maybe_unused]] bool started_;
  [[maybe_unused]] SDL_AudioStream* stream_ = nullptr;
};

}  // namespace gg
