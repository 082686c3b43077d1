#include "support/reference.hpp"

#include <fmt/format.h>

#include <sstream>

#include "greengames/core/codes.hpp"
#include "limits/page.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

/// The help of a command, or else that of each of its subcommands. What all commands share is left out.
std::string pages_of(std::vector<std::string> words) {
  std::string title, help, below;
  for (const std::string& word : words) title += ' ' + word;
  words.emplace_back("--help");
  bool in_subcommands = false;
  for (const std::string& line : lines_of(greengames(words).out)) {
    if (!line.starts_with(' ')) in_subcommands = line == "SUBCOMMANDS:";
    if (in_subcommands && line.starts_with("  ") && line[2] != ' ') {
      std::vector<std::string> inner = words;
      inner.back() = line.substr(2, line.find_first_of(", ", 2) - 2);
      below += pages_of(inner);
    }
    const std::string_view start = std::string_view(line).substr(std::min(line.find_first_not_of(' '), line.size()));
    const bool shared = start.starts_with("-h,") || start.starts_with("--json") || start.starts_with("--hilos");
    if (!line.empty() && !shared) help += line + '\n';
  }
  const std::string block = "\n```text\n" + help + "```\n";
  if (title.empty()) return block + below;
  return below.empty() ? "\n##" + title + '\n' + block : below;
}

TEST(Reference, Commands) {
  expect_reference(
      "commands.md",
      "# Commands\n\nEvery command also takes `--help` (`--ayuda`), `--json` for [one JSON object](reports.md), and "
      "`--hilos N` (`--threads`),\nwhich never changes a result.\n" +
          pages_of({}));
}

TEST(Reference, Codes) {
  std::string page = "# Codes\n", meaning, sources;
  for (const char* folder : {"src", "apps", "bench"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
      if (entry.is_regular_file()) sources += read_text(entry.path());
    }
  }
  for (const std::string& line : lines_of(read_text(source_path("src/greengames/core/codes.hpp")))) {
    if (line.starts_with("  // ")) page += fmt::format("\n## {}\n\n| Code | Meaning |\n|---|---|\n", line.substr(5));
    if (const std::size_t comment = line.find("///"); comment != std::string::npos && line.starts_with(' ')) {
      meaning += line.substr(line.find(' ', comment));
    }
    const std::size_t equals = line.find(" = ");
    if (equals == std::string::npos || line.starts_with("  //") || line == "  no_code = 0,") continue;
    EXPECT_TRUE(sources.contains("Code::" + line.substr(2, equals - 2))) << "nothing raises" << line;
    EXPECT_FALSE(meaning.empty()) << "nothing explains" << line;
    const auto code = static_cast<Code>(std::stoi(line.substr(equals + 3)));
    page += fmt::format("| {} |{} |\n", name_of(code), std::exchange(meaning, {}));
  }
  EXPECT_TRUE(page.contains("| GB712 | Over 20,000 triangles."));
  expect_reference("codes.md", page);
}

TEST(Reference, Limits) {
  LimitsPage page;
  for (const auto add : {add_limits_of_games, add_limits_of_sources, add_limits_of_match, add_limits_of_descriptions,
                         add_limits_of_pictures}) {
    add(page);
  }
  expect_reference("limits.md", page.text);
}

}  // namespace
}  // namespace gg::test
