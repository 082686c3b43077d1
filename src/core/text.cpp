#include "greengames/core/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "greengames/core/limits.hpp"

namespace gg {
namespace {

bool is_id_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// Case-folds and normalises, with further utf8proc `options`.
std::string folded(std::string_view text, int options) {
  if (std::ranges::all_of(text, is_ascii)) return ascii_lower(text);
  const std::string valid = valid_utf8(text);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

/// The length of the UTF-8 sequence at the start of `text`, or a negative number where there is none.
std::ptrdiff_t sequence_length(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
}

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool is_valid_id(std::string_view text) {
  return !text.empty() && text.size() <= limits::id_length &&
         std::ranges::all_of(text, [](char c) { return is_id_letter(c) || c == '-'; });
}

std::string slug(std::string_view text) {
  std::string id;
  for (const char c : folded(text, UTF8PROC_COMPAT | UTF8PROC_STRIPMARK)) {
    if (is_id_letter(c)) {
      id += c;
    } else if (!id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  id.resize(std::min(id.size(), limits::id_length));
  if (id.ends_with('-')) id.pop_back();
  return id;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string fold_case(std::string_view text) { return folded(text, 0); }

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::ptrdiff_t length = is_ascii(text.front()) ? 1 : sequence_length(text);
    if (length < 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string valid_utf8(std::string_view text) {
  if (is_valid_utf8(text)) return std::string(text);
  std::string valid;
  while (!text.empty()) {
    const std::ptrdiff_t length = sequence_length(text);
    valid += length < 0 ? "\uFFFD" : text.substr(0, length);
    text.remove_prefix(length < 0 ? 1 : length);
  }
  return valid;
}

std::string_view without_bom(std::string_view text) {
  while (text.starts_with("\uFEFF")) text.remove_prefix(3);  // A tool may add one to a file that has one.
  return text;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (const char c : valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool c1_control = byte >= 0x80 && byte < 0xa0 && safe.ends_with('\xc2');
    if (c1_control) safe.pop_back();
    if (byte < 0x20 || byte == 0x7f || c1_control) {
      safe += fmt::format("\\x{:02x}", byte);
    } else {
      safe += c;
    }
  }
  return safe;
}

std::string with_commas(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", singular);
  if (plural.empty()) return fmt::format("{} {}s", with_commas(number), singular);
  return fmt::format("{} {}", with_commas(number), plural);
}

std::string listed(std::span<const std::string> names, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) text += (i > 0 ? ", " : "") + names[i];
  if (names.size() > most) text += fmt::format(" and {} more", with_commas(names.size() - most));
  return text;
}

std::string closest_name(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_compared = 128;
  const std::string wanted = fold_case(word.substr(0, longest_compared));
  std::size_t least = std::max<std::size_t>(1, wanted.size() / 3) + 1;
  std::string best;
  for (const std::string& candidate : candidates) {
    const std::string folded_candidate = fold_case(std::string_view(candidate).substr(0, longest_compared));
    // The distance is at least the number of the word's letters that the candidate lacks.
    const auto lacking = std::ranges::count_if(wanted, [&](char c) { return !folded_candidate.contains(c); });
    if (std::cmp_greater_equal(lacking, least)) continue;
    const std::size_t distance = edit_distance(wanted, folded_candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace gg
