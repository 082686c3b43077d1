#include "greengames/game/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/game/scene.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr std::size_t longest_quote = 80;
constexpr std::size_t most_keys = 32;

/// Commas and opening brackets outside strings, which is about the number of values.
std::size_t count_values(std::string_view text) {
  std::size_t count = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (!in_string && (c == ',' || c == '[' || c == '{')) ++count;
  }
  return count;
}

std::string shortened(std::string_view text) {
  return text.size() <= longest_quote ? std::string(text) : valid_utf8(text.substr(0, longest_quote)) + "...";
}

}  // namespace

JsonDocument parse_json(std::string_view text, const std::string& file, Code code) {
  const auto marks = std::ranges::count_if(text, [](char c) { return (c == ',') | (c == '[') | (c == '{'); });
  if (std::cmp_greater(marks, max_json_values) && count_values(text) > max_json_values) {
    throw Refusal(code, {file}, fmt::format("more than {} JSON values", with_commas(max_json_values)),
                  "check that it is the right file, or make it smaller");
  }
  return {text, file, code};
}

std::string quote(std::string_view text) { return '"' + shortened(text) + '"'; }

void Fields::add(Diagnostic problem) const {
  if (problems.items().size() >= max_problems) {
    throw Refusal(value_code, problem.place,
                  fmt::format("checking stopped here, after {} problems", with_commas(max_problems)),
                  "correct those, and check again");
  }
  problems.add(std::move(problem));
}

void Fields::fault(Json at, std::string message, std::string fix, std::vector<Remedy> remedies) const {
  add({Severity::error, value_code, document.place_of(at), std::move(message), std::move(fix), std::move(remedies)});
}

void Fields::mismatch(Json value, std::string_view name, std::string_view wanted) const {
  const std::string_view source = document.source_of(value);
  const std::string found = source.contains('\n') ? name_of(value.type()) : shortened(source);
  fault(value, fmt::format("{} is {}; it must be {}", name, found, wanted), fmt::format("write {}", wanted));
}

bool Fields::object(Json value, std::string_view name, std::span<const std::string_view> keys) const {
  if (!value.is_object()) {
    if (value.exists()) mismatch(value, name, "an object, { ... }");
    return false;
  }
  std::bitset<most_keys> seen;
  std::size_t unknown = 0;
  for (const auto [key, member] : value.members()) {
    const auto index = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (index < keys.size()) {
      if (seen.test(index)) fault(member, fmt::format("{} has {} twice", name, quote(key)), "keep one of them");
      seen.set(index);
    } else if (++unknown <= most_keys) {
      const std::vector<std::string> known(keys.begin(), keys.end());
      add({key_severity, key_code, document.place_of(member), fmt::format("unknown key {} in {}", quote(key), name),
           suggestion(key, known, "remove it; the keys are " + listed(known, most_keys))});
    }
  }
  return true;
}

void Fields::require(Json object, std::string_view name, std::initializer_list<std::string_view> keys) const {
  for (const std::string_view key : keys) {
    if (!object[key].exists()) fault(object, fmt::format("{} has no {}", name, quote(key)), "add " + quote(key));
  }
}

JsonRange<Json> Fields::list(Json value, std::string_view name) const {
  if (value.exists() && !value.is_array()) mismatch(value, name, "a list, [ ... ]");
  return value.items();
}

std::optional<bool> Fields::boolean(Json value, std::string_view name) const {
  if (value.exists() && !value.boolean()) mismatch(value, name, "true or false");
  return value.boolean();
}

std::optional<std::string> Fields::text(Json value, std::string_view name) const {
  if (const auto string = value.string()) return std::string(*string);
  if (value.exists()) mismatch(value, name, "a string");
  return std::nullopt;
}

std::optional<float> Fields::number(Json value, std::string_view name, float least, float most) const {
  const std::optional<double> found = value.number();
  if (found && *found >= least && *found <= most) return static_cast<float>(*found);
  if (value.exists()) mismatch(value, name, fmt::format("a number from {} to {}", least, most));
  return std::nullopt;
}

bool Fields::numbers(Json value, std::string_view name, std::span<float> into) const {
  if (!value.exists()) return false;
  if (!value.is_array() || value.size() != into.size()) {
    mismatch(value, name, fmt::format("a list of {} numbers", into.size()));
    return false;
  }
  auto next = into.begin();
  for (const Json item : value.items()) {
    const std::optional<float> found = number(item, name, -max_magnitude, max_magnitude);
    if (!found) return false;
    *next++ = *found;
  }
  return true;
}

std::optional<vec3> Fields::vector(Json value, std::string_view name) const {
  std::array<float, 3> xyz{};
  if (!numbers(value, name, xyz)) return std::nullopt;
  return vec3(xyz[0], xyz[1], xyz[2]);
}

std::optional<std::size_t> Fields::choice(Json value, std::string_view name, std::span<const char* const> names) const {
  const std::optional<std::string> word = text(value, name);
  if (!word) return std::nullopt;
  if (const auto found = std::ranges::find(names, *word); found != names.end()) return found - names.begin();
  const std::vector<std::string> known(names.begin(), names.end());
  fault(value, fmt::format("{} is {}; it must be one of {}", name, quote(*word), listed(known)),
        suggestion(*word, known, "choose one of those"));
  return std::nullopt;
}

}  // namespace gg::game
