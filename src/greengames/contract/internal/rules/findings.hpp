#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::contract {

/// A JSON pointer, kept as a chain on the stack so that it costs nothing until it is printed.
struct Where {
  const Where* parent = nullptr;
  std::string_view key;
  std::ptrdiff_t index = -1;  ///< Within `key`'s list, if not negative.

  [[nodiscard]] Where at(std::string_view name, std::ptrdiff_t item = -1) const { return {this, name, item}; }
  [[nodiscard]] std::string text() const;
};

/// The top of the document.
inline constexpr Where top;

struct Rule {
  Code code;
  const char* fix;  ///< A {} in it stands for importing the model, or under another profile for converting it.
  std::optional<Remedy> remedy = Remedy::import;
  Severity severity = Severity::error;
};

inline constexpr Rule bad_container{Code::malformed_glb, "export it again as glTF 2.0 binary, or {}"};
inline constexpr Rule bad_structure{Code::invalid_structure, "correct that part, or export the model again and {}"};
inline constexpr Rule odd_structure{
    Code::invalid_structure, "check its spelling; it is ignored", {}, Severity::warning};
inline constexpr Rule foreign_extension{Code::forbidden_extension, "{}, which decodes or drops extensions"};
inline constexpr Rule bad_data{Code::invalid_data, "{}, which rewrites the data, or export it again"};

/// Collects a file's problems. Those with one wording are folded into the first.
class Findings {
 public:
  template <class... Values>
  void add(const Rule& rule, const Where& where, fmt::format_string<Values...> wording, Values&&... values) {
    add_erased(rule, where, wording.get(), fmt::make_format_args(values...));
  }

  [[nodiscard]] bool has_error(Code code) const;
  /// Adds them in the order of their codes.
  void report(const std::string& file, bool for_a_game, Diagnostics& problems) const;

 private:
  struct Finding {
    Rule rule;
    std::string_view wording;
    std::string message;
    std::size_t repeats = 0;
    std::vector<std::string> other_places;  ///< The first few.
  };

  void add_erased(const Rule& rule, const Where& where, fmt::string_view wording, fmt::format_args values);

  std::vector<Finding> findings_;
};

}  // namespace gg::contract
