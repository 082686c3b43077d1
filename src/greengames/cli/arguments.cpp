#include <ranges>

#include "greengames/cli/command.hpp"
#include "greengames/core/codes.hpp"

namespace gg::cli {

void refuse_usage(std::string message, std::string fix) {
  throw Refusal(Code::wrong_usage, {}, std::move(message), std::move(fix));
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const std::vector<std::string> given = values(name);
  if (given.empty()) return std::nullopt;
  return given.back();
}

std::vector<std::string> Arguments::values(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  std::vector<std::string> items;
  for (const std::string& value : values(name)) {
    for (const auto part : std::views::split(value, ',')) {
      const std::string_view item(part);
      const std::size_t first = item.find_first_not_of(' ');
      if (first != std::string_view::npos)
        items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
    }
  }
  return items;
}

}  // namespace gg::cli
