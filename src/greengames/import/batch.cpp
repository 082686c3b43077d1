#include "greengames/import/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/failure.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/import/internal/job.hpp"
#include "greengames/import/internal/walk.hpp"
#include "greengames/sources/listings.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

/// Adds the importable files at any depth. Hidden files, links, descriptions and the game itself are passed over.
void list_files(const Path& folder, const Path& game, const FileSource& from, std::vector<Path>& files) {
  for (const FolderEntry& entry : from.list(folder)) {
    const Path path = folder / entry.name;
    if (entry.is_link || entry.name.starts_with('.') || files.size() > most_files) continue;
    if (entry.kind == FileKind::file && kind_of(path) && lower_extension(path) != ".fo3d") files.push_back(path);
    if (entry.kind != FileKind::folder || from.is_same(path, game)) continue;
    Diagnostics unreadable;  // Such as a disk's lost+found.
    game::attempt(unreadable, [&] { list_files(path, game, from, files); });
  }
}

std::vector<Job> make_jobs(std::span<const Path> paths, const Path& game, const Options& options,
                           const FileSource& from) {
  std::vector<Job> jobs;
  for (const Path& path : paths) {
    if (!from.is_folder(path)) {
      jobs.push_back({path});
      continue;
    }
    Job folder{path};
    folder.attempt([&] {
      std::vector<Path> files;
      list_files(path, game, from, files);
      if (files.empty())
        throw Refusal(Code::bad_import_folder, {path.string()}, "holds no model, image or sound",
                      "name a folder or file that does");
      std::ranges::sort(files, {},
                        [](const Path& file) { return std::tuple(slug(file.stem().string()), rank_of(file), file); });
      for (const Path& file : files) {
        const auto is_file = [&](const Path& lender) { return from.is_same(file, lender); };
        if (std::ranges::none_of(options.animations, is_file)) jobs.push_back({file, true});
      }
    });
    if (folder.log.has_errors()) jobs.push_back(std::move(folder));
  }
  if (jobs.size() > most_files) {
    throw Refusal(Code::bad_import_folder, {}, fmt::format("more than {} files to import", with_commas(most_files)),
                  "name only the files or folders that the game needs");
  }
  return jobs;
}

/// Refuses or skips each job whose id an earlier one has.
void settle_ids(std::span<Job* const> jobs, const Options& options, const FileSource& from) {
  std::map<std::string, const Job*> owners;
  for (Job* job : jobs) {
    const auto kind = kind_of(job->source);
    if (!kind || job->log.has_errors()) continue;
    job->attempt([&] {
      const std::string resource = game::resource_name(*kind, id_of(job->source, options));
      const Path& owner = owners.try_emplace(resource, job).first->second->source;
      if (&owner == &job->source) return;
      job->skipped = true;
      if (from.is_same(owner, job->source)) return;
      const bool other_format = job->from_folder && lower_extension(owner) != lower_extension(job->source);
      job->log.add({other_format ? Severity::warning : Severity::error,
                    Code::id_taken,
                    {job->source.string()},
                    fmt::format("not imported, because {} also becomes {}", owner.string(), resource),
                    "if it is another asset, import it by itself under another name",
                    {Remedy::asset_id}});
    });
  }
}

void skip_textures_of_models(std::vector<Job>& jobs, const FileSource& from) {
  if (std::ranges::none_of(jobs, &Job::from_folder)) return;
  std::set<Path> used;
  for (const Job& job : jobs) {
    if (!job.asset) continue;
    for (const Path& file : job.asset->sources) used.insert(from.resolve(file));
  }
  for (Job& job : jobs)
    job.skipped |=
        job.from_folder && kind_of(job.source) != game::AssetKind::model && used.contains(from.resolve(job.source));
}

void convert_job(Job& job, const Path& game, const Options& options, bool alone, const Host& host) {
  if (job.skipped || job.log.has_errors()) return;
  job.attempt([&] {
    job.asset = convert(job.source, game, options, job.log, host);
    if (!alone) job.asset->model = {};  // Thousands of them would fill the memory.
  });
}

}  // namespace

Batch import_files(std::span<const Path> paths, const Path& game, const Options& asked, Diagnostics& log,
                   const Host& host) {
  sources::Listings listings;
  Options options = asked;
  options.listings = &listings;
  std::vector<Job> jobs = make_jobs(paths, game, options, host.files());
  std::mutex reporting;  // So that the count reaches the host in order.
  std::uint64_t done = 0;
  host.report({Stage::converting, {}, 0, jobs.size()});
  for (const bool models : {true, false}) {
    if (!models) skip_textures_of_models(jobs, host.files());
    std::vector<Job*> stage;
    for (Job& job : jobs) {
      if ((kind_of(job.source) == game::AssetKind::model) != models) continue;
      job.skipped ? void(++done) : stage.push_back(&job);
    }
    settle_ids(stage, options, host.files());
    host.for_each(stage.size(), [&](std::size_t i) {
      convert_job(*stage[i], game, options, jobs.size() == 1, host);
      const std::scoped_lock lock(reporting);
      host.report({Stage::converting, stage[i]->source.string(), ++done, jobs.size()});
    });
  }

  Batch batch;
  for (Job& job : jobs) {
    if (job.asset) {
      host.report({Stage::storing, job.source.string(), static_cast<std::uint64_t>(&job - jobs.data()), jobs.size()});
      job.attempt([&] {
        Stored stored = store(*job.asset, game, options, job.log);
        batch.imported.push_back({std::move(*job.asset), std::move(stored)});
      });
    }
    batch.failed += job.log.has_errors() ? 1 : 0;
    log.add(job.log);
  }
  if (!batch.imported.empty()) check_packs(game, log, host);
  return batch;
}

}  // namespace gg::import
