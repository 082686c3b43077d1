#include "greengames/game/internal/fold.hpp"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "greengames/core/text.hpp"

namespace gg::game {
namespace {

constexpr std::size_t lines_shown = 5;

struct Group {
  Diagnostic first;
  std::size_t repeats = 0;
  std::size_t unshown = 0;         ///< Other problems of its code and file.
  std::vector<std::string> lines;  ///< Of the repeats.
};

}  // namespace

Diagnostics fold_repeats(const Diagnostics& problems) {
  std::vector<Group> groups;
  // By file, code and severity, then by message.
  std::map<std::tuple<std::string_view, Code, Severity>, std::map<std::string_view, std::size_t>> seen;
  for (const Diagnostic& problem : problems.items()) {
    auto& messages = seen[{problem.place.file, problem.code, problem.severity}];
    if (const auto same = messages.find(problem.message); same != messages.end()) {
      Group& group = groups[same->second];
      ++group.repeats;
      const std::string line = std::to_string(problem.place.line);
      if (problem.place.line != group.first.place.line && (group.lines.empty() || group.lines.back() != line)) {
        group.lines.push_back(line);
      }
    } else if (messages.size() == max_problems_shown) {
      ++groups[messages.begin()->second].unshown;
    } else {
      messages.emplace(problem.message, groups.size());
      groups.push_back({problem});
    }
  }

  Diagnostics folded;
  for (Group& group : groups) {
    std::string& message = group.first.message;
    if (group.repeats > 0) {
      const std::string where = group.lines.empty() ? "" : "; also on line " + listed(group.lines, lines_shown);
      message += fmt::format(" ({} times{})", with_commas(group.repeats + 1), where);
    }
    if (group.unshown > 0) message += fmt::format(" ({} more of this code are not shown)", with_commas(group.unshown));
    folded.add(std::move(group.first));
  }
  return folded;
}

}  // namespace gg::game
