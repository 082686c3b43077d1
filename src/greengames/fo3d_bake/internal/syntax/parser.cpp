#include "greengames/fo3d_bake/internal/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/packs.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fo3d_bake {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }
bool starts_comment(char c) { return c == '#' || c == ';'; }

std::vector<std::string> all_spellings() {
  std::vector<std::string> spellings;
  for (const Token& token : tokens()) {
    for (const std::string_view spelling : token.spellings()) spellings.emplace_back(spelling);
  }
  return spellings;
}

void report_unknown(const Reporter& report, const Lexeme& word) {
  const std::string message = fmt::format("unknown token \"{}\"", word.text);
  const std::string fix = word.text.contains("\u00A0")
                              ? "it holds a no-break space, as text from a web page may; type a plain space"
                              : suggestion(word.text, all_spellings());
  if (!fix.empty()) return report.error(Code::unknown_token, word.origin, message, fix);
  report.error(Code::unknown_token, word.origin, message, "a path cannot hold spaces; see the list of tokens",
               {Remedy::list_tokens});
}

/// The first `%name%` in a word, or empty.
std::string_view placeholder_in(std::string_view word) {
  const std::size_t first = word.find('%');
  const std::size_t last = first == std::string_view::npos ? first : word.find('%', first + 2);
  return last == std::string_view::npos ? "" : word.substr(first, last + 1 - first);
}

}  // namespace

struct Parser::Pass {
  std::string_view text;
  const Replacements& replacements;
  int reading = 0;
  std::vector<Lexeme> words;         ///< Of the current line.
  std::deque<std::string> replaced;  ///< Owns those that replacements changed.
  std::set<std::string> left_over;
  bool in_include_pairs = false;  ///< There, a `%name%` may be meant for a later pair.
};

Parser::Parser(const fo3d::Settings& project, const ReadText& read, const Packs& packs, Findings& log)
    : settings(project), report{packs, parsed.description, log}, read_(read) {}

void Parser::spend(std::size_t& spent, std::size_t amount, std::size_t limit, std::string_view what, fo3d::Origin at) {
  spent += amount;
  if (spent <= limit) return;
  report.blame = {};
  report.error(Code::description_too_large, at, fmt::format("more than the limit of {} {}", with_commas(limit), what),
               "check that this is a description, and that its includes and replacements do not multiply");
  throw Overflow();
}

std::optional<std::string_view> Parser::open(const std::string& name, const fo3d::Origin* from) {
  const fo3d::Origin at = from != nullptr ? *from : fo3d::Origin();
  if (std::ranges::contains(open_files_, name)) {
    report.error(Code::include_cycle, at, fmt::format("\"{}\" includes itself", name),
                 "remove one Include of the cycle");
    return {};
  }
  try {
    const std::string_view text = read_(name);
    if (!text.contains('\0')) return text;
    const bool utf16 = is_utf16(text);
    report.error(Code::description_not_text, at,
                 fmt::format("\"{}\" is {}", name, utf16 ? "saved as UTF-16" : "not a text file"),
                 utf16 ? "save it as UTF-8" : "name a source description; bake a damaged baked one again");
  } catch (const Refusal& refusal) {
    if (!report.packs.cache.host.files().exists(report.packs.path_of(name))) {
      report.missing(at, from != nullptr ? "included file" : "description", name);
    } else {
      report.error(
          refusal.diagnostic.code == Code::file_too_large ? Code::description_too_large : Code::resource_unreadable, at,
          fmt::format("\"{}\": {}", name, refusal.diagnostic.message), refusal.diagnostic.fix);
    }
  }
  return {};
}

void Parser::read_file(const std::string& name, const Replacements& replacements, const fo3d::Origin* from) {
  const fo3d::Origin at = from != nullptr ? *from : fo3d::Origin{none};
  const int reading = static_cast<int>(description.readings.size());
  description.readings.push_back({name, at.reading, at.line});
  if (from != nullptr) {
    std::size_t depth = open_files_.size();
    spend(depth, 0, most_include_depth, "nested includes", at);
    spend(includes_spent_, 1, most_includes, "includes", at);
  }
  const std::optional<std::string_view> text = open(name, from);
  if (!text) {
    parsed.complete = false;
    return;
  }
  spend(bytes_spent_, text->size(), most_expanded_bytes, "bytes of text", from != nullptr ? at : fo3d::Origin());
  open_files_.push_back(name);
  Pass pass{*text, replacements, reading};
  read_lines(pass);
  open_files_.pop_back();
}

void Parser::read_lines(Pass& pass) {
  const std::string_view text = without_bom(pass.text);
  const char* const end = text.data() + text.size();
  int line = 1;
  for (const char* at = text.data(); at != end; ++line) {
    const char* const start = at;
    pass.words.clear();
    pass.replaced.clear();
    pass.in_include_pairs = false;
    while ((at = std::find_if_not(at, end, is_blank)) != end && !is_line_end(*at) && !starts_comment(*at)) {
      const char* const word = at;
      at = std::find_if(at, end,
                        [](char c) { return c <= ';' && (is_blank(c) || is_line_end(c) || starts_comment(c)); });
      add_word(pass, {word, at}, {pass.reading, line, static_cast<int>(word - start) + 1});
    }
    at = std::find_if(at, end, is_line_end);
    if (at != end) at += std::string_view(at, end).starts_with("\r\n") ? 2 : 1;
    run_line(pass);
  }
}

