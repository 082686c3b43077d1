#pragma once

#include <map>

#include "greengames/world/entities.hpp"

/// What a script shows, apart from the match's state. None of it is hashed, and the simulation reads none of it.
namespace gg::world {

inline constexpr std::size_t max_hud_items = 256;
inline constexpr std::size_t max_choices = 32;        ///< Of one menu.
inline constexpr std::size_t max_label_bytes = 4096;  ///< Of a text or a choice.
inline constexpr std::size_t max_attachments = 16;    ///< On one piece or character.
inline constexpr std::size_t max_all_attachments = 1024;

/// Numbers a light or an attachment. They rise, and are never used again.
using Serial = std::uint64_t;

/// A model that a bone carries.
struct Attachment {
  Serial serial = 0;
  const game::ModelAsset* asset = nullptr;
  std::string bone;  ///< Empty for the model's origin.
  Transform local;   ///< In the bone's axes, and in the units of its model at rest.
};

/// How a piece or character differs from its model.
struct Dressing {
  std::optional<game::Color> tint;
  std::vector<std::string> hidden_parts;
  std::vector<Attachment> attachments;
};

struct Light : game::Light {
  Serial serial = 0;
  Handle carrier = nobody;  ///< With one, `position` is from that piece's centre or that character's feet.
};

/// Something drawn over the game. Lengths are in pixels of a screen that is 720 tall.
struct HudItem {
  enum class Kind : std::uint8_t { text, bar, image, menu };

  std::string id;
  Kind kind = Kind::text;
  std::string text;  ///< Or an image's texture.
  float value = 0;   ///< Of a bar, from 0 to 1.
  std::vector<std::string> choices;

  std::optional<vec2> anchor;    ///< From (0, 0) at the top left to (1, 1).
  std::optional<vec2> margin;    ///< Without one, it follows the earlier items at its anchor.
  bool margin_is_inset = false;  ///< It then keeps off the screen's edges, and leaves the item centred between them.
  vec2 size{0};                  ///< Zero where it is not given.
  std::optional<game::Color> color;
  Handle over = nobody;  ///< In place of an anchor.
};

struct CameraWish {
  struct Fixed {
    vec3 position;
    std::optional<vec3> target;  ///< Without one, it turns to what it follows.
  };
  /// How many times each part of `view` has been set. Between those, the player may change it.
  struct Settings {
    Serial distance = 0, pitch = 0, heading = 0;
  };

  game::Viewpoint view;
  Settings settings;
  Handle follows = player_handle;
  std::optional<Fixed> fixed;
};

struct Music {
  std::string id;  ///< Empty for silence.
  float volume = 1;
  float fade_seconds = 0;

  bool operator==(const Music&) const = default;
};

struct Presentation {
  game::Color sky;
  CameraWish camera;
  std::vector<Light> lights;
  std::vector<HudItem> hud;  ///< In creation order.
  std::map<Handle, Dressing> dressings;
  Music music;
  Line message;  ///< Its text is empty where there is none.
  Serial last_serial = 0;

  /// Takes a scene's sky, camera and lights.
  void enter(const game::Scene& scene);
  /// Removes what belonged to a piece or an actor.
  void forget(Handle handle);

  // Each is null where there is none.
  [[nodiscard]] const Dressing* dressing(Handle handle) const;
  [[nodiscard]] const HudItem* hud_item(std::string_view id) const;
  [[nodiscard]] Light* light(Serial serial);

  // Past a limit, these throw a `Refusal`.
  /// In the place of the item with its id, if there is one.
  void show(HudItem item);
  Serial add_light(Light light);
  Serial attach(Handle holder, Attachment attachment);
};

}  // namespace gg::world
