#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d_bake/internal/check/checker.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"

namespace gg::fo3d_bake {

bool is_template_name(const Path& path) { return path.filename().string().starts_with("TEMPLATE_"); }

std::vector<Path> find_descriptions(const Locator& locator, const Path& folder, const Path& skipped) {
  std::vector<Path> found =
      locator.files_below(folder, skipped, [](const Path& name) { return fo3d::is_description_name(name.string()); });
  if (found.empty())
    throw Refusal(Code::not_a_description, {locator.shown(folder)}, "the folder holds no .fo3d file", "check the path");
  return found;
}

bool is_baked_file(FileCache& cache, const Path& path) {
  try {
    return fo3d::is_baked(*cache.bytes(path, most_expanded_bytes));
  } catch (const Refusal& refusal) {
    return refusal.diagnostic.code == Code::file_too_large &&
           cache.stamp(path).size <= std::int64_t{limits::source_bytes} &&
           fo3d::is_baked(cache.host.files().read(path));
  }
}

void drop_fragments(std::vector<Verdict>& verdicts, std::set<std::string> used, Findings& findings) {
  const auto add_files = [&](const auto& is_user) {
    for (const Verdict& verdict : verdicts) {
      if (is_user(verdict)) used.insert_range(verdict.files());
    }
  };
  // An error that a sound includer does not have comes of standing alone, as with an Anim path that starts there.
  add_files([](const Verdict& verdict) { return !verdict.has_errors(); });
  for (Verdict& verdict : verdicts) {
    const Finding* fault = first_error(verdict.log);
    if (!verdict.lack.empty() || fault == nullptr || !used.contains(verdict.path)) continue;
    verdict.lack = fmt::format("fails alone ({})", fault->in_full().message);
  }
  add_files([](const Verdict& verdict) { return verdict.lack.empty() && verdict.has_errors(); });
  std::erase_if(verdicts, [&](const Verdict& verdict) {
    if (verdict.lack.empty() || !used.contains(verdict.path)) return false;
    findings.push_back(
        {{Severity::warning,
          Code::unchecked_template,
          {verdict.project->cache.locator.shown(verdict.path), 1, 1},
          fmt::format("it {}, so it is treated as a template: checked only where it is used", verdict.lack),
          "start its name with TEMPLATE_"}});
    return true;
  });
}

}  // namespace gg::fo3d_bake
