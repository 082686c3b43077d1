// A change to several files cannot be one rename. So once all are staged, a plan lists each step with the stamps (size
// and time) that its file has before and after; a rename keeps both. From the stamps, whoever next locks the game can
// tell how far a killed process got, and that nobody has touched the remaining files.

#include "greengames/import/internal/transaction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/json_writer.hpp"

namespace gg::import {
namespace {

constexpr const char* plan_name = ".gg-staged-plan";

struct PlannedStep {
  std::string path;
  std::string staged;  ///< A name in the same folder; empty for a removal.
  std::string before, after;
};

/// Empty where there is no file.
std::string size_and_time(const Path& file) {
  const FileStatus found = system_files().status(file);
  return found.kind == FileKind::missing ? "" : fmt::format("{} {}", found.size, found.modified);
}

std::string write_plan(const std::vector<PlannedStep>& plan) {
  JsonWriter json;
  json.begin_array();
  for (const auto& [path, staged, before, after] : plan) {
    json.begin_object()
        .field("path", path)
        .field("staged", staged)
        .field("before", before)
        .field("after", after)
        .end_object();
  }
  return json.end_array().text();
}

/// A game's folder may come from anyone, so a plan that reaches for other files than ours is no plan.
std::vector<PlannedStep> read_plan(const Path& game) {
  const Bytes bytes = read_file(game / plan_name, limits::mebibyte);
  const JsonDocument document = game::parse_json(as_text(bytes), plan_name, Code::malformed_ledger);
  std::vector<PlannedStep> plan;
  for (const Json item : document.root().items()) {
    const auto text = [&](const char* key) { return std::string(item[key].string().value_or("")); };
    const PlannedStep& step = plan.emplace_back(text("path"), text("staged"), text("before"), text("after"));
    const Path path = step.path;
    const bool is_ours = game::is_game_path(step.path) || step.path == game::ledger_path ||
                         step.path == game::originals_folder + path.filename().string();
    const bool is_staged = step.staged.empty() || (is_staging_name(step.staged) && !step.staged.contains('/'));
    if (!is_ours || !is_staged || system_files().resolve(game / path) != system_files().resolve(game) / path) return {};
  }
  return plan;
}

void resume(const std::vector<PlannedStep>& plan, const Path& game) {
  for (auto step = plan.begin(); step != plan.end(); ++step) {
    const Path file = game / step->path, staged = file.parent_path() / step->staged;
    const std::string now = size_and_time(file);
    const bool is_ready = step->staged.empty() || size_and_time(staged) == step->after;
    if (now == step->before && is_ready) {
      step->staged.empty() ? remove_file(file) : move_file(staged, file);
      continue;
    }
    const auto left_it_so = [&](const PlannedStep& later) { return later.path == step->path && later.after == now; };
    if (std::none_of(step, plan.end(), left_it_so)) return;
  }
}

}  // namespace

void Transaction::absorb(Transaction later) {
  for (auto& step : later.steps_) {
    const auto earlier = std::ranges::find(steps_, step.first, &decltype(steps_)::value_type::first);
    (earlier == steps_.end() ? steps_.emplace_back() : *earlier) = std::move(step);
  }
}

const Bytes* Transaction::written(const std::string& path) const {
  for (const auto& [target, content] : steps_ | std::views::reverse) {
    if (target == path) return content ? &*content : nullptr;
  }
  return nullptr;
}

std::vector<std::string> Transaction::paths() const { return {std::from_range, steps_ | std::views::keys}; }

void Transaction::commit(const Path& game) const {
  if (!system_files().exists(game)) {
    FilesByName files;
    for (const auto& [path, content] : steps_) {
      if (content) files[path] = *content;
    }
    return write_new_folder(system_files().resolve(game), files);
  }
  std::vector<std::optional<StagedFile>> staged(steps_.size());
  std::vector<PlannedStep> plan;
  std::map<std::string, std::string> stamps;  // As the steps so far leave each path.
  for (const auto& [path, content] : steps_) {
    std::string& stamp = stamps.try_emplace(path, size_and_time(game / path)).first->second;
    const Path hidden = content ? staged[plan.size()].emplace(game / path, *content).staged_path() : Path();
    plan.push_back({path, hidden.filename().string(), stamp, size_and_time(hidden)});
    stamp = plan.back().after;
  }
  if (plan.size() > 1) write_file(game / plan_name, bytes_of(write_plan(plan)));
  for (std::size_t i = 0; i < plan.size(); ++i) {
    // On a disk that ignores letter case, "a.PNG" may by now name the new "a.png".
    const Path file = game / plan[i].path;
    const auto is_new = [&](const PlannedStep& step) {
      return !step.staged.empty() && system_files().is_same(game / step.path, file);
    };
    if (staged[i]) staged[i]->commit();
    if (!staged[i] && std::ranges::none_of(plan, is_new)) remove_file(file);
  }
  if (plan.size() > 1) remove_file(game / plan_name);
}

void finish_killed_transaction(const Path& game) {
  if (system_files().exists(game / plan_name)) {
    Diagnostics unreadable;
    std::vector<PlannedStep> plan;
    game::attempt(unreadable, [&] { plan = read_plan(game); });
    resume(plan, game);
  }
  remove_leftovers(game);
  std::vector<Path> folders{Path(game::scene_path).parent_path(), Path(game::originals_folder).parent_path()};
  for (const game::AssetKind kind : game::asset_kinds) folders.emplace_back(game::folder_of(kind));
  for (const Path& folder : folders) {
    const FileStatus found = system_files().status(game / folder);
    if (found.kind == FileKind::folder && !found.is_link) remove_leftovers(game / folder);
  }
}

}  // namespace gg::import
