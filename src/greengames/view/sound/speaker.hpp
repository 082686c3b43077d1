#pragma once

#include "greengames/view/sound/mixer.hpp"

struct SDL_AudioStream;

namespace gg::view {

/// Plays a mixer on the default audio device while it lives. Without a device it warns (GB904) and is silent.
class Speaker {
 public:
  Speaker(Mixer& mixer, Diagnostics& log);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  void set_paused(bool paused);

 private:
  SDL_AudioStream* stream_ = nullptr;
};

}  // namespace gg::view
