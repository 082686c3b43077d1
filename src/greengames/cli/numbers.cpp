// Numbers as people type them, whether their country writes 1,000.5 or 1.000,5.

#include "greengames/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "greengames/cli/command.hpp"
#include "greengames/core/text.hpp"

namespace gg::cli {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

struct Unit {
  std::string_view name;
  double bytes;
};

constexpr auto byte_units = std::to_array<Unit>({{"b", 1},
                                                 {"k", 1e3},
                                                 {"kb", 1e3},
                                                 {"kib", 0x1p10},
                                                 {"m", 1e6},
                                                 {"mb", 1e6},
                                                 {"mib", 0x1p20},
                                                 {"g", 1e9},
                                                 {"gb", 1e9},
                                                 {"gib", 0x1p30}});

/// Without spaces around it, or a plus sign.
std::string_view bare(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \r"), text.size()));
  text.remove_suffix(text.size() - (text.find_last_not_of(" \r") + 1));
  return text.substr(text.starts_with('+') ? 1 : 0);
}

/// Empty unless `text` is digits in groups of three, with one mark between them all; else the digits.
std::string ungrouped(std::string_view text) {
  const std::size_t start = text.starts_with('-') ? 1 : 0, first = text.find_first_not_of(decimal_digits, start);
  if (first == start || first > start + 3 || text[start] == '0' || !std::string_view(",. _'").contains(text[first]))
    return {};
  std::string digits(text.substr(0, first));
  for (std::size_t mark = first; mark < text.size(); mark += 4) {
    const std::string_view group = text.substr(mark + 1, 3);
    if (text[mark] != text[first] || group.size() < 3 ||
        group.find_first_not_of(decimal_digits) != std::string_view::npos)
      return {};
    digits += group;
  }
  return digits;
}

template <class Number>
std::optional<Number> from_text(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  std::from_chars_result read{};
  if constexpr (std::is_integral_v<Number>) {
    read = std::from_chars(text.data(), end, value);
  } else {
    read = read_real(text.data(), end, value);
  }
  return read.ec == std::errc() && read.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> whole_from(std::string_view text) {
  const std::string digits = ungrouped(text);
  return from_text<std::int64_t>(digits.empty() ? text : digits);
}

/// Refuses a number whose one mark, among `doubtful`, could part either thousands or decimals.
std::optional<double> real_from(const std::string& name, std::string_view text, std::string_view doubtful) {
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  const std::optional<double> value = from_text<double>(pointed);
  const std::string digits = ungrouped(text);
  if (value && !digits.empty() && text.find_first_of(doubtful) != std::string_view::npos) {
    refuse_usage(
        fmt::format("{}: \"{}\" is ambiguous: it could be {} or {}", name, text, *value, digits),
        fmt::format("write {} or {}", doubtful.contains('.') ? pointed + '0' : fmt::format("{}", *value), digits));
  }
  return value;
}

std::optional<std::int64_t> bytes_from(const std::string& name, std::string_view text) {
  const std::size_t end = text.find_last_of(decimal_digits) + 1;
  if (end == text.size()) return whole_from(text);
  const auto unit = std::ranges::find(byte_units, ascii_lower(bare(text.substr(end))), &Unit::name);
  if (unit == byte_units.end()) return std::nullopt;
  if (unit->bytes == 1) return whole_from(text.substr(0, end));
  const std::optional<double> amount = real_from(name, text.substr(0, end), ",.");
  if (!amount || !(std::abs(*amount * unit->bytes) < 0x1p62)) return std::nullopt;
  return std::llround(*amount * unit->bytes);
}

template <class Number>
Number within(const std::string& name, const std::string& text, std::optional<Number> value, Number least, Number most,
              const char* kind) {
  if (value && *value >= least && *value <= most) return *value;
  refuse_usage(fmt::format("{} is \"{}\"", name, text), most == std::numeric_limits<Number>::max()
                                                            ? fmt::format("give {} of at least {}", kind, least)
                                                            : fmt::format("give {} from {} to {}", kind, least, most));
}

}  // namespace

std::optional<double> Arguments::number(const std::string& name, double least, double most) const {
  return text(name).transform([&](const std::string& typed) {
    return within(name, typed, real_from(name, bare(typed), ","), least, most, "a number, with no unit,");
  });
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least, std::int64_t most) const {
  return text(name).transform([&](const std::string& typed) {
    return within(name, typed, whole_from(bare(typed)), least, most, "a whole number");
  });
}

std::optional<std::int64_t> Arguments::bytes(const std::string& name, std::int64_t least, std::int64_t most) const {
  return text(name).transform([&](const std::string& typed) {
    return within(name, typed, bytes_from(name, bare(typed)), least, most, "a size, such as 500KB or 1.5MiB, or bytes");
  });
}

}  // namespace gg::cli
