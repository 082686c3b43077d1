// Recordings and input files. Whatever is read must write and read back the same.

#include "greengames/world/recording.hpp"

#include <stdexcept>

#include "../target.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& /*log*/) {
  const world::Recording recording = world::parse_recording(as_text(input), "a.json");
  (void)recording.input_at(recording.last_tick());
  if (world::parse_recording(world::to_text(recording), "b.json") != recording) throw std::logic_error("it changed");
}

}  // namespace gg::fuzz
