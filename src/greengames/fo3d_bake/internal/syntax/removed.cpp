#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/syntax/parser.hpp"
#include "greengames/fo3d_bake/tokens.hpp"

namespace gg::fo3d_bake {
namespace {

struct Removed {
  std::string_view spelling;
  std::size_t most_operands = 0;
};

constexpr auto removed = std::to_array<Removed>({{"AnimEqual", 3},
                                                 {"DrawSize", 2},
                                                 {"ViewSize", 2},
                                                 {"RenderFrame", 3},
                                                 {"RenderFrames", 4},
                                                 {"CalculateTangentSpace", 0}});

const Removed* find_removed(std::string_view word) {
  const auto found = std::ranges::find(removed, word, &Removed::spelling);
  return found == removed.end() ? nullptr : &*found;
}

/// Widens a deletion over the blanks that would be left behind, and over its line where nothing else is on it.
void tidy_deletion(std::string_view text, Rewrite& deletion) {
  constexpr std::string_view blanks = " \t";
  std::size_t end = std::min(text.find_first_not_of(blanks, deletion.offset + deletion.length), text.size());
  const std::string_view after = text.substr(end);
  if (after.empty() || after.starts_with('\r') || after.starts_with('\n')) {
    deletion.offset = text.substr(0, deletion.offset).find_last_not_of(blanks) + 1;
    const std::string_view before = without_bom(text.substr(0, deletion.offset));
    if (before.empty() || before.ends_with('\n') || before.ends_with('\r')) {
      end += after.starts_with("\r\n") ? 2 : after.empty() ? 0 : 1;
    }
  }
  deletion.length = end - deletion.offset;
}

}  // namespace

std::size_t take_removed(Parser& parser, std::span<const Lexeme> words, std::string_view file_text) {
  const Lexeme& first = words.front();
  const Removed* spelling = find_removed(first.text);
  if (spelling == nullptr) return 0;
  std::size_t taken = 1;
  while (taken < std::min(words.size(), spelling->most_operands + 1) && find_token(words[taken].text) == nullptr &&
         find_removed(words[taken].text) == nullptr) {
    ++taken;
  }

  std::string successor, fix = "delete it, with its arguments";
  std::size_t replaced = taken;
  bool mechanical = first.text == first.written;  // A word that a template fills in may differ between includers.
  if (first.text == "AnimEqual") {
    const int kind = taken > 1 ? fo3d::parse_integer(words[1].written, parser.settings).value_or(0) : 0;
    successor = kind == 1 ? "StateAnimEqual" : kind == 2 ? "ActionAnimEqual" : "";
    mechanical = mechanical && !successor.empty();
    replaced = 2;
    fix = successor.empty() ? "write StateAnimEqual for AnimEqual 1, and ActionAnimEqual for AnimEqual 2"
                            : fmt::format("write {} for AnimEqual {}", successor, kind);
  }
  std::vector<Remedy> remedies;
  if (mechanical) {
    const std::string_view last = words[replaced - 1].written;
    Rewrite rewrite{parser.description.readings[first.origin.reading].file,
                    static_cast<std::size_t>(first.written.data() - file_text.data()),
                    static_cast<std::size_t>(last.data() + last.size() - first.written.data()), successor};
    if (successor.empty()) tidy_deletion(file_text, rewrite);
    parser.parsed.rewrites.push_back(std::move(rewrite));
    fix += ", or have that done for you";
    remedies = {Remedy::correct_descriptions};
  }
  parser.report.error(Code::removed_token, first.origin, fmt::format("{} was removed from the language", first.text),
                      fix, remedies);
  return taken;
}

std::string rewritten(std::string_view text, std::vector<Rewrite> rewrites) {
  std::ranges::stable_sort(rewrites, {}, &Rewrite::offset);
  std::string result;
  std::size_t done = 0;
  for (const Rewrite& rewrite : rewrites) {
    if (rewrite.offset >= done) {
      result += text.substr(done, rewrite.offset - done);
      result += rewrite.text;
    }
    done = std::max(done, rewrite.offset + rewrite.length);
  }
  return result.append(text.substr(done));
}

}  // namespace gg::fo3d_bake
