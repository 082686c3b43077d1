#include "greengames/import/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "greengames/archive/archive_files.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/noted_files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/import/internal/companions.hpp"
#include "greengames/import/internal/freshness.hpp"
#include "greengames/import/internal/pipeline.hpp"
#include "greengames/import/internal/walk.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

using game::AssetKind;
using Why = PassedOver::Why;

/// The files to import, in order, and what is passed over.
class Selection {
 public:
  Selection(const Path& game, const Options& options, const Host& host) : game_(game), options_(options), host_(host) {}

  void add(const Path& path) {
    Job named{path};
    if (from_.is_folder(path)) {
      named.attempt([&] { add_folder(path); });
      if (!named.log.has_errors()) return;
    } else if (kind_of(path) == AssetKind::model) {
      pack_.models.push_back(path);
    }
    jobs.push_back(std::move(named));
  }

  /// Leaves out the maps and previews among the files from folders.
  void pass_over_companions() {
    const std::map<Path, Why> companions = find_companions(pack_, host_);
    pass_over([&](const Job& job) {
      const auto found = companions.find(job.source);
      return found == companions.end() ? std::nullopt : std::optional(found->second);
    });
  }

  /// Leaves out all but the first file of each asset, which is in its best format.
  void pass_over_twins() {
    std::map<std::pair<AssetKind, std::string>, Path> firsts;
    pass_over([&](const Job& job) {
      const Path& first = firsts.try_emplace({*kind_of(job.source), twin_key(job.source)}, job.source).first->second;
      const bool is_twin = rank_of(first) != rank_of(job.source) || first.parent_path() != job.source.parent_path();
      return is_twin ? std::optional(Why::other_format) : std::nullopt;
    });
  }

  /// Leaves out the images that a converted model has turned out to use.
  void pass_over_used_images() {
    const NotedFiles used(from_);
    for (const Job& job : jobs) {
      for (const Path& file : job.asset ? job.asset->sources : std::vector<Path>()) used.note(file);
    }
    pass_over([&](const Job& job) {
      return kind_of(job.source) == AssetKind::texture && used.has_read(job.source) ? std::optional(Why::map)
                                                                                    : std::nullopt;
    });
  }

  /// A pack's files of clips are no fault of the pack's: their refusal, which says how to use them, becomes a warning.
  void excuse_clip_files() {
    for (Job& job : jobs) {
      if (!job.from_folder || !job.log.has_errors()) continue;
      Diagnostic refusal = job.log.items().back();
      if (refusal.code != Code::nothing_to_draw || !std::ranges::contains(refusal.remedies, Remedy::animations))
        continue;
      refusal.severity = Severity::warning;
      job = {.source = job.source, .skipped = true};
      job.log.add(std::move(refusal));
    }
  }

  /// The jobs that are models, or those that are not. One whose id an earlier one has is refused or skipped.
  std::vector<Import> stage(bool models) {
    std::map<std::string, const Job*> owners;
    std::vector<Import> imports;
    for (Job& job : jobs) {
      const auto kind = kind_of(job.source);
      if ((kind == AssetKind::model) != models) continue;
      if (kind && job.is_live())
        job.attempt([&] { claim_id(job, game::resource_name(*kind, id_of(job.source, options_)), owners); });
      imports.push_back({&job, &options_});
    }
    return imports;
  }

  std::vector<Job> jobs;
  std::vector<PassedOver> passed_over;

 private:
  void add_folder(const Path& folder) {
    const NotedFiles given(from_);  // What the options name is there for them.
    for (const Path& lender : options_.animations) given.note(lender);
    for (const convert::ColorMap& map : options_.color_maps) given.note(map.file);
    const std::size_t before = jobs.size();
    for (const Path& file : walk(folder, game_, from_)) {
      const auto kind = kind_of(file);
      if (given.has_read(file)) continue;
      if (kind) jobs.push_back({file, true});
      if (kind.value_or(AssetKind::model) == AssetKind::model) {
        (kind ? pack_.models : pack_.material_files).push_back(file);
      } else {
        pack_.others.push_back({file, file.lexically_relative(folder)});
      }
    }
    if (jobs.size() == before) refuse_empty_folder(folder, "model, image or sound", from_);
  }

  /// Asks `why_not` of each live job from a folder, in order.
  void pass_over(const auto& why_not) {
    for (Job& job : jobs) {
      const std::optional<Why> why = job.from_folder && job.is_live() ? why_not(job) : std::nullopt;
      if (why) passed_over.push_back({job.source, *why});
      job.skipped |= why.has_value();
    }
  }

  void claim_id(Job& job, const std::string& resource, std::map<std::string, const Job*>& owners) const {
    const Path& owner = owners.try_emplace(resource, &job).first->second->source;
    if (&owner == &job.source) return;
    job.skipped = true;
    if (from_.is_same(owner, job.source)) return;
    const bool other_format = job.from_folder && lower_extension(owner) != lower_extension(job.source);
    job.log.add({other_format ? Severity::warning : Severity::error,
                 Code::id_taken,
                 {job.source.string()},
                 fmt::format("not imported, because {} also becomes {}", owner.string(), resource),
                 "if it is another asset, import it by itself under another name",
                 {Remedy::asset_id}});
  }

  const Path& game_;
  const Options& options_;
  const Host& host_;
  const FileSource& from_ = host_.files();
  Pack pack_;
};

/// Sorts each run of files from folders by id, then with better formats and shorter paths first.
void sort_folder_jobs(std::vector<Job>& jobs) {
  for (auto run :
       jobs | std::views::chunk_by([](const Job& a, const Job& b) { return a.from_folder && b.from_folder; })) {
    std::vector<std::tuple<std::string, std::ptrdiff_t, std::size_t, Path>> order;
    for (const Job& job : run)
      order.emplace_back(slug(asset_name(job.source)), rank_of(job.source), job.source.string().size(), job.source);
    if (order.size() < 2) continue;
    std::ranges::sort(order);
    for (auto [job, key] : std::views::zip(run, order)) job.source = std::move(std::get<Path>(key));
  }
}

}  // namespace

Batch import_files(std::span<const Path> paths, const Path& game, const Options& options, Diagnostics& log,
                   const Host& host) {
  const archive::ArchiveFiles files(host.files());
  const Host unzipping = files.serving(host);
  const Freshness freshness(game, host.files());

  Selection selection(game, options, unzipping);
  for (const Path& path : paths) selection.add(path);
  std::vector<Job>& jobs = selection.jobs;
  sort_folder_jobs(jobs);
  selection.pass_over_companions();
  selection.pass_over_twins();
  if (std::cmp_greater(std::ranges::count_if(jobs, &Job::is_live), most_files)) {
    throw Refusal(Code::bad_import_folder, {}, fmt::format("more than {} files to import", with_commas(most_files)),
                  "name only the files or folders that the game needs");
  }
  std::erase_if(jobs, [](const Job& job) { return job.skipped; });

  Pipeline pipeline(game, jobs.size(), freshness, unzipping);
  pipeline.run(selection.stage(true));
  if (std::ranges::any_of(jobs, [](const Job& job) { return job.stored.has_value(); })) selection.excuse_clip_files();
  if (jobs.size() > 1) selection.pass_over_used_images();
  pipeline.run(selection.stage(false));

  Batch batch{.passed_over = std::move(selection.passed_over)};
  for (Job& job : jobs) job.hand_over(batch, log);
  pipeline.finish(batch, log);
  return batch;
}

}  // namespace gg::import
