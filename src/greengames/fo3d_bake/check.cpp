#include "greengames/fo3d_bake/check.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/check/checker.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/platform/files.hpp"

namespace gg::fo3d_bake {
namespace {

/// Rewrites the descriptions and all that they use. No file changes until every new text is on the disk.
std::vector<std::string> migrate(const std::set<Path>& descriptions, Host host) {
  host.file_source = nullptr;  // What is rewritten must be what was read.
  Checker checker(host, true);
  std::map<Path, std::pair<std::string, std::vector<Rewrite>>> by_real_path;
  for (const Verdict& verdict : checker.check(std::vector(std::from_range, descriptions))) {
    for (const Unit* unit : verdict.units) {
      for (const Rewrite& rewrite : unit->parsed->rewrites) {
        const std::string path = verdict.project->path_of(rewrite.file);
        auto& [read_as, rewrites] = by_real_path[host.files().resolve(path)];
        read_as = path;
        rewrites.push_back(rewrite);
      }
    }
  }
  std::vector<StagedFile> staged;
  std::vector<std::string> names;
  for (const auto& [real_path, change] : by_real_path) {
    const std::string_view text = as_text(*checker.cache.bytes(change.first, most_expanded_bytes));
    staged.emplace_back(real_path, bytes_of(rewritten(text, change.second)));
    names.push_back(checker.cache.locator.shown(change.first));
  }
  for (StagedFile& file : staged) file.commit();
  return names;
}

}  // namespace

Checked check(std::span<const Path> paths, const CheckOptions& options, Diagnostics& log, const Host& host) {
  Checker checker(host, options.syntax_only, options.engine);
  const Locator& locator = checker.cache.locator;
  Findings findings;
  std::set<Path> files;
  for (const Path& given : paths) {
    const Path path = locator.absolute(given);
    if (host.files().is_folder(path)) {
      files.insert_range(find_descriptions(locator, path));
    } else if (!fo3d::is_description_name(path.string()) && host.files().exists(path)) {
      findings.push_back({{Severity::error,
                           Code::not_a_description,
                           {locator.shown(path)},
                           "not a .fo3d file",
                           "name a description, or a folder of them"}});
    } else if (files.insert(path); is_template_name(path) && paths.size() == 1) {
      findings.push_back({{Severity::warning,
                           Code::unchecked_template,
                           {locator.shown(path), 1, 1},
                           "a template is checked only where it is included",
                           "check a description that includes it, or its folder"}});
    }
  }
  Checked result;
  if (options.migrate) result.rewritten = migrate(files, host);

  std::vector<Path> sources;
  for (const Path& path : files) {
    if (is_template_name(path) && checker.cache.exists(path)) continue;
    if (is_baked_file(checker.cache, path)) {
      ++result.descriptions;
      (void)load(path, log, host);
    } else {
      sources.push_back(path);
    }
  }
  std::vector<Verdict> verdicts = checker.check(sources);
  drop_fragments(verdicts, {}, findings);
  std::vector<Findings> by_description{std::move(findings)};
  for (Verdict& verdict : verdicts) by_description.push_back(std::move(verdict.log));
  result.descriptions += static_cast<int>(verdicts.size());
  report_once(by_description, log);
  return result;
}

}  // namespace gg::fo3d_bake
