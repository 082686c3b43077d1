#include "../commands.hpp"

namespace gg::commands {

std::vector<cli::Command> for_animation() { return {}; }

}  // namespace gg::commands
