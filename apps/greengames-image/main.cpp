// A program of its own, because loading libtiff and its codecs would slow every start of greengames.

#include "common/helper_main.hpp"
#include "greengames/sources/limits.hpp"
#include "job.hpp"

int main(int argc, char** /*argv*/) {
  return gg::app::run_helper(argc, gg::limits::image_memory_per_byte, gg::tiff::answer);
}
