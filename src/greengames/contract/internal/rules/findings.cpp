#include "greengames/contract/internal/rules/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::contract {
namespace {

constexpr std::size_t places_shown = 3;
constexpr std::size_t longest_message = 400;

std::string shortened(const std::string& text) {
  return text.size() <= longest_message ? text : valid_utf8(text.substr(0, longest_message)) + "...";
}

}  // namespace

std::string Where::text() const {
  if (parent == nullptr) return "";
  std::string result = parent->text();
  if (!key.empty()) result += fmt::format("/{}", key);
  if (index >= 0) result += fmt::format("/{}", index);
  return result;
}

void Findings::add_erased(const Rule& rule, const Where& where, fmt::string_view wording, fmt::format_args values) {
  const std::string_view words(wording.data(), wording.size());
  for (Finding& finding : findings_) {
    if (finding.wording != words || finding.rule.fix != rule.fix) continue;
    if (++finding.repeats <= places_shown) finding.other_places.push_back(shortened(where.text()));
    return;
  }
  const std::string place = where.text();
  findings_.push_back({rule, words, shortened(place + (place.empty() ? "" : ": ") + fmt::vformat(wording, values))});
}

bool Findings::has_error(Code code) const {
  return std::ranges::any_of(findings_, [&](const Finding& finding) {
    return finding.rule.code == code && finding.rule.severity == Severity::error;
  });
}

void Findings::report(const std::string& file, bool for_a_game, Diagnostics& problems) const {
  std::vector<Finding> sorted = findings_;
  std::ranges::stable_sort(sorted, {}, [](const Finding& finding) { return finding.rule.code; });
  for (Finding& finding : sorted) {
    if (finding.repeats > 0) {
      finding.message += fmt::format(" (and {} more like it: {}{})", with_commas(finding.repeats),
                                     listed(finding.other_places), finding.repeats > places_shown ? ", ..." : "");
    }
    const Rule& rule = finding.rule;
    std::vector<Remedy> remedies;
    if (rule.remedy) remedies.push_back(rule.remedy == Remedy::import && !for_a_game ? Remedy::convert : *rule.remedy);
    problems.add({rule.severity,
                  rule.code,
                  {file},
                  std::move(finding.message),
                  fmt::format(fmt::runtime(rule.fix), for_a_game ? "import it" : "convert it with this profile"),
                  std::move(remedies)});
  }
}

}  // namespace gg::contract
