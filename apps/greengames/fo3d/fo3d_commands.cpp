#include "../commands.hpp"

namespace gg::commands {

std::vector<cli::Command> for_descriptions() { return {}; }

}  // namespace gg::commands
