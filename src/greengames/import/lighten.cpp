// Each asset can step down to seven tenths of its bytes, again and again. A step is worth the packed bytes that it
// saves for the loss that it adds, and the worthiest are taken until the package fits. Steps are made only when they
// are next, side by side, and small assets are not tried while large ones can still give. The last step may save more
// than is needed, so it is made again with just the bytes that there is room for, and earlier steps are then taken
// back.

#include "greengames/import/lighten.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/wardrobe.hpp"
#include "greengames/import/internal/shrinker.hpp"

namespace gg::import {
namespace {

using Version = Shrinker::Version;

struct Weighed : Version {
  std::int64_t weight = 0;  ///< Packed.

  explicit Weighed(Version version) : Version(std::move(version)), weight(packed_size(path, bytes)) {}

  static std::int64_t packed_size(const std::string& path, const Bytes& bytes) {
    return static_cast<std::int64_t>(game::package_sizes({{path, bytes}}).packed);
  }
};

struct Share {
  Shrinker shrinker;
  std::string own_path;
  std::int64_t own_weight = 0;
  std::vector<Weighed> taken;  ///< The original first, once a step has been tried.
  std::optional<Weighed> next;
  bool is_spent = false;  ///< Whether it has no further step.

  [[nodiscard]] std::int64_t weight() const { return taken.empty() ? own_weight : taken.back().weight; }
  [[nodiscard]] bool has_changed() const { return taken.size() > 1; }

  void prepare(const Host& host) {
    if (taken.empty()) taken.emplace_back(shrinker.original(host));
    // A sound or an image that is compressed for the first time may not pack any smaller at once.
    for (std::uint64_t bytes = taken.back().bytes.size(); !next || next->weight >= weight();
         bytes = next->bytes.size()) {
      std::optional<Version> smaller = shrinker.within(bytes * 7 / 10, host);
      if (!smaller) return void(is_spent = true);
      next.emplace(std::move(*smaller));
    }
  }

  /// Makes the next step save little more than `excess`, where it would save far more.
  void shorten_step(std::int64_t excess, const Host& host) {
    constexpr double margin = 1.3, least_share = 0.1;
    const std::int64_t saved = weight() - next->weight;
    if (saved <= 2 * excess) return;
    const std::uint64_t bytes = taken.back().bytes.size();
    const double share = std::max(least_share, margin * static_cast<double>(excess) / static_cast<double>(saved));
    const auto nearer = shrinker.within(
        bytes - static_cast<std::uint64_t>(share * static_cast<double>(bytes - next->bytes.size())), host);
    if (!nearer) return;
    if (Weighed weighed(*nearer); weighed.weight + excess <= weight()) next = std::move(weighed);
  }

