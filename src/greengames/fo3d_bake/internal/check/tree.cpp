#include "greengames/fo3d_bake/internal/check/tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"

namespace gg::fo3d_bake {

Path absolute_normal(const Path& path) {
  const Path normal = std::filesystem::absolute(path.empty() ? "." : path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

bool is_template_name(const Path& path) { return path.filename().string().starts_with("TEMPLATE_"); }

std::vector<Path> find_descriptions(const Path& folder, const Path& skipped) {
  std::vector<Path> found;
  for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string& path = entry->path().native();
    if (path[path.rfind('/') + 1] == '.' || path == skipped.native()) {
      entry.disable_recursion_pending();
    } else if (fo3d::is_description_name(path) && !entry->is_directory()) {
      found.push_back(entry->path());
    }
  }
  if (found.empty())
    throw Refusal(Code::not_a_description, {shown(folder)}, "the folder holds no .fo3d file", "check the path");
  std::ranges::sort(found, {}, &Path::native);
  return found;
}

bool is_baked_file(FileCache& cache, const Path& path) {
  try {
    return fo3d::is_baked(*cache.bytes(path, most_expanded_bytes));
  } catch (const Refusal& refusal) {
    return refusal.diagnostic.code == Code::file_too_large &&
           cache.stamp(path).size <= std::int64_t{limits::source_bytes} && fo3d::is_baked(read_file(path));
  }
}

void drop_fragments(std::vector<Verdict>& verdicts, std::set<std::string> used, std::vector<Diagnostic>& findings) {
  const auto add_files = [&](const auto& is_user) {
    for (const Verdict& verdict : verdicts) {
      if (is_user(verdict)) used.insert_range(verdict.files());
    }
  };
  // An error that a sound includer does not have comes of standing alone, as with an Anim path that starts there.
  add_files([](const Verdict& verdict) { return !verdict.log.has_errors(); });
  for (Verdict& verdict : verdicts) {
    if (!verdict.lack.empty() || !verdict.units.front()->log.has_errors() || !used.contains(verdict.path)) continue;
    const Diagnostic& fault =
        *std::ranges::find(verdict.units.front()->log.items(), Severity::error, &Diagnostic::severity);
    verdict.lack = fmt::format("fails alone ({})", fault.message);
  }
  add_files([](const Verdict& verdict) { return verdict.lack.empty() && verdict.log.has_errors(); });
  std::erase_if(verdicts, [&](const Verdict& verdict) {
    if (verdict.lack.empty() || !used.contains(verdict.path)) return false;
    findings.push_back(
        {Severity::warning,
         Code::unchecked_template,
         {shown(verdict.path), 1, 1},
         fmt::format("it {}, so it is treated as a template: checked only where it is used", verdict.lack),
         "start its name with TEMPLATE_"});
    return true;
  });
}

}  // namespace gg::fo3d_bake
