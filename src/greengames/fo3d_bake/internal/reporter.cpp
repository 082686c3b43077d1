#include "greengames/fo3d_bake/internal/reporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {

Diagnostic Finding::in_full() const {
  Diagnostic whole = *this;
  whole.message += include_chain;
  return whole;
}

const Finding* first_error(const Findings& findings) {
  const auto found = std::ranges::find(findings, Severity::error, &Finding::severity);
  return found == findings.end() ? nullptr : &*found;
}

void report_once(Findings findings, Diagnostics& log) {
  const auto place = [](const Finding& one) { return std::tie(one.place.file, one.place.line, one.place.column); };
  std::ranges::stable_sort(findings, {}, place);
  std::set<std::pair<Code, std::string_view>> here;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (i > 0 && place(findings[i]) != place(findings[i - 1])) here.clear();
    if (here.emplace(findings[i].code, findings[i].message).second) log.add(findings[i].in_full());
  }
}

void Reporter::add(Severity severity, Code code, fo3d::Origin at, std::string message, std::string fix,
                   std::vector<Remedy> remedies) const {
  if (is_full()) return;
  if (log.size() >= most_findings) {
    severity = Severity::error;
    code = Code::description_too_large;
    message = fmt::format("more than the limit of {} errors and warnings", with_commas(most_findings));
    fix = "mend the others, and check again";
    remedies.clear();
  }
  const fo3d::Reading& holder = description.readings[at.reading];
  std::string chain;
  for (const fo3d::Reading* reading = &holder; reading->includer != none;) {
    const std::string place = description.where({reading->includer, reading->line});
    chain += fmt::format("{}{}", chain.empty() ? " (included from " : ", from ", place);
    reading = &description.readings[reading->includer];
  }
  if (!chain.empty()) chain += ')';
  const Place place{locator.shown(root / holder.file), at.line, at.column};
  log.push_back({{severity, code, place, std::move(message), std::move(fix), std::move(remedies)}, std::move(chain)});
}

void Reporter::missing(fo3d::Origin at, std::string_view what, const std::string& name) const {
  if (is_full()) return;
  constexpr std::size_t most_compared = 2000;
  const Path path = root / name;
  std::vector<std::string> neighbours;
  try {
    for (const FolderEntry& entry : locator.files.list(path.parent_path())) {
      if (neighbours.size() == most_compared) break;
      if (lower_extension(entry.name) == lower_extension(path)) neighbours.push_back(entry.name);
    }
  } catch (const Refusal&) {
    neighbours.clear();  // Its folder is missing too.
  }
  error(Code::resource_missing, at, fmt::format("the {} \"{}\" does not exist", what, name),
        suggestion(path.filename().string(), neighbours,
                   fmt::format("correct the path, or add {}", locator.shown(path))));
}

}  // namespace gg::fo3d_bake
