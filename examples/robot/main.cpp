#include <cstdio>

#include "greengames/core/files.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/platform/files.hpp"
#include "robot.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: make-robot OUTPUT.glb\n", stderr);
    return 2;
  }
  try {
    gg::Model model = gg::robot::build_body();
    model.clips = gg::robot::build_clips(model);
    gg::Diagnostics log;
    gg::settle(model, "robot", log);
    gg::write_file(argv[1], gg::gltf::write(model).bytes);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
    return 1;
  }
}
