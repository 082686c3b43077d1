#include "greengames/fo3d_bake/internal/reporter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {

std::string shown(const Path& path) {
  std::error_code ignored;
  const std::string here = (std::filesystem::current_path(ignored) / "").string();
  std::string text = path.lexically_normal().string();
  return text.size() > here.size() && text.starts_with(here) ? text.substr(here.size()) : text;
}

std::string suggest(std::string_view word, std::span<const std::string> candidates, std::string otherwise) {
  const std::string near = closest_name(word, candidates);
  return near.empty() ? std::move(otherwise) : fmt::format("did you mean {}?", near);
}

void Reporter::add(Severity severity, Code code, fo3d::Origin at, std::string message, std::string fix) const {
  if (is_full()) return;
  if (log.items().size() >= most_findings) {
    severity = Severity::error;
    code = Code::description_too_large;
    message = fmt::format("more than the limit of {} errors and warnings", with_commas(most_findings));
    fix = "mend the others, and check again";
  }
  const fo3d::Reading& holder = description.readings[at.reading];
  for (const fo3d::Reading* reading = &holder; reading->includer != none;) {
    const std::string place = description.where({reading->includer, reading->line});
    message += fmt::format("{}{}", reading == &holder ? include_chain_start : ", from ", place);
    reading = &description.readings[reading->includer];
  }
  if (holder.includer != none) message += ')';
  log.add({severity, code, {shown(root / holder.file), at.line, at.column}, message, std::move(fix)});
}

void Reporter::missing(fo3d::Origin at, std::string_view what, const std::string& name) const {
  if (is_full()) return;
  constexpr std::size_t most_compared = 2000;
  const Path path = root / name;
  std::vector<std::string> neighbours;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), ignored)) {
    if (neighbours.size() == most_compared) break;
    if (lower_extension(entry.path()) == lower_extension(path)) neighbours.push_back(entry.path().filename().string());
  }
  std::ranges::sort(neighbours);
  error(Code::resource_missing, at, fmt::format("the {} \"{}\" does not exist", what, name),
        suggest(path.filename().string(), neighbours, fmt::format("correct the path, or add {}", shown(path))));
}

}  // namespace gg::fo3d_bake
