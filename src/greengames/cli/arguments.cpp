#include <fmt/format.h>

#include <charconv>
#include <ranges>

#include "greengames/cli/command.hpp"
#include "greengames/core/codes.hpp"

namespace gg::cli {
namespace {

template <class Number>
std::optional<Number> parse(const std::string& name, const std::optional<std::string>& text, Number least, Number most,
                            const char* kind) {
  if (!text) return std::nullopt;
  Number value{};
  const char* const end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data() + (text->starts_with('+') ? 1 : 0), end, value);
  const bool in_range = value >= least && value <= most;
  if (error != std::errc() || stop != end || !in_range) {
    refuse_usage(fmt::format("{} is \"{}\"", name, *text), fmt::format("give {} from {} to {}", kind, least, most));
  }
  return value;
}

}  // namespace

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

std::optional<double> Arguments::number(const std::string& name, double least, double most) const {
  return parse(name, text(name), least, most, "a number, with a point before any decimals,");
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least, std::int64_t most) const {
  return parse(name, text(name), least, most, "a whole number");
}

}  // namespace gg::cli
