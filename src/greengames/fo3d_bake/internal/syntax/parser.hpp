#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "greengames/fo3d_bake/internal/reporter.hpp"
#include "greengames/fo3d_bake/internal/syntax/parse.hpp"
#include "greengames/fo3d_bake/tokens.hpp"

/// What the reader of lines shares with the directives.
namespace gg::fo3d_bake {

/// A word of a line, after template replacements.
struct Lexeme {
  std::string_view text;
  std::string_view written;  ///< Within its file's text.
  fo3d::Origin origin;

  [[nodiscard]] fo3d::Word word() const { return {std::string(text), origin}; }
};

/// From `%name%` to its value, in order.
using Replacements = std::vector<std::pair<std::string, std::string>>;

class Parser {
 public:
  Parser(const fo3d::Settings& project, const ReadText& read, const Packs& packs, Findings& log);

  /// Reads a file in place. `from` is where its `Include` names it; null for the description itself.
  void read_file(const std::string& name, const Replacements& replacements, const fo3d::Origin* from);
  /// Moves to the dummy link, and checks what only the last directive of a link decides.
  void close_link();
  /// What a fault in a modifier spoils.
  [[nodiscard]] Blame blame_of_link() const;
  void check_speed(const fo3d::Link& closed, fo3d::Origin at) const;
  /// Counts work against a limit. Past it, reports FO106 and unwinds with `Overflow`.
  void spend(std::size_t& spent, std::size_t amount, std::size_t limit, std::string_view what, fo3d::Origin at);
  struct Overflow : std::exception {};

  const fo3d::Settings& settings;
  Parsed parsed;
  fo3d::Description& description = parsed.description;
  Reporter report;

  fo3d::Link* link = &description.root;  ///< Null on the dummy link.
  bool link_refused = false;             ///< The dummy link stands in for one whose fault is already reported.
  int layer = none;
  int value = 0;
  bool layer_refused = false;  ///< The layer is a stand-in, so nothing can select its links.
  bool value_refused = false;
  fo3d::Word mesh;
  fo3d::Origin speed_origin;  ///< Of the last Speed of a layer link.
  fo3d::Origin root_speed_origin;
  std::size_t links_spent = 0;
  std::size_t words_spent = 0;

 private:
  struct Pass;
  void read_lines(Pass& pass);
  void add_word(Pass& pass, std::string_view written, fo3d::Origin origin);
  void check_replaced(Pass& pass, std::string_view word, fo3d::Origin origin);
  void run_line(const Pass& pass);
  [[nodiscard]] Blame blame_of_token(const Token* token) const;
  [[nodiscard]] std::optional<std::string_view> open(const std::string& name, const fo3d::Origin* from);

  const ReadText& read_;
  std::vector<std::string> open_files_;
  std::size_t includes_spent_ = 0;
  std::size_t bytes_spent_ = 0;
};

/// One token with its operands, all of which are present. A reader of an operand reports what is wrong with it.
struct Directive {
  [[nodiscard]] std::optional<int> integer(const Lexeme& operand) const;
  [[nodiscard]] std::optional<float> number(const Lexeme& operand) const;
  [[nodiscard]] std::optional<int> layer(const Lexeme& operand) const;
  /// A number of `state_enum` or `action_enum`.
  [[nodiscard]] std::optional<int> member(const Lexeme& operand, std::string_view enum_name) const;
  /// The first two operands.
  [[nodiscard]] std::optional<fo3d::AnimationKey> key() const;
  /// An operand as a path from the file that holds the directive.
  [[nodiscard]] fo3d::Word path(const Lexeme& operand) const;
  /// The items between an operand's hyphens.
  [[nodiscard]] std::vector<Lexeme> items(const Lexeme& operand) const;
  /// The link to modify. Null, with a warning, where the directive would have no effect.
  [[nodiscard]] fo3d::Link* link(bool suits_emitter = false) const;

  Parser& parser;
  const Lexeme& token;
  std::span<const Lexeme> operands;
};

/// Where `words` starts with a removed spelling, reports it, records its rewrite and returns how many words it takes.
[[nodiscard]] std::size_t take_removed(Parser& parser, std::span<const Lexeme> words, std::string_view file_text);

/// What each token does to the parser's state. tokens.cpp says what they mean.
namespace apply {

// structure.cpp
void model(const Directive& directive);
void include(const Directive& directive);
void mesh(const Directive& directive);
void subset(const Directive& directive);
void layer(const Directive& directive);
void value(const Directive& directive);
void root(const Directive& directive);
void attach(const Directive& directive);
void attach_particles(const Directive& directive);
void link(const Directive& directive);

// modifiers.cpp
void cut(const Directive& directive);
void transform(const Directive& directive);
void disable_layer(const Directive& directive);
void disable_mesh(const Directive& directive);
void texture(const Directive& directive);
void effect(const Directive& directive);

// animations.cpp
void anim(const Directive& directive);
void anim_speed(const Directive& directive);
void allow_animation_geometry(const Directive& directive);
void anim_layer_value(const Directive& directive);
void fast_transition_bone(const Directive& directive);
void state_alias(const Directive& directive);
void action_alias(const Directive& directive);
void disable_shadow(const Directive& directive);
void disable_interpolation(const Directive& directive);
void disable_backward(const Directive& directive);
void rotation_bone(const Directive& directive);

}  // namespace apply
}  // namespace gg::fo3d_bake
