#include "greengames/import/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/failure.hpp"
#include "greengames/core/parallel.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

namespace fs = std::filesystem;

struct Job {
  Path source;
  bool from_folder = false;
  bool skipped = false;
  Diagnostics log;
  std::optional<Asset> asset;

  [[nodiscard]] bool is_model() const { return kind_of(source) == game::AssetKind::model; }

  /// Turns a failure into this file's error.
  void attempt(const auto& work) {
    try {
      work();
    } catch (const std::exception&) {
      log.add(current_failure(source.string()));
    }
  }
};

/// Kits ship each asset in several formats. Lower ranks hold more of it.
std::ptrdiff_t rank_of(const Path& file) {
  constexpr std::array<std::string_view, 9> best_first{".glb", ".gltf", ".fbx", ".dae", ".obj",
                                                       ".png", ".tga",  ".wav", ".flac"};
  return std::ranges::find(best_first, lower_extension(file)) - best_first.begin();
}

/// The importable files at any depth. Hidden files, links, descriptions and the game itself are passed over.
std::vector<Path> list_files(const Path& folder, const Path& game) {
  std::vector<Path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator() && files.size() <= most_files; ++entry) {
    const Path& path = entry->path();
    if (entry->is_symlink() || path.filename().native().starts_with('.') ||
        (entry->is_directory() && fs::equivalent(path, game, error))) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && kind_of(path) && lower_extension(path) != ".fo3d") {
      files.push_back(path);
    }
  }
  std::ranges::sort(files, {},
                    [](const Path& file) { return std::tuple(slug(file.stem().native()), rank_of(file), file); });
  return files;
}

std::vector<Job> make_jobs(std::span<const Path> paths, const Path& game, const Options& options) {
  std::vector<Job> jobs;
  for (const Path& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      jobs.push_back({path});
      continue;
    }
    Job folder{path};
    folder.attempt([&] {
      const std::vector<Path> files = list_files(path, game);
      if (files.empty())
        throw Refusal(Code::bad_import_folder, {path.string()}, "holds no model, image or sound",
                      "name a folder or file that does");
      for (const Path& file : files) {
        const bool lends = std::ranges::any_of(options.animations,
                                               [&](const Path& lender) { return fs::equivalent(file, lender, error); });
        if (!lends) jobs.push_back({file, true});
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
void settle_ids(std::span<Job* const> jobs, const Options& options) {
  std::map<std::string, const Job*> owners;
  for (Job* job : jobs) {
    const auto kind = kind_of(job->source);
    if (!kind || job->log.has_errors()) continue;
    job->attempt([&] {
      const std::string resource = game::resource_name(*kind, id_of(job->source, options));
      const Path& owner = owners.try_emplace(resource, job).first->second->source;
      if (&owner == &job->source) return;
      std::error_code error;
      job->skipped = true;
      if (fs::equivalent(owner, job->source, error)) return;
      const bool other_format = job->from_folder && lower_extension(owner) != lower_extension(job->source);
      job->log.add({other_format ? Severity::warning : Severity::error,
                    Code::id_taken,
                    {job->source.string()},
                    fmt::format("not imported, because {} also becomes {}", owner.string(), resource),
                    "if it is another asset, import it by itself with --id"});
    });
  }
}

void skip_textures_of_models(std::vector<Job>& jobs) {
  if (std::ranges::none_of(jobs, &Job::from_folder)) return;
  std::set<Path> used;
  std::error_code error;
  for (const Job& job : jobs) {
    if (!job.asset) continue;
    for (const Path& file : job.asset->sources) used.insert(fs::canonical(file, error));
  }
  for (Job& job : jobs)
    job.skipped |= job.from_folder && !job.is_model() && used.contains(fs::canonical(job.source, error));
}

void convert_job(Job& job, const Path& game, const Options& options, bool alone) {
  if (job.skipped || job.log.has_errors()) return;
  job.attempt([&] {
    job.asset = convert(job.source, game, options, job.log);
    if (!alone) job.asset->model = {};  // Thousands of them would fill the memory.
  });
}

}  // namespace

Batch import_files(std::span<const Path> paths, const Path& game, const Options& options, Diagnostics& log,
                   const Progress& progress) {
  std::vector<Job> jobs = make_jobs(paths, game, options);
  std::mutex mutex;
  std::size_t done = 0;
  if (progress) progress(done, jobs.size(), {});
  for (const bool models : {true, false}) {
    if (!models) skip_textures_of_models(jobs);
    std::vector<Job*> stage;
    for (Job& job : jobs) {
      if (job.is_model() != models) continue;
      job.skipped ? void(++done) : stage.push_back(&job);
    }
    settle_ids(stage, options);
    parallel_for(stage.size(), [&](std::size_t i) {
      convert_job(*stage[i], game, options, jobs.size() == 1);
      const std::scoped_lock lock(mutex);
      if (progress) progress(++done, jobs.size(), stage[i]->source);
    });
  }

  Batch batch;
  for (Job& job : jobs) {
    if (job.asset) {
      job.attempt([&] {
        Stored stored = store(*job.asset, game, options, job.log);
        batch.imported.push_back({std::move(*job.asset), std::move(stored)});
      });
    }
    batch.failed += job.log.has_errors() ? 1 : 0;
    log.add(job.log);
  }
  if (!batch.imported.empty()) check_packs(game, log);
  return batch;
}

}  // namespace gg::import
