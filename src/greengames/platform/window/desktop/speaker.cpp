#include "greengames/platform/window/speaker.hpp"

#include <SDL3/SDL_audio.h>

#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/platform/window/internal/subsystem.hpp"

namespace gg {
namespace {

void feed(void* fill, SDL_AudioStream* stream, int bytes_needed, int /*bytes_in_all*/) {
  std::array<float, 256> samples{};
  for (; bytes_needed > 0; bytes_needed -= sizeof(samples)) {
    (*static_cast<Speaker::Fill*>(fill))(samples);
    SDL_PutAudioStreamData(stream, samples.data(), sizeof(samples));
  }
}

}  // namespace

Speaker::Speaker(int rate, Fill fill, Diagnostics& log)
    : fill_(std::move(fill)), started_(start_subsystem(SDL_INIT_AUDIO)) {
  const SDL_AudioSpec format{SDL_AUDIO_F32, 2, rate};
  if (started_) stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, &fill_);
  if (stream_ == nullptr) {
    log.warning(Code::no_audio, {}, std::string("playing without sound: ") + SDL_GetError(),
                "connect an audio device, or start PipeWire or PulseAudio");
  }
  set_paused(false);
}

Speaker::~Speaker() {
  SDL_DestroyAudioStream(stream_);
  if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::keep_fed() {}

void Speaker::set_paused(bool paused) {
  if (stream_ != nullptr) paused ? SDL_PauseAudioStreamDevice(stream_) : SDL_ResumeAudioStreamDevice(stream_);
}

}  // namespace gg
