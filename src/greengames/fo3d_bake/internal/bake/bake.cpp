// The last bake's index lists, for each description, every file that it read or looked for. One whose sources and
// outputs are all as they were is carried over unparsed. The others are checked together, taking unchanged models from
// their blobs instead of an importer, and are staged. Nothing is committed until all of them have passed.
#include "greengames/fo3d_bake/bake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d_bake/internal/bake/index.hpp"
#include "greengames/fo3d_bake/internal/check/checker.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"
#include "greengames/platform/files.hpp"

namespace gg::fo3d_bake {
namespace {

bool holds_baked_data(const Path& path) { return system_files().is_file(path) && fo3d::is_baked(read_file(path)); }

class Baker {
 public:
  Baker(const Path& folder, const Path& output, const Host& host)
      : host_(host),
        checker_(host),
        locator_(checker_.cache.locator),
        folder_(locator_.absolute(folder)),
        output_(Locator(system_files()).absolute(output)),
        last_(folder_, output_, checker_.cache) {
    checker_.cache.recall = [this](const ModelKey& key) { return recall(key); };
  }

  Baked run(Diagnostics& log) {
    std::vector<Path> stale;
    for (const Path& path : find_descriptions(locator_, folder_, output_)) {
      if (is_template_name(path)) continue;
      const std::string name = from_folder(path);
      if (last_.is_up_to_date(name, mark_of(checker_.project_of(path)))) {
        keep(name);
      } else if (!is_baked_file(checker_.cache, path)) {
        stale.push_back(path);
      }
    }
    std::vector<Verdict> verdicts = checker_.check(stale);
    drop_fragments(verdicts, {std::from_range, numbers_ | std::views::keys}, findings_.emplace_back());
    for (const Verdict& verdict : verdicts) findings_.push_back(verdict.log);
    const bool failed = std::ranges::any_of(verdicts, &Verdict::has_errors);
    report_once(findings_, log);
    result_.imported = checker_.cache.imported();
    if (failed) return result_;

    for (const Verdict& verdict : verdicts) {
      host_.report({Stage::baking, verdict.path.string(), static_cast<std::uint64_t>(result_.baked), verdicts.size()});
      stage(verdict);
    }
    record_models();
    host_.check_cancelled();
    commit();
    return result_;
  }

 private:
  [[nodiscard]] std::string from_folder(const Path& path) const {
    const std::string text = path.generic_string(), top = folder_.generic_string();
    const bool inside = text.size() > top.size() && text.starts_with(top) && text[top.size()] == '/';
    return inside ? text.substr(top.size() + 1) : path.lexically_relative(folder_).string();
  }

  /// It changes where the project's root moves, or a script joins those that declare its enums.
  [[nodiscard]] std::string mark_of(const Project& project) const {
    return fmt::format("{}:{}", from_folder(project.root), project.settings_files.size());
  }

  /// An earlier import's result, read back from its blob.
  std::optional<ModelFile> recall(const ModelKey& key) {
    const auto found = last_.index.models.find({from_folder(key.first), key.second});
    if (found == last_.index.models.end()) return {};
    const auto& [sources, blob] = found->second;
    if (!last_.sources_unchanged(sources) || !last_.has_blob(blob)) return {};
    const Path path = last_.blob_path(blob);
    ModelFile file{std::make_shared<Model>(fo3d::decode_model(read_file(path), path, host_))};
    for (const std::uint32_t source : sources) file.files.push_back(last_.path_of(source));
    return file;
  }

  /// The new index's numbers for sources of the last one, which are unchanged.
  std::vector<std::uint32_t> carry_over(const std::vector<std::uint32_t>& sources) {
    std::vector<std::uint32_t> numbers;
    for (const std::uint32_t source : sources) {
      const auto [carried, is_new] = carried_.try_emplace(source);
      if (is_new) {
        const auto [entry, is_unlisted] = numbers_.try_emplace(last_.path_of(source), next_.sources.size());
        if (is_unlisted) next_.sources.push_back(last_.index.sources[source]);
        carried->second = entry->second;
      }
      numbers.push_back(carried->second);
    }
    return numbers;
  }

  std::vector<std::uint32_t> record_sources(const auto& paths) {
    std::vector<std::uint32_t> numbers;
    for (const std::string& path : paths) {
      const auto [entry, is_new] = numbers_.try_emplace(path, next_.sources.size());
      numbers.push_back(entry->second);
      if (!is_new) continue;
      const Stamp read = checker_.cache.stamp(path);
      const std::uint64_t hash = read.exists() ? checker_.cache.hash(path) : 0;
      // A file that was saved again after it was read gets a size that nothing will match.
      next_.sources.push_back(
          {from_folder(path), stamp_of(host_.files(), path) == read ? read.size : -2, read.modified, hash});
    }
    return numbers;
  }

  void keep(const std::string& name) {
    DescriptionRecord& record = next_.descriptions[name] = last_.index.descriptions[name];
    record.sources = carry_over(record.sources);
    blobs_.insert_range(record.blobs);
    for (Finding& warning : findings_.emplace_back(record.warnings))
      warning.place.file = locator_.shown(folder_ / warning.place.file);
    ++result_.up_to_date;
  }

