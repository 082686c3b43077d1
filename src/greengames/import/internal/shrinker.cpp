// A model's loss is its visible loss, plus a charge for how far its clips or vertices stray. A texture's comes from its
// mean squared error, and a sound's from its bits a second in each channel, on curves that give about the same figure
// for a fault that is about as easy to notice.

#include "greengames/import/internal/shrinker.hpp"

#include <algorithm>
#include <ranges>

#include "greengames/archive/archive_files.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/import/internal/recipe.hpp"
#include "greengames/model/pose.hpp"

namespace gg::import {
namespace {

using game::AssetKind;

/// Rises from 0, through 50 where `amount` is `half`, towards 100.
float saturated(double amount, double half) { return static_cast<float>(100 * amount / (amount + half)); }

float model_loss(const Asset& asset) {
  constexpr double plain_share = 0.05;
  float strayed = 0;
  for (const convert::Change& change : asset.changes) {
    const auto* step = std::get_if<fit::Step>(&change.what);
    // What simplifying does is in the pictures.
    if (step != nullptr && !std::holds_alternative<fit::Simplified>(*step))
      strayed = std::max(strayed, change.error.value_or(0));
  }
  return asset.visible_loss.value_or(0) + (strayed > 0 ? saturated(strayed, plain_share * glm::length(asset.size)) : 0);
}

float texture_loss(ByteView before, ByteView after) {
  constexpr double plain_square = 150;
  const media::Bitmap was = media::decode_image(before, ""),
                      now =
                          media::resize(media::decode_image(after, ""), was.width, was.height, media::ImageRole::data);
  std::uint64_t squares = 0;
  for (std::size_t at = 0; at < was.rgba.size(); ++at)
    squares += (was.rgba[at] - now.rgba[at]) * (was.rgba[at] - now.rgba[at]);
  return saturated(static_cast<double>(squares) / (3. * was.width * was.height), plain_square);
}

float sound_loss(const Asset& asset) {
  constexpr double plain_kilobits = 16;
  for (const convert::Change& change : asset.changes) {
    const auto* encoded = std::get_if<convert::EncodedSound>(&change.what);
    if (encoded == nullptr || encoded->kilobits == 0) continue;
    const double kilobits = encoded->kilobits / std::sqrt(static_cast<double>(encoded->channels));
    return saturated(plain_kilobits * plain_kilobits, kilobits * kilobits);
  }
  return 0;
}

}  // namespace

Shrinker::Shrinker(std::string path, ByteView bytes, const Remembered* memory, Path game, bool is_of_wardrobe)
    : path_(std::move(path)),
      name_(*game::asset_at(path_)),
      bytes_(bytes),
      memory_(is_of_wardrobe ? nullptr : memory),
      game_(std::move(game)),
      is_of_wardrobe_(is_of_wardrobe) {}

Shrinker::Version Shrinker::original(const Host& host) {
  Version version{path_, Bytes(std::from_range, bytes_)};
  if (memory_ == nullptr) return version;
  try {
    if (memory_->written.file == hash_bytes(bytes_) &&
        memory_->written.recipe == hash_of_text(write_recipe(memory_->options, name_.kind))) {
      const Asset again = from_source(memory_->options.budget.bytes, host);
      const auto is_remembered = [&](std::uint64_t hash) {
        return std::ranges::contains(memory_->read | std::views::values, hash);
      };
      if (again.hashes.size() == memory_->read.size() && std::ranges::all_of(again.hashes, is_remembered)) {
        version.loss = loss_of(again);
        return version;
      }
    }
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): a source that is gone or broken is done without.
  }
  memory_ = nullptr;
  return version;
}

Asset Shrinker::from_source(std::uint64_t bytes, const Host& host) const {
  const archive::ArchiveFiles files(host.files());
  Options options = memory_->options;
  map_paths(options,
            [&](const Path& file) { return find_remembered((game_ / file).lexically_normal(), game_, files); });
  options.id = name_.id;
  options.budget.bytes = bytes;
  Diagnostics known;  // The import gave its warnings.
  return convert(find_remembered((game_ / memory_->source).lexically_normal(), game_, files), game_, options, known,
                 host);
}

Asset Shrinker::from_own_file(std::uint64_t bytes, const Host& host) const {
  Diagnostics known;
  if (name_.kind != AssetKind::model) {
    MemoryFiles files;
    files.add(path_, bytes_);
    Host in_memory = host;
    in_memory.file_source = &files;
    return convert(path_, game_, {.id = name_.id, .budget = {.bytes = bytes}}, known, in_memory);
  }
  // It is only fitted, since converting would name its clips anew.
  Model model = gltf::read(bytes_, {.file = path_}, known, host);
  profile::Budget budget{.bytes = bytes};
  if (is_of_wardrobe_) {
    budget.keep.assign_range(model.nodes | std::views::transform(&Node::name));
    budget.effort = profile::Effort::quick;  // Its parts stand inside one another, so no picture shows them.
  }
  fit::Fitted fitted = fit::fit(std::move(model), budget, path_, host);
  Asset asset{.path = path_,
              .bytes = std::move(fitted.glb.bytes),
              .size = rest_box(fitted.model).size(),
              .visible_loss = fitted.visible_loss};
  for (fit::Change& change : fitted.changes) asset.changes.emplace_back(std::move(change.what), change.error);
  return asset;
}

float Shrinker::loss_of(const Asset& asset) const {
  if (name_.kind == AssetKind::model) return model_loss(asset);
  return name_.kind == AssetKind::texture ? texture_loss(bytes_, asset.bytes) : sound_loss(asset);
}

std::optional<Shrinker::Version> Shrinker::within(std::uint64_t bytes, const Host& host) const try {
  const auto clips_in = [&](ByteView glb) {
    Diagnostics known;
    std::vector<std::pair<std::string, float>> clips;
    for (const Clip& clip : gltf::read(glb, {.clips = false, .images = false}, known).clips)
      clips.emplace_back(clip.name, clip.seconds);
    return clips;
  };
  Asset asset = memory_ != nullptr ? from_source(bytes, host) : Asset();
  // Which clips an import keeps depends on the game's scripts, which may have changed since.
  const bool serves =
      memory_ != nullptr && (name_.kind != AssetKind::model || clips_in(asset.bytes) == clips_in(bytes_));
  if (!serves) asset = from_own_file(bytes, host);
  const float loss = loss_of(asset);
  return Version{std::move(asset.path), std::move(asset.bytes), loss, serves};
} catch (const Refusal&) {
  return {};
}

}  // namespace gg::import
