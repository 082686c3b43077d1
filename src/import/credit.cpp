#include "greengames/import/credit.hpp"

#include <algorithm>

namespace gg::import {
namespace {

constexpr std::string_view converted = "Converted to the game's format";
constexpr std::string_view untouched = "None.";

std::string describe_changes(const Asset& asset) {
  if (asset.changes.empty() && asset.kind != game::AssetKind::model) return std::string(untouched);
  std::string text(converted);
  for (const fit::Change& change : asset.changes) {
    // The details and advice that follow are for the report, not for the game's players.
    text += (text == converted ? ": " : "; ") +
            change.what.substr(0, std::min(change.what.find("; "), change.what.find(" (")));
  }
  return text + '.';
}

}  // namespace

std::optional<std::string> updated_credits(std::string_view text, const Asset& asset, game::Credit given,
                                           Diagnostics& log) {
  given.resource = game::resource_name(asset.kind, asset.id);
  Diagnostics faults;  // Other entries' faults are for `validar` to report.
  const std::vector<game::Credit> credits =
      text.empty() ? std::vector<game::Credit>{} : game::read_credits(text, faults);
  const auto found = std::ranges::find(credits, given.resource, &game::Credit::resource);
  const game::Credit old = found == credits.end() ? game::Credit{} : *found;
  if ((given.author.empty() && old.author.empty()) || (given.license.empty() && old.license.empty())) {
    log.add(game::missing_credit(given.resource, asset.path));
    return std::nullopt;
  }

  // What someone wrote in an entry stays, unless the asset is now another author's.
  if (!given.author.empty() && !given.license.empty()) {
    const bool fresh = given.author != old.author;
    if (given.title.empty() && (fresh || old.title.empty())) given.title = asset.sources.front().filename().string();
    if (given.changes.empty() &&
        (fresh || old.changes.empty() || old.changes.starts_with(converted) || old.changes == untouched)) {
      given.changes = describe_changes(asset);
    }
  }
  std::string updated = game::with_credit(text, given);
  return updated == text ? std::nullopt : std::optional(std::move(updated));
}

}  // namespace gg::import
