#include "greengames/import/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "greengames/archive/archive_files.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/import/internal/job.hpp"
#include "greengames/import/internal/source_files.hpp"
#include "greengames/import/internal/walk.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

/// Models are converted at once only while their files add up to less, which bounds memory on a machine of many cores.
constexpr std::uint64_t source_bytes_at_once = 512 * limits::mebibyte;

struct Conversion : Job {
  Path target;
};

/// "hero.glb" for "hero.FBX".
Path glb_name(Path source) { return source.replace_extension(".glb"); }

/// The models of a folder, the better formats of one name first.
std::vector<Path> models_in(const Path& folder, const Path& output, const Options& options, const FileSource& from) {
  std::vector<Path> files = walk(folder, output, from);
  std::erase_if(files, [&](const Path& file) {
    const auto is_file = [&](const Path& lender) { return from.is_same(file, lender); };
    return kind_of(file) != game::AssetKind::model || std::ranges::any_of(options.animations, is_file);
  });
  if (files.empty()) refuse_empty_folder(folder, "model", from);
  std::ranges::stable_sort(files, {}, [](const Path& file) { return std::pair(glb_name(file), rank_of(file)); });
  return files;
}

std::vector<Conversion> list_conversions(std::span<const Path> paths, const Path& output, const Options& options,
                                         const FileSource& from) {
  std::vector<Conversion> jobs;
  for (const Path& path : paths) {
    Conversion named{{path}, output / glb_name(path.filename())};
    if (from.is_folder(path)) {
      // Several folders each keep their name, so that they cannot clash.
      const Path name = from.resolve(path).filename();
      const Path top = paths.size() == 1 ? output : output / (archive::is_archive_name(name) ? name.stem() : name);
      named.attempt([&] {
        for (const Path& file : models_in(path, output, options, from))
          jobs.push_back({{file, true}, top / glb_name(file.lexically_relative(path))});
      });
      if (!named.log.has_errors()) continue;
    }
    jobs.push_back(std::move(named));
  }
  return jobs;
}

/// For an output that is one file. A pack may hold its one model in several formats.
void keep_the_one_model(std::vector<Conversion>& jobs, const Path& output) {
  if (jobs.empty()) return;
  const std::string key = twin_key(jobs.front().source);
  if (jobs.size() > 1 &&
      !std::ranges::all_of(jobs, [&](const Job& job) { return job.from_folder && twin_key(job.source) == key; })) {
    throw Refusal(Code::wrong_usage, {output.string()},
                  fmt::format("is one file, and there are {} models", with_commas(jobs.size())),
                  "name a folder for them", {Remedy::output});
  }
  jobs = {std::ranges::min(jobs, {}, [](const Job& job) { return rank_of(job.source); })};
  jobs.front().target = output;
}

/// Refuses or skips each job whose target an earlier one has, on any disk.
void settle_targets(std::vector<Conversion>& jobs, const FileSource& from) {
  std::map<std::string, const Job*> owners;
  for (Conversion& job : jobs) {
    if (!job.is_live()) continue;
    const Path& owner = owners.try_emplace(fold_case(job.target.string()), &job).first->second->source;
    if (&owner == &job.source) continue;
    job.skipped = true;
    if (from.is_same(owner, job.source)) continue;
    const bool other_format = job.from_folder && lower_extension(owner) != lower_extension(job.source);
    job.log.add({other_format ? Severity::warning : Severity::error,
                 Code::id_taken,
                 {job.source.string()},
                 fmt::format("not converted, because {} also becomes {}", owner.string(), job.target.string()),
                 "if it is another model, convert it by itself under another name",
                 {Remedy::output}});
  }
}

void convert_and_write(Conversion& job, const Options& options, const game::OutputGuard& guard, BatchListings& listings,
                       const Host& host) {
  guard.check(job.target);
  Asset asset = convert_model(job.source, options, job.log, host, listings.of(job.source));
  asset.id = as_utf8(job.target.stem().string());
  asset.path = job.target.string();
  const bool existed = system_files().exists(job.target);
  host.check_cancelled();
  guard.write(job.target, asset.bytes);
  job.stored = {.outcome = existed ? Outcome::replaced : Outcome::added, .bytes = asset.bytes.size()};
  asset.bytes = Bytes();
  asset.model = {};
  job.asset = std::move(asset);
}

}  // namespace

Batch convert_files(std::span<const Path> paths, const Path& output, const Options& options, Diagnostics& log,
                    const game::OutputGuard& guard) {
  const archive::ArchiveFiles from(guard.host().files());
  const Host host = from.serving(guard.host());
  std::vector<Conversion> jobs = list_conversions(paths, output, options, from);
  for (const Job& job : jobs) guard.protect(job.source);
  for (const Path& lender : options.animations) guard.protect(lender);
  if (lower_extension(output) == ".glb" && !from.is_folder(output)) keep_the_one_model(jobs, output);
  settle_targets(jobs, from);

  BatchListings listings;
  Tally tally(host, jobs.size());
  for (std::size_t first = 0, end = 0; first < jobs.size(); first = end) {
    for (std::uint64_t weight = 0; end < jobs.size() && weight < source_bytes_at_once; ++end)
      weight += from.status(jobs[end].source).size;
    host.for_each(end - first, [&](std::size_t i) {
      Conversion& job = jobs[first + i];
      if (job.is_live()) job.attempt([&] { convert_and_write(job, options, guard, listings, host); });
      tally.count(job.source);
    });
  }
  Batch batch;
  for (Job& job : jobs) job.hand_over(batch, log);
  return batch;
}

}  // namespace gg::import
