#include "common/helper_main.hpp"
#include "greengames/sources/limits.hpp"
#include "job.hpp"

int main(int argc, char** /*argv*/) {
  return gg::app::run_helper(argc, gg::limits::assimp_memory_per_byte, gg::assimp::answer);
}
