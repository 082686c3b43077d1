#include "greengames/import/internal/credit.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::import {
namespace {

constexpr std::string_view conversion_remark = "Converted to the game's format";
constexpr std::string_view untouched = "None.";

std::string describe_changes(const Asset& asset) {
  if (asset.changes.empty() && asset.kind != game::AssetKind::model) return std::string(untouched);
  std::string text(conversion_remark);
  for (const convert::Change& change : asset.changes) {
    const std::string summary = convert::describe(change.what).summary;
    if (!summary.empty()) text += (text == conversion_remark ? ": " : "; ") + summary;
  }
  return as_utf8(text) + '.';
}

/// For an entry whose import is not remembered: whether it is our one sentence, with nothing added.
bool looks_generated(const game::Credit& credit) {
  const std::string& text = credit.changes;
  return text == untouched || (text.starts_with(conversion_remark) && text.ends_with('.') && !text.contains(". "));
}

bool still_applies(const game::Credit& old, const game::Credit& given, const Predecessor& before) {
  // Whoever put another file in the asset's place may have credited that one.
  if (before.is_own_work && before.written != nullptr && before.written->author != 0 &&
      before.written->author != hash_of_text(old.author) && given.author != old.author)
    return false;
  if (before.kinship == Kinship::same_content) return true;
  if (before.kinship == Kinship::unrelated || (!given.author.empty() && given.author != old.author)) return false;
  // A credit may be typed before its asset is imported. One that an import wrote has outlived another asset.
  return before.kinship == Kinship::same_path ||
         !(old.changes.starts_with(conversion_remark) || old.changes == untouched);
}

}  // namespace

CreditUpdate update_credits(std::string_view text, const Asset& asset, const Predecessor& before, game::Credit given,
                            Diagnostics& log) {
  given.resource = game::resource_name(asset.kind, asset.id);
  Diagnostics faults;  // Other entries' faults are for `validar` to report.
  const std::vector<game::Credit> credits =
      text.empty() ? std::vector<game::Credit>{} : game::read_credits(text, faults);
  const auto found = std::ranges::find(credits, given.resource, &game::Credit::resource);
  game::Credit old = found == credits.end() ? game::Credit{} : *found;
  CreditUpdate update{std::string(text)};
  if (found != credits.end() && !still_applies(old, given, before)) {
    update.changes_hands = given.author != old.author || given.license != old.license;
    log.warning(Code::credit_removed, {game::credits_path, old.line},
                "removed the credit of the file that this one replaces: " + game::written_credit(text, given.resource),
                "if it is the same work, give those fields again", {Remedy::credit});
    update.text = game::without_credit(text, given.resource);
    old = {};
  }
  const std::string changes = describe_changes(asset);
  update.changes_hash = hash_of_text(changes);
  if ((given.author.empty() && old.author.empty()) || (given.license.empty() && old.license.empty())) {
    log.add(game::missing_credit(given.resource, asset.path));
    return update;
  }

  // What someone wrote in an entry stays.
  if (given.title.empty() && old.title.empty()) given.title = as_utf8(asset.sources.front().filename().string());
  const bool is_ours =
      before.written != nullptr ? before.written->changes == hash_of_text(old.changes) : looks_generated(old);
  if (given.changes.empty() && (old.changes.empty() || is_ours)) given.changes = changes;
  update.text = game::with_credit(update.text, given);
  update.author_hash = hash_of_text(given.author.empty() ? old.author : given.author);
  return update;
}

}  // namespace gg::import
