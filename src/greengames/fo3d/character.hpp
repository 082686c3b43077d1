#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/fo3d/bundle.hpp"
#include "greengames/fo3d/outfit.hpp"

namespace gg::fo3d {

/// Where a host has packed a texture: a UV becomes `offset + uv * size`.
struct AtlasPlace {
  std::string page;
  vec2 offset{0};
  vec2 size{1};
};

/// Gives a texture's place from its resource name, or nothing where it stands alone. Asked once, while loading.
using Atlas = std::function<std::optional<AtlasPlace>(const std::string& texture)>;

/// A texture file, still encoded.
struct TextureImage {
  std::string name;  ///< A resource name; `robot.glb#0` for an embedded image.
  ByteView bytes;
  std::optional<AtlasPlace> place;
};

/// One value that a layer reacts to.
struct Choice {
  int layer = 0;
  int value = 0;
  std::string label;  ///< What it does, for a picker: "hat.glb, hides Hair".
};

/// What a request for a state and an action plays.
struct FoundAnimation {
  AnimationKey key;  ///< After aliases.
  std::string clip;  ///< As its file spells it.
  bool reversed = false;
  float speed = 1;      ///< `AnimSpeed`.
  int duration_ms = 0;  ///< At that speed.
  int index = 0;        ///< Among its body's clips.
};

struct Wardrobe;

/// A description that is ready to compose: immutable, and safe to share between threads and instances.
class Character {
 public:
  /// This and `compose` throw FO401 where the bundle refers to something that it lacks.
  explicit Character(Bundle bundle, const Atlas& atlas = {}, const Host& host = {});
  ~Character();

  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] const Description& description() const;
  [[nodiscard]] const std::vector<TextureImage>& images() const;
  [[nodiscard]] const Wardrobe& wardrobe() const { return *wardrobe_; }

  /// The layer values that this description or one that it attaches reacts to, by layer and then value.
  [[nodiscard]] std::vector<Choice> choices() const;
  /// The pairs that play a clip on the character's own model, directly or through aliases, in order.
  [[nodiscard]] std::vector<AnimationKey> animations() const;
  [[nodiscard]] std::optional<FoundAnimation> find_animation(AnimationKey request) const;

  /// The outfit for some layer values. The request matters only where it has an `AnimLayerValue`. Outfits that are in
  /// use or were used lately are shared rather than made again. Throws FO501 for an outfit past the limits.
  [[nodiscard]] std::shared_ptr<const Outfit> compose(const Layers& layers,
                                                      std::optional<AnimationKey> request = {}) const;

 private:
  class Cache;
  std::unique_ptr<const Wardrobe> wardrobe_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace gg::fo3d
