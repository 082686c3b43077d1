#include "../commands.hpp"

namespace gg::commands {

std::vector<cli::Command> for_games() { return {}; }

}  // namespace gg::commands