/// Neither names nor values can hold white space, so replacing word by word equals replacing in the whole text, and
/// it keeps the columns true.
void Parser::add_word(Pass& pass, std::string_view written, fo3d::Origin origin) {
  const auto check_length = [&](std::size_t length) { spend(length, 0, most_word_bytes, "bytes in a word", origin); };
  spend(words_spent, 1, most_words, "words", origin);
  check_length(written.size());
  std::string_view text = written;
  if (text.contains('%')) {
    std::string& word = pass.replaced.emplace_back(written);
    for (const auto& [name, replacement] : pass.replacements) {
      for (std::size_t at = 0; (at = word.find(name, at)) != std::string::npos; at += replacement.size()) {
        word.replace(at, name.size(), replacement);
        check_length(word.size());
      }
      spend(bytes_spent_, word.size(), most_expanded_bytes, "bytes of text", origin);
    }
    text = word;
    check_replaced(pass, text, origin);
  }
  pass.in_include_pairs |= !pass.words.empty() && pass.words.back().text == "Include";
  pass.words.push_back({text, written, origin});
}

void Parser::check_replaced(Pass& pass, std::string_view word, fo3d::Origin origin) {
  const std::string name(placeholder_in(word));
  if (name.empty()) return;
  if (pass.reading == 0 && parsed.lack.empty()) parsed.lack = "needs a value for " + name;
  if (pass.in_include_pairs || !pass.left_over.insert(name).second) return;
  std::vector<std::string> given;
  for (const auto& replacement : pass.replacements) given.push_back(replacement.first);
  report.warning(Code::unreplaced_argument, origin, fmt::format("{} was not replaced", name),
                 suggestion(name, given, "give its name and a value after the file in Include"));
}

Blame Parser::blame_of_link() const {
  const bool can_be_worn = link != nullptr && (link == &description.root || link->layer != none);
  return can_be_worn ? blame_of(description, *link) : Blame{Blame::Kind::nothing};
}

/// A directive on animations that has a fault declares nothing, and harms nothing else.
Blame Parser::blame_of_token(const Token* token) const {
  if (token == nullptr) return {};
  if (token->category == "animation") return {Blame::Kind::nothing};
  return token->context.starts_with("current") ? blame_of_link() : Blame();
}

void Parser::run_line(const Pass& pass) {
  for (std::span<const Lexeme> words = pass.words; !words.empty();) {
    const Lexeme& first = words.front();
    if (report.is_full()) throw Overflow();
    std::size_t taken = 1;
    const Token* token = find_token(first.text);
    report.blame = blame_of_token(token);
    if (token != nullptr) {
      const std::size_t needed = token->operand_count();
      taken = token->operands.ends_with("...]") ? words.size() : std::min(words.size(), needed + 1);
      if (taken > needed) {
        token->apply({*this, first, words.subspan(1, taken - 1)});
      } else {
        report.error(
            Code::missing_argument, first.origin,
            fmt::format("{} takes {} on its line, and has {}", first.text, counted(needed, "argument"), taken - 1),
            fmt::format("write {} {}", first.text, token->operands));
      }
    } else if (const std::size_t removed = take_removed(*this, words, pass.text); removed > 0) {
      taken = removed;
    } else {
      report.blame = blame_of_token(find_token(closest_name(first.text, all_spellings())));
      report_unknown(report, first);
      // What follows is likely its arguments, up to the next token.
      while (taken < words.size() && find_token(words[taken].text) == nullptr) ++taken;
    }
    words = words.subspan(taken);
  }
}

void Parser::close_link() {
  if (link != nullptr && link != &description.root) {
    report.blame = blame_of_link();
    check_speed(*link, speed_origin);
    if (link->kind == fo3d::LinkKind::particles && link->bone.text.empty()) {
      report.error(Code::emitter_without_link, link->resource.origin, "an emitter needs a bone",
                   "add Link and a bone after it");
    }
  }
  report.blame = {};
  link = nullptr;
  link_refused = false;
  mesh = {};
}

void Parser::check_speed(const fo3d::Link& closed, fo3d::Origin at) const {
  if (closed.speed >= 0) return;
  report.error(Code::negative_speed, at, fmt::format("the link's Speed comes to {}", closed.speed),
               "make it positive; to play a clip backwards, write ~ before its name in Anim");
}

Parsed parse(const std::string& name, const fo3d::Settings& settings, const ReadText& read, const Packs& packs,
             Findings& log) {
  Parser parser(settings, read, packs, log);
  try {
    parser.read_file(name, {}, nullptr);
    parser.close_link();
    parser.check_speed(parser.description.root, parser.root_speed_origin);
  } catch (const Parser::Overflow&) {
    parser.parsed.complete = false;
  }
  if (parser.parsed.complete && parser.description.model.text.empty()) {
    parser.parsed.lack = "has no Model";
    parser.report.error(Code::description_without_model, {0, 1, 1}, "the description has no Model",
                        "add Model and a mesh file; if it is only for including, start its name with TEMPLATE_");
  }
  return std::move(parser.parsed);
}

}  // namespace gg::fo3d_bake
