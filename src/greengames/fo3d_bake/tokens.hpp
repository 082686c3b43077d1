#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gg::fo3d_bake {

struct Directive;

/// One row of the language. The table of these drives parsing and the reference page.
struct Token {
  std::string_view name;      ///< The end of its stable id.
  std::string_view spelled;   ///< Its spellings, with spaces between.
  std::string_view operands;  ///< As the manual shows them, one `<...>` for each that is required.
  std::string_view category;
  std::string_view context;  ///< What it acts on.
  std::string_view meaning;
  void (*apply)(const Directive&) = nullptr;
  bool deprecated = false;

  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::vector<std::string_view> spellings() const;
  [[nodiscard]] std::string syntax() const;
  [[nodiscard]] std::size_t operand_count() const;
  [[nodiscard]] const char* stability() const { return deprecated ? "deprecated" : "experimental"; }
};

[[nodiscard]] std::span<const Token> tokens();

/// The row of a spelling, or null.
[[nodiscard]] const Token* find_token(std::string_view spelling);

/// The reference page, in Markdown.
[[nodiscard]] std::string token_page();

}  // namespace gg::fo3d_bake
