#include "greengames/game/credits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/json_writer.hpp"

namespace gg::game {
namespace {

constexpr std::string_view white_space = " \t\r\n";

constexpr auto credit_keys =
    std::to_array<std::string_view>({"recurso", "titulo", "autor", "licencia", "origen", "cambios"});
constexpr std::array members{&Credit::resource, &Credit::title,  &Credit::author,
                             &Credit::license,  &Credit::origin, &Credit::changes};

bool is_blank(std::string_view text) { return text.find_first_not_of(white_space) == std::string_view::npos; }

JsonDocument parse_credits(std::string_view text) {
  JsonDocument document = parse_json(text, credits_path, Code::malformed_credits);
  const Json root = document.root();
  if (!root.is_array()) {
    throw Refusal(Code::malformed_credits, document.place_of(root),
                  fmt::format("the credits are {}, not a list", name_of(root.type())),
                  R"(write [{ "recurso": "modelos/robot", "autor": ..., "licencia": ... }])");
  }
  if (root.size() > max_credits) {
    throw Refusal(Code::malformed_credits, {credits_path},
                  fmt::format("{} credits; the limit is {}", with_commas(root.size()), with_commas(max_credits)),
                  "keep one entry for each asset");
  }
  return document;
}

Credit read_entry(Json entry, const Fields& read) {
  Credit credit{.line = read.document.place_of(entry).line};
  for (std::size_t i = 0; i < credit_keys.size(); ++i)
    credit.*members[i] = read.text(entry[credit_keys[i]], credit_keys[i]).value_or("");
  read.require(entry, "a credit", {"recurso"});
  for (const std::string_view key : {"autor", "licencia"}) {
    if (!is_blank(entry[key].string().value_or(""))) continue;
    read.problems.error(Code::incomplete_credit, read.document.place_of(entry),
                        fmt::format("the credit for {} has no {}", quote(credit.resource), quote(key)),
                        key == "autor" ? "name who made it" : R"(name its licence, or "propia" for your own work)");
  }
  return credit;
}

std::string json_string(std::string_view text) { return JsonWriter().value(text).text(); }

std::string member_text(std::size_t index, const Credit& credit) {
  return fmt::format("\"{}\": {}", credit_keys[index], json_string(credit.*members[index]));
}

/// An entry as it was written, with the credit's fields set.
std::string updated_entry(const JsonDocument& document, Json entry, const Credit& credit) {
  const std::string_view source = document.source_of(entry);
  std::string result;
  const char* copied = source.data();
  for (const auto [key, value] : entry.members()) {
    const auto index = static_cast<std::size_t>(std::ranges::find(credit_keys, key) - credit_keys.begin());
    const std::string_view old = document.source_of(value);
    const bool set = index < credit_keys.size() && !(credit.*members[index]).empty();
    result.append(copied, old.data());
    result += set && value.string() != credit.*members[index] ? json_string(credit.*members[index]) : old;
    copied = old.data() + old.size();
  }
  for (std::size_t i = 0; i < credit_keys.size(); ++i) {
    if (!(credit.*members[i]).empty() && !entry[credit_keys[i]].exists()) result += ", " + member_text(i, credit);
  }
  return result.append(copied, source.data() + source.size());
}

/// `text`, which `document` was parsed from, with one part of the document replaced.
std::string replaced(std::string_view text, const JsonDocument& document, std::string_view part,
                     const std::string& replacement) {
  const std::size_t bom = text.size() - document.text().size();
  return std::string(text).replace(bom + (part.data() - document.text().data()), part.size(), replacement);
}

}  // namespace

std::string to_text(const Credit& credit) {
  std::string result = "{ " + member_text(0, credit);
  for (std::size_t i = 1; i < credit_keys.size(); ++i) {
    if (!(credit.*members[i]).empty()) result += ", " + member_text(i, credit);
  }
  return result + " }";
}

std::vector<Credit> read_credits(std::string_view text, Diagnostics& problems) {
  std::vector<Credit> credits;
  attempt(problems, [&] {
    const JsonDocument document = parse_credits(text);
    const Fields read{document, problems, Code::malformed_credits, Code::unknown_credit_key, Severity::warning};
    std::set<std::string> seen;
    for (const Json entry : document.root().items()) {
      if (!read.object(entry, "a credit", credit_keys)) continue;
      const Credit credit = read_entry(entry, read);
      if (!entry["recurso"].string()) continue;
      if (!seen.insert(credit.resource).second) {
        read.fault(entry, fmt::format("a second credit for {}", quote(credit.resource)), "merge the two entries");
      }
      credits.push_back(credit);
    }
  });
  return credits;
}

std::string with_credit(std::string_view text, const Credit& credit) {
  if (is_blank(without_bom(text))) text = "[]\n";
  const JsonDocument document = parse_credits(text);
  Json last;
  for (const Json entry : document.root().items()) {
    if (entry["recurso"].string() == credit.resource) {
      return replaced(text, document, document.source_of(entry), updated_entry(document, entry, credit));
    }
    last = entry;
  }
  const std::string_view newline = text.contains("\r\n") ? "\r\n" : "\n";
  if (!last.exists()) {
    return replaced(text, document, document.source_of(document.root()),
                    fmt::format("[{0}  {1}{0}]", newline, to_text(credit)));
  }
  const std::string_view before = document.source_of(last);
  return replaced(text, document, before, fmt::format("{},{}  {}", before, newline, to_text(credit)));
}

std::string without_credit(std::string_view text, std::string_view resource) {
  const JsonDocument document = parse_credits(text);
  std::vector<std::string_view> entries;
  std::optional<std::size_t> found;
  for (const Json entry : document.root().items()) {
    if (entry["recurso"].string() == resource) found = entries.size();
    entries.push_back(document.source_of(entry));
  }
  if (!found) return std::string(text);
  if (entries.size() == 1) return replaced(text, document, document.source_of(document.root()), "[]");
  // The entry goes with the comma that parts it from a neighbour.
  const std::string_view cut = *found == 0 ? std::string_view(entries[0].begin(), entries[1].begin())
                                           : std::string_view(entries[*found - 1].end(), entries[*found].end());
  return replaced(text, document, cut, "");
}

std::string written_credit(std::string_view text, std::string_view resource) {
  if (is_blank(without_bom(text))) return {};
  const JsonDocument document = parse_credits(text);
  std::string written;
  for (const Json entry : document.root().items()) {
    if (entry["recurso"].string() != resource) continue;
    for (const auto [key, value] : entry.members())
      written += fmt::format("{} {}: {}", written.empty() ? "{" : ",", json_string(key), document.source_of(value));
    return written + " }";
  }
  return written;
}

Diagnostic missing_credit(const std::string& resource, const std::string& file) {
  return {
      Severity::warning,
      Code::missing_credit,
      {file},
      fmt::format("{} has no credit in {}", resource, credits_path),
      fmt::format(
          R"(give an author and a licence when importing, or add {{ "recurso": {}, "autor": ..., "licencia": ... }})",
          json_string(resource)),
      {Remedy::credit}};
}

}  // namespace gg::game