  template <class Asset>
  std::map<std::string, fo3d::BlobId> stage_blobs(const fo3d::Named<Asset>& assets, DescriptionRecord& record) {
    std::map<std::string, fo3d::BlobId> ids;
    for (const auto& [name, asset] : assets) {
      const auto [entry, is_new] = blob_ids_.try_emplace(asset.get());
      if (is_new) {
        const Bytes bytes = fo3d::encode_blob(*asset);
        const fo3d::BlobId id = entry->second = hash_bytes(bytes);
        if (blobs_.insert(id).second && !last_.has_blob(id)) staged_.emplace_back(last_.blob_path(id), bytes);
      }
      record.blobs.push_back(ids[name] = entry->second);
    }
    return ids;
  }

  [[nodiscard]] bool may_replace(const std::string& name) const {
    const Path target = output_ / name;
    if (!system_files().exists(target) || holds_baked_data(target)) return true;
    // One that has lost its signature is told from a source by the index, and by not being text.
    const Bytes file = read_file(target);
    return last_.index.descriptions.contains(name) && (file.empty() || as_text(file).contains('\0'));
  }

  void stage(const Verdict& verdict) {
    const std::string name = from_folder(verdict.path);
    const Path target = output_ / name;
    if (!may_replace(name)) {
      throw Refusal(Code::bake_would_replace, {locator_.shown(target)}, "it is not a baked file, so it is not replaced",
                    "bake into another folder, or move this file away");
    }
    const fo3d::Bundle bundle = verdict.bundle();
    DescriptionRecord& record = next_.descriptions[name];
    const fo3d::BlobIds ids{stage_blobs(bundle.models, record), stage_blobs(bundle.shapes, record),
                            stage_blobs(bundle.textures, record)};
    const Bytes bytes = fo3d::encode_description(bundle, ids, static_cast<int>(std::ranges::count(name, '/')));
    record.project = mark_of(*verdict.project);
    record.sources = record_sources(verdict.files());
    record.hash = hash_bytes(bytes);
    for (Finding warning : verdict.log) {
      warning.place.file = from_folder(locator_.absolute(warning.place.file));
      record.warnings.push_back(std::move(warning));
    }
    if (hash_of_output(target) != record.hash) staged_.emplace_back(target, bytes);
    ++result_.baked;
  }

  void record_models() {
    for (const auto& [key, file] : checker_.cache.models()) {
      const auto id = blob_ids_.find(file.model.get());
      if (id == blob_ids_.end() || !file.warnings.empty()) continue;
      next_.models[{from_folder(key.first), key.second}] = {record_sources(file.files), id->second};
    }
    for (const auto& [key, record] : last_.index.models) {
      if (next_.models.contains(key) || !blobs_.contains(record.blob) || !last_.sources_unchanged(record.sources))
        continue;
      next_.models[key] = {carry_over(record.sources), record.blob};
    }
  }

  /// A description follows its blobs, and old blobs go last, so every baked file loads wherever this is interrupted.
  /// The index is dated after the rest, since its time tells the next bake which files it need not hash.
  void commit() {
    staged_.emplace_back(LastBake::index_path(output_), encode_index(next_));
    for (StagedFile& file : staged_) file.commit();
    touch_file(LastBake::index_path(output_));

    for (const auto& [name, record] : last_.index.descriptions) {
      if (next_.descriptions.contains(name) || Path(name).is_absolute() || std::ranges::contains(Path(name), ".."))
        continue;
      if (!holds_baked_data(output_ / name)) continue;
      remove_file(output_ / name);
      ++result_.removed;
    }
    for (const DescriptionRecord& record : last_.index.descriptions | std::views::values) {
      for (const fo3d::BlobId id : record.blobs) {
        if (blobs_.insert(id).second) remove_file(last_.blob_path(id));
      }
    }
  }

  const Host& host_;
  Checker checker_;
  const Locator& locator_;
  const Path folder_;
  const Path output_;
  LastBake last_;
  Index next_{this_release()};
  std::unordered_map<std::string, std::uint32_t> numbers_;    ///< Into the new index's sources, by absolute path.
  std::unordered_map<std::uint32_t, std::uint32_t> carried_;  ///< The same, by number in the last index.
  std::map<const void*, fo3d::BlobId> blob_ids_;              ///< By asset; the cache keeps those alive.
  std::set<fo3d::BlobId> blobs_;                              ///< Those that the new tree uses.
  std::vector<StagedFile> staged_;
  std::vector<Findings> findings_;  ///< By description.
  Baked result_;
};

}  // namespace

Baked bake(const Path& folder, const Path& output, Diagnostics& log, const Host& host) {
  if (!host.files().is_folder(folder))
    throw Refusal(Code::not_a_description, {folder.string()}, "not a folder",
                  "name the folder that holds the descriptions");
  if (system_files().is_same(folder, output)) {
    throw Refusal(Code::bake_would_replace, {output.string()},
                  "baked files take their sources' names, so they cannot share a folder", "bake into another folder",
                  {Remedy::output});
  }
  return Baker(folder, output, host).run(log);
}

}  // namespace gg::fo3d_bake
