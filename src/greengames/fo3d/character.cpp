#include "greengames/fo3d/character.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <ranges>

#include "greengames/core/files.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fo3d {
namespace {

/// Past this, the outfits that nobody wears are let go, the longest unused first.
constexpr std::size_t cache_bytes = 32 * limits::mebibyte;

std::size_t memory_of(const Outfit& outfit) {
  constexpr std::size_t bookkeeping = 4096;
  std::size_t bytes = bookkeeping * outfit.members.size();
  for (const Batch& batch : outfit.batches) {
    for_each_attribute(batch.geometry, [&](const auto& values) { bytes += bytes_of(values).size(); });
    bytes += bytes_of(batch.geometry.indices).size();
  }
  return bytes;
}

/// What the links of one choice do.
struct Effects {
  std::vector<std::string> files;
  std::vector<std::string> others;
};

void describe(const Link& link, Effects& effects) {
  const auto add = [](std::vector<std::string>& list, std::string effect) {
    constexpr std::size_t most_listed = 100;
    if (list.size() < most_listed && !std::ranges::contains(list, effect)) list.push_back(std::move(effect));
  };
  if (link.kind != LinkKind::root) add(effects.files, Path(link.resource.text).filename().string());
  for (const Override& rule : link.overrides) {
    if (!rule.from_parent) add(effects.files, Path(rule.source.text).filename().string());
  }
  if (link.kind != LinkKind::root) return;
  for (const Word& mesh : link.disabled_meshes) add(effects.others, "hides " + (mesh.text.empty() ? "all" : mesh.text));
  for (const LayerName& disabled : link.disabled_layers)
    add(effects.others, fmt::format("disables layer {}", disabled.layer));
}

}  // namespace

class Character::Cache {
 public:
  using Key = std::pair<Layers, std::optional<AnimationKey>>;

  std::shared_ptr<const Outfit> find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.last_used = ++clock_;
    return found->second.outfit;
  }

  /// Where another thread made the same outfit meanwhile, returns that one.
  std::shared_ptr<const Outfit> add(Key key, const std::shared_ptr<const Outfit>& made) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = entries_.try_emplace(std::move(key), made, ++clock_);
    std::shared_ptr<const Outfit> outfit = entry->second.outfit;
    if (is_new) bytes_ += memory_of(*outfit);
    const auto is_worn = [](const Entry& one) { return one.outfit.use_count() > 1; };
    while (bytes_ > cache_bytes) {
      const auto oldest = std::ranges::min_element(
          entries_, {}, [&](const auto& one) { return std::pair(is_worn(one.second), one.second.last_used); });
      if (is_worn(oldest->second)) break;
      bytes_ -= memory_of(*oldest->second.outfit);
      entries_.erase(oldest);
    }
    return outfit;
  }

 private:
  struct Entry {
    std::shared_ptr<const Outfit> outfit;
    std::uint64_t last_used = 0;
  };

  std::mutex mutex_;
  std::map<Key, Entry> entries_;
  std::uint64_t clock_ = 0;
  std::size_t bytes_ = 0;
};

Character::Character(Bundle bundle, const Atlas& atlas, const Host& host)
    : wardrobe_(std::make_unique<Wardrobe>(std::move(bundle), atlas, host)), cache_(std::make_unique<Cache>()) {}

Character::~Character() = default;

const Settings& Character::settings() const { return wardrobe_->bundle.settings; }

const Description& Character::description() const { return wardrobe_->main->description; }

const std::vector<TextureImage>& Character::images() const { return wardrobe_->images; }

std::vector<Choice> Character::choices() const {
  std::map<std::pair<int, int>, Effects> effects;
  for (const Body& body : wardrobe_->bodies | std::views::values) {
    for (const Link& link : body.description.links) {
      if (link.layer != none) describe(link, effects[{link.layer, link.value}]);
    }
  }
  std::vector<Choice> all;
  all.reserve(effects.size());
  for (auto& [pair, found] : effects) {
    std::vector<std::string>& names = found.files;
    names.append_range(found.others);
    all.push_back({pair.first, pair.second, names.empty() ? "modifies the model" : listed(names, 3)});
  }
  return all;
}

std::vector<AnimationKey> Character::animations() const { return {std::from_range, wardrobe_->main->requests()}; }

std::optional<FoundAnimation> Character::find_animation(AnimationKey request) const {
  const FoundAnimation* found = wardrobe_->main->find(request);
  return found == nullptr ? std::nullopt : std::optional(*found);
}

std::shared_ptr<const Outfit> Character::compose(const Layers& layers, std::optional<AnimationKey> request) const {
  if (request && !wardrobe_->layer_requests.contains(*request)) request.reset();
  Cache::Key key(layers, request);
  key.first.resize(settings().layers);
  if (std::shared_ptr<const Outfit> outfit = cache_->find(key)) return outfit;
  return cache_->add(std::move(key), std::make_shared<Outfit>(batch(*wardrobe_, dress(*wardrobe_, layers, request))));
}

}  // namespace gg::fo3d
