// Every command that draws nothing.
#include <algorithm>

#include "../greengames-match/simulate_command.hpp"
#include "../greengames/commands.hpp"
#include "common/program.hpp"
#include "serve.hpp"

/// The request is a command line with a zero byte after each word, and the answer is its exit status.
gg::Bytes gg::app::answer(std::string_view /*name*/, ByteView request) {
  std::string line(as_text(request));
  std::vector<char*> words;
  for (std::size_t at = 0; at < line.size(); at = line.find('\0', at) + 1) words.push_back(&line[at]);
  std::vector<cli::Command> all = commands::all_commands();
  *std::ranges::find(all, "simular", &cli::Command::name) = commands::simulate_command();
  return {static_cast<std::uint8_t>(run(std::move(all), static_cast<int>(words.size()), words.data()))};
}
