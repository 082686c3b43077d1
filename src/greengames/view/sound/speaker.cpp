#include "greengames/view/sound/speaker.hpp"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

#include <array>

#include "greengames/core/codes.hpp"

namespace gg::view {
namespace {

void feed(void* mixer, SDL_AudioStream* stream, int bytes_needed, int /*bytes_in_all*/) {
  std::array<float, 128 * Mixer::channels> samples{};
  for (; bytes_needed > 0; bytes_needed -= sizeof(samples)) {
    static_cast<Mixer*>(mixer)->mix(samples);
    SDL_PutAudioStreamData(stream, samples.data(), sizeof(samples));
  }
}

}  // namespace

Speaker::Speaker(Mixer& mixer, Diagnostics& log) {
  constexpr SDL_AudioSpec format{SDL_AUDIO_F32, Mixer::channels, Mixer::rate};
  if (SDL_InitSubSystem(SDL_INIT_AUDIO)) {
    stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, &mixer);
  }
  if (stream_ == nullptr) {
    log.warning(Code::no_audio, {}, std::string("playing without sound: ") + SDL_GetError(),
                "connect an audio device, or start PipeWire or PulseAudio");
  }
  set_paused(false);
}

Speaker::~Speaker() {
  SDL_DestroyAudioStream(stream_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::set_paused(bool paused) {
  if (stream_ != nullptr) paused ? SDL_PauseAudioStreamDevice(stream_) : SDL_ResumeAudioStreamDevice(stream_);
}

}  // namespace gg::view
