#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/model/math.hpp"
#include "greengames/text/json.hpp"
#include "greengames/text/suggest.hpp"

/// What the readers of a game's JSON files share.
namespace gg::game {

/// In one JSON file. Parsing takes some 50 bytes for each, so this bounds the memory that a small package can claim.
inline constexpr std::size_t max_json_values = 1'000'000;

/// Before folding. It bounds the time and memory that a file made of mistakes can take.
inline constexpr std::size_t max_problems = 20'000;

/// Throws `code` for bad syntax or more than `max_json_values`.
[[nodiscard]] JsonDocument parse_json(std::string_view text, const std::string& file, Code code);

/// Runs `job`, turning a refusal into one more problem.
void attempt(Diagnostics& problems, const auto& job) {
  try {
    job();
  } catch (const Refusal& refusal) {
    problems.add(refusal.diagnostic);
  }
}

/// `text` in double quotes, cut short where it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// Reads typed values, and reports each fault at its line. `name` is what messages call the value.
/// A missing value gives nothing and is no fault, so required keys are checked with `require`.
struct Fields {
  const JsonDocument& document;
  Diagnostics& problems;
  Code value_code;
  Code key_code;  ///< For an unknown key.
  Severity key_severity = Severity::error;

  /// Throws once there are `max_problems`.
  void add(Diagnostic problem) const;
  void fault(Json at, std::string message, std::string fix, std::vector<Remedy> remedies = {}) const;
  /// Reports that `value` is not `wanted`: "a number above 0".
  void mismatch(Json value, std::string_view name, std::string_view wanted) const;

  /// Whether `value` is an object. Reports its repeated keys, and those outside `keys`.
  bool object(Json value, std::string_view name, std::span<const std::string_view> keys) const;
  bool object(Json value, std::string_view name, std::initializer_list<std::string_view> keys) const {
    return object(value, name, std::span(keys));
  }
  void require(Json object, std::string_view name, std::initializer_list<std::string_view> keys) const;

  [[nodiscard]] JsonRange<Json> list(Json value, std::string_view name) const;
  [[nodiscard]] std::optional<bool> boolean(Json value, std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(Json value, std::string_view name) const;
  [[nodiscard]] std::optional<float> number(Json value, std::string_view name, float least, float most) const;
  /// A list of exactly `into.size()` numbers, none past `max_magnitude`.
  [[nodiscard]] bool numbers(Json value, std::string_view name, std::span<float> into) const;
  [[nodiscard]] std::optional<vec3> vector(Json value, std::string_view name) const;
  /// The index of a string among `names`.
  [[nodiscard]] std::optional<std::size_t> choice(Json value, std::string_view name,
                                                  std::span<const char* const> names) const;
};

}  // namespace gg::game
