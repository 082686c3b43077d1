#include "../commands.hpp"

namespace gg::commands {

std::vector<cli::Command> for_importing() { return {}; }

}  // namespace gg::commands
