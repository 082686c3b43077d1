// Dresses the robot and walks it for a second. It links only the runtime, so it takes a baked description.
#include <cstdio>

#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/instance.hpp"

int main(int argc, char** argv) try {
  using namespace gg::fo3d;
  if (argc != 2) {
    std::fputs("usage: dress-robot BAKED/robot.fo3d\n", stderr);
    return 2;
  }
  const auto character = std::make_shared<const Character>(read_baked(argv[1]));
  Instance robot(character);
  robot.play({states::unarmed, actions::walk},
             parse_layers("Hat=HardHat,Tool=Mallet,Jacket=Parka", character->settings()));

  for (const Batch& batch : robot.outfit()->batches) {
    std::printf("a batch of %zu triangles on %zu bones, with %s\n", batch.geometry.indices.size() / 3,
                batch.joints.size(), batch.textures[0].c_str());
  }
  for (int frame = 1; frame <= 4; ++frame) {
    robot.advance(0.25F);  // A renderer would now draw each batch with `robot.palette`.
    const gg::vec4 hand = robot.bone("hand_r").value()[3];
    std::printf("at %.2f s the right hand is at %.2f %.2f %.2f\n", frame * 0.25, hand.x, hand.y, hand.z);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
  return 1;
}
