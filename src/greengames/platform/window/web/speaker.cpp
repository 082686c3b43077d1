#include "greengames/platform/window/speaker.hpp"

#include "greengames/platform/web/outside.hpp"

namespace gg {

// The page plays at 48 kHz.
Speaker::Speaker(int /*rate*/, Fill fill, Diagnostics& /*log*/) : fill_(std::move(fill)), started_(true) {}

Speaker::~Speaker() = default;

void Speaker::set_paused(bool paused) { started_ = !paused; }

void Speaker::keep_fed() {
  std::vector<float> samples(started_ ? 2 * load<std::uint32_t>(web::ask("soundWanted").value().data()) : 0);
  if (samples.empty()) return;
  fill_(samples);
  web::tell("sound", bytes_of(samples));
}

}  // namespace gg
