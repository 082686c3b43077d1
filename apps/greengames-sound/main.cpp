// A program of its own, because loading the codecs would slow every start of greengames.

#include "common/helper_main.hpp"
#include "greengames/sources/limits.hpp"
#include "job.hpp"

int main(int argc, char** /*argv*/) {
  return gg::app::run_helper(argc, gg::limits::sound_memory_per_byte, [](gg::ByteView request) {
    return gg::sound::answer(request, gg::app::lift_helper_limits);
  });
}
