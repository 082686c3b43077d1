#include "greengames/fo3d_bake/internal/reporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/packs.hpp"

namespace gg::fo3d_bake {
namespace {

/// A word of a file that is not what it should be can run to thousands of bytes.
std::string with_short_words(std::string text) {
  constexpr std::size_t longest_word = 160;
  if (text.size() <= longest_word) return text;
  std::string result;
  for (const auto word : std::views::split(text, ' ')) result += shortened(std::string_view(word), longest_word) + ' ';
  result.pop_back();
  return result;
}

}  // namespace

Diagnostic Finding::in_full() const {
  Diagnostic whole = *this;
  whole.message += include_chain;
  return whole;
}

const Finding* first_error(const Findings& findings) {
  const auto found = std::ranges::find(findings, Severity::error, &Finding::severity);
  return found == findings.end() ? nullptr : &*found;
}

void report_once(std::span<const Findings> by_description, Diagnostics& log) {
  using Where = std::tuple<std::string_view, int, int>;
  struct Sighting {
    Where place;
    const Finding* finding;
    std::size_t description;
  };
  std::vector<Sighting> sightings;
  for (std::size_t index = 0; index < by_description.size(); ++index) {
    for (const Finding& one : by_description[index])
      sightings.push_back({{one.place.file, one.place.line, one.place.column}, &one, index});
  }
  std::ranges::stable_sort(sightings, {}, &Sighting::place);

  struct Reach {
    std::set<std::size_t> descriptions;
    std::set<std::pair<std::string_view, int>> lines;
  };
  std::map<std::tuple<Where, Code, std::string_view>, Reach> reaches;
  std::vector<std::pair<const Finding*, const Reach*>> faults;
  for (const auto& [place, one, description] : sightings) {
    const auto [entry, is_new] = reaches.try_emplace(
        {one->in_resource ? Where() : place, one->code, one->gist.empty() ? one->message : one->gist});
    entry->second.descriptions.insert(description);
    entry->second.lines.emplace(one->place.file, one->place.line);
    if (is_new) faults.emplace_back(one, &entry->second);
  }
  for (const auto& [finding, reach] : faults) {
    Diagnostic whole = finding->in_full();
    std::vector<std::string> others;
    for (const auto& [file, line] : reach->lines | std::views::drop(1))
      others.push_back(file == whole.place.file ? fmt::format("line {}", line) : fmt::format("{}:{}", file, line));
    if (!others.empty()) whole.message += "; also at " + listed(others, 3);
    if (reach->descriptions.size() > 1)
      whole.message += "; it reaches " + counted(reach->descriptions.size(), "description");
    log.add(std::move(whole));
  }
}

void hand_over(const Diagnostics& found, Diagnostics& log) {
  const auto& items = found.items();
  const auto last_error = std::ranges::find_last(items, Severity::error, &Diagnostic::severity).begin();
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (item != last_error) log.add(*item);
  }
  if (last_error != items.end()) throw Refusal(*last_error);
}

void Reporter::add(Severity severity, Code code, fo3d::Origin at, std::string message, std::string fix,
                   std::vector<Remedy> remedies) const {
  if (is_full()) return;
  Blame blamed = blame;
  if (log.size() >= most_findings) {
    severity = Severity::error;
    code = Code::description_too_large;
    message = fmt::format("more than the limit of {} errors and warnings", with_commas(most_findings));
    fix = "mend the others, and check again";
    remedies.clear();
    blamed = {.description = blame.description};  // What follows goes unchecked.
  }
  if (blamed.description.empty()) blamed.description = description.name();
  const fo3d::Reading& holder = description.readings[at.reading];
  std::string chain;
  for (const fo3d::Reading* reading = &holder; reading->includer != none;) {
    const std::string place = description.where({reading->includer, reading->line});
    chain += fmt::format("{}{}", chain.empty() ? " (included from " : ", from ", place);
    reading = &description.readings[reading->includer];
  }
  if (!chain.empty()) chain += ')';
  log.push_back({{severity,
                  code,
                  {packs.shown(holder.file), at.line, at.column},
                  with_short_words(std::move(message)),
                  with_short_words(std::move(fix)),
                  std::move(remedies)},
                 std::move(chain),
                 gist,
                 in_resource,
                 std::move(blamed)});
}

void Reporter::missing(fo3d::Origin at, std::string_view what, const std::string& name) const {
  if (is_full()) return;
  const std::string& closest = packs.closest_to(name);
  of_resource().error(
      Code::resource_missing, at, fmt::format("the {} \"{}\" does not exist", what, name),
      closest.empty() ? "correct the path, or add " + packs.shown(name) : fmt::format("did you mean \"{}\"?", closest));
}

Blame blame_of(const fo3d::Description& description, const fo3d::Link& link) {
  if (&link == &description.root) return {.description = description.name()};
  return {.kind = Blame::Kind::link,
          .link = static_cast<int>(&link - description.links.data()),
          .description = description.name()};
}

}  // namespace gg::fo3d_bake
