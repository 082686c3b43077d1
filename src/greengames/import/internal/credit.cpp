#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/import/internal/storing.hpp"

namespace gg::import {
namespace {

constexpr std::string_view converted = "Converted to the game's format";
constexpr std::string_view untouched = "None.";

std::string describe_changes(const Asset& asset) {
  if (asset.changes.empty() && asset.kind != game::AssetKind::model) return std::string(untouched);
  std::string text(converted);
  for (const convert::Change& change : asset.changes) {
    text += (text == converted ? ": " : "; ") + convert::describe(change.what).summary;
  }
  return text + '.';
}

/// The file holds only text, so an import knows its own by how it starts.
bool has_generated_changes(const game::Credit& credit) {
  return credit.changes.starts_with(converted) || credit.changes == untouched;
}

bool still_applies(const game::Credit& old, const game::Credit& given, Kinship kinship) {
  if (kinship == Kinship::same_content) return true;
  if (kinship == Kinship::unrelated || (!given.author.empty() && given.author != old.author)) return false;
  // A credit may be typed before its asset is imported. One that an import wrote has outlived another asset.
  return kinship == Kinship::same_path || !has_generated_changes(old);
}

}  // namespace

CreditUpdate update_credits(std::string_view text, const Asset& asset, Kinship kinship, game::Credit given,
                            Diagnostics& log) {
  given.resource = game::resource_name(asset.kind, asset.id);
  Diagnostics faults;  // Other entries' faults are for `validar` to report.
  const std::vector<game::Credit> credits =
      text.empty() ? std::vector<game::Credit>{} : game::read_credits(text, faults);
  const auto found = std::ranges::find(credits, given.resource, &game::Credit::resource);
  game::Credit old = found == credits.end() ? game::Credit{} : *found;
  CreditUpdate update{std::string(text)};
  if (found != credits.end() && !still_applies(old, given, kinship)) {
    update.changes_hands = given.author != old.author || given.license != old.license;
    if (update.changes_hands || (!old.origin.empty() && old.origin != given.origin) || !has_generated_changes(old) ||
        (old.title != given.title && !kind_of(old.title))) {
      log.warning(Code::credit_removed, {game::credits_path, old.line},
                  "removed the credit of the file that this one replaces: " + game::to_text(old),
                  "if it is the same work, give those fields again", {Remedy::credit});
    }
    update.text = game::without_credit(text, given.resource);
    old = {};
  }
  if ((given.author.empty() && old.author.empty()) || (given.license.empty() && old.license.empty())) {
    log.add(game::missing_credit(given.resource, asset.path));
    return update;
  }

  // What someone wrote in an entry stays.
  if (given.title.empty() && old.title.empty()) given.title = asset.sources.front().filename().string();
  if (given.changes.empty() && (old.changes.empty() || has_generated_changes(old))) {
    given.changes = describe_changes(asset);
  }
  update.text = game::with_credit(update.text, given);
  return update;
}

}  // namespace gg::import
