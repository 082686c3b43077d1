#include "greengames/cli/complete.hpp"

#include <algorithm>

namespace gg::cli {
namespace {

bool answers_to(const auto& item, const std::string& word) { return item.name == word || item.alias == word; }

/// An English alias is offered only where no Spanish name fits.
void offer(const auto& items, const std::string& start, std::vector<std::string>& offers) {
  for (const bool english : {false, true}) {
    if (!offers.empty()) return;
    for (const auto& item : items) {
      const std::string& name = english ? item.alias : item.name;
      if (name.starts_with(start)) offers.push_back(name);
    }
  }
}

}  // namespace

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words(1);
  for (const char c : line.substr(std::min(line.find(' '), line.size()))) {
    if (c != ' ') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

std::vector<std::string> complete(std::span<const Command> commands, std::span<const std::string> words) {
  std::vector<std::string> offers;
  if (words.size() == 1) {
    offer(commands, words[0], offers);
    return offers;
  }
  const auto command = std::ranges::find_if(commands, [&](const Command& each) { return answers_to(each, words[0]); });
  if (command == commands.end()) return offers;
  if (!command->subcommands.empty()) return complete(command->subcommands, words.subspan(1));

  const std::vector<Option> options = command->options;
  if (words.back().starts_with('-')) offer(options, words.back(), offers);
  for (const Option& option : options) {
    if (!answers_to(option, words[words.size() - 2])) continue;
    std::ranges::copy_if(option.choices, std::back_inserter(offers),
                         [&](const std::string& choice) { return choice.starts_with(words.back()); });
  }
  return offers;
}

}  // namespace gg::cli
