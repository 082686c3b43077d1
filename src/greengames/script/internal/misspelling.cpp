#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/script/internal/failures.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script {
namespace {

/// Words that people try in place of a member, each with that member.
constexpr auto stand_ins = std::to_array<std::pair<std::string_view, std::string_view>>({{"color", "material"},
                                                                                         {"escala", "tamano"},
                                                                                         {"opacity", "opacidad"},
                                                                                         {"physics", "fisica"},
                                                                                         {"solid", "solida"},
                                                                                         {"velocity", "velocidad"}});

/// Whether `word` is `member`, or has one letter wrong, missing, added or swapped with the next.
bool is_slip(std::string_view word, std::string_view member) {
  constexpr std::size_t judged_by_ending = 6, judged_throughout = 7;
  if (word.starts_with(member)) return word == member;  // "estados" is a word of its own.
  const std::size_t length = word.size();
  const std::size_t same_start = std::ranges::mismatch(word, member).in1 - word.begin();
  word.remove_prefix(same_start);
  member.remove_prefix(same_start);
  if (word.size() <= 1 && member.size() <= 1) return length >= judged_by_ending;
  while (!word.empty() && member.ends_with(word.back())) {
    word.remove_suffix(1);
    member.remove_suffix(1);
  }
  const bool swapped = word.size() == 2 && std::ranges::is_permutation(word, member);
  return length >= judged_throughout && (swapped || (word.size() <= 1 && member.size() <= 1));
}

}  // namespace

std::string member_meant(const std::string& name, std::span<const std::string> members) {
  const std::string plain = slug(name);  // Without capitals and accents.
  if (plain.empty() || name.starts_with('_') || name.starts_with('$')) return {};
  const auto meant = std::ranges::find_if(members, [&](const std::string& member) {
    return is_slip(plain, ascii_lower(member)) ||
           std::ranges::contains(stand_ins, std::pair<std::string_view, std::string_view>(name, member));
  });
  return meant == members.end() ? "" : *meant;
}

}  // namespace gg::script