  /// Loss for each byte saved.
  [[nodiscard]] double price() const {
    constexpr float least_loss = 0.05F;
    return std::max(next->loss - taken.back().loss, least_loss) / static_cast<double>(weight() - next->weight);
  }
};

game::Files with_versions(game::Files files, const std::vector<Share>& shares) {
  constexpr std::string_view remark = "Made smaller to fit the package.";
  const auto credits_file = files.find(game::credits_path);
  std::string text(credits_file == files.end() ? "[]" : as_text(credits_file->second));
  Diagnostics known;
  const std::vector<game::Credit> credits = game::read_credits(text, known);
  for (const Share& share : shares) {
    if (!share.has_changed()) continue;
    files.erase(share.own_path);
    files[share.taken.back().path] = share.taken.back().bytes;
    const game::AssetName name = *game::asset_at(share.own_path);
    const auto credit = std::ranges::find(credits, game::resource_name(name.kind, name.id), &game::Credit::resource);
    if (credit == credits.end()) continue;
    const bool had_none = credit->changes.empty() || credit->changes == "None.";
    text = game::with_credit(
        text, {.resource = credit->resource, .changes = (had_none ? "" : credit->changes + ' ') + std::string(remark)});
    credits_file->second.assign_range(bytes_of(text));
  }
  return files;
}

std::set<std::string> models_of_wardrobes(const game::Files& files) {
  std::set<std::string> ids;
  Diagnostics known;
  for (const auto& [path, bytes] : files) {
    const std::optional<std::string> id = game::wardrobe_at(path);
    if (!id) continue;
    ids.insert(*id);
    ids.insert_range(game::read_wardrobe(as_text(bytes), path, known).models);
  }
  return ids;
}

/// Takes steps that together save about `excess`. False where there is none left.
bool take_steps(std::vector<Share>& shares, std::int64_t excess, const Host& host) {
  constexpr std::int64_t small_part = 16;
  constexpr double price_range = 1.5;
  std::vector<Share*> open;
  for (Share& share : shares) {
    if (!share.is_spent) open.push_back(&share);
  }
  if (open.empty()) return false;
  const std::int64_t heaviest = std::ranges::max(open, {}, &Share::weight)->weight();
  std::erase_if(open, [&](const Share* share) { return share->weight() * small_part < heaviest; });
  host.for_each(open.size(), [&](std::size_t i) {
    host.report({Stage::compacting, open[i]->own_path, i, open.size()});
    open[i]->prepare(host);
  });
  std::erase_if(open, [](const Share* share) { return share->is_spent; });
  std::ranges::stable_sort(open, {}, &Share::price);
  const double dearest = open.empty() ? 0 : price_range * open.front()->price();
  for (Share* share : open) {
    if (excess <= 0 || share->price() > dearest) break;
    share->shorten_step(excess, host);
    excess -= share->weight() - share->next->weight;
    share->taken.push_back(*std::exchange(share->next, {}));
  }
  return true;
}

/// Within `room`, and those that lost most first.
void take_steps_back(std::vector<Share>& shares, std::int64_t room) {
  std::vector<Share*> changed;
  for (Share& share : shares) {
    if (share.has_changed()) changed.push_back(&share);
  }
  std::ranges::stable_sort(changed, std::greater(),
                           [](const Share* share) { return share->taken.back().loss - share->taken.front().loss; });
  for (Share* share : changed) {
    while (share->has_changed() && share->taken.end()[-2].weight - share->weight() <= room) {
      room -= share->taken.end()[-2].weight - share->weight();
      share->taken.pop_back();
    }
  }
}

}  // namespace

std::vector<Lightened> lighten_to_pack(game::Files& files, const Path& game, const Host& host) {
  if (!game::packing_fault(files)) return {};
  const FileSource& from = host.files();
  const Ledger ledger =
      read_ledger(from.is_file(game / game::ledger_path) ? as_text(from.read(game / game::ledger_path)) : "");
  const std::set<std::string> dressed = models_of_wardrobes(files);
  std::vector<Share> shares;
  for (const auto& [path, bytes] : files) {
    const std::optional<game::AssetName> name = game::asset_at(path);
    if (!name) continue;
    const auto memory = ledger.find(game::resource_name(name->kind, name->id));
    shares.push_back({{path, bytes, memory == ledger.end() ? nullptr : &memory->second, from.resolve(game),
                       name->kind == game::AssetKind::model && dressed.contains(name->id)},
                      path});
  }
  host.for_each(shares.size(), [&](std::size_t i) {
    shares[i].own_weight = Weighed::packed_size(shares[i].own_path, files.at(shares[i].own_path));
  });

  constexpr auto aim = static_cast<std::int64_t>(limits::decimal(limits::package_bytes));
  for (;;) {
    game::Files lighter = with_versions(files, shares);
    const auto size = static_cast<std::int64_t>(game::package_sizes(lighter).packed);
    if (size <= aim) {
      constexpr std::int64_t slack = 20'000;  // Files pack a little differently together.
      take_steps_back(shares, aim - size - slack);
      files = with_versions(files, shares);
      break;
    }
    if (take_steps(shares, size - aim, host)) continue;
    throw Refusal(Code::package_too_heavy, {game.string()},
                  fmt::format("with every asset at its smallest, the package is {} bytes; the limit is {}; {}",
                              with_commas(size), with_commas(aim), game::heaviest(game::sizes_of(lighter))),
                  "remove assets, or shorten the scene and scripts");
  }
  std::vector<Lightened> lightened;
  for (const Share& share : shares) {
    if (!share.has_changed()) continue;
    const Version &own = share.taken.front(), &taken = share.taken.back();
    lightened.push_back(
        {taken.path, own.bytes.size(), taken.bytes.size(), taken.from_source, std::max(0.F, taken.loss - own.loss)});
  }
  return lightened;
}

}  // namespace gg::import
