#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "greengames/view/outfit/engine_view.hpp"
#include "greengames/view/outfit/outfit_stage.hpp"

/// Pictures of a description's outfits, alone and on sheets.
namespace gg::view {

/// How an outfit stands for its picture.
struct Sitting {
  std::shared_ptr<const fo3d::Character> character;
  fo3d::Layers layers;
  std::optional<fo3d::AnimationKey> request;
  float seconds = 0;
  std::optional<int> direction;  ///< With one, it is seen as in the engine.
  float pixels_per_unit = engine::pixels_per_unit;
};

[[nodiscard]] media::Bitmap shoot_sitting(Studio& studio, const Sitting& sitting, const Shot& shot);

struct Sample {
  int value = 0;
  std::string caption;
  bool is_faulty = false;  ///< It is then only captioned.
};

/// A tile of `shot.size` for each value of one layer. All share a camera, which closes in on what the layer changes.
[[nodiscard]] media::Bitmap shoot_samples(Studio& studio, Sitting sitting, int layer, std::span<const Sample> samples,
                                          Shot shot);

struct SpriteSheet {
  media::Bitmap picture;  ///< A row for each of the engine's directions, and a column for each frame.
  media::Size frame;
  glm::ivec2 anchor{0};  ///< Where the character's origin is in every frame, from its top left.
  int frames = 1;
  float seconds = 0;  ///< Of the animation, at the outfit's speed.
  /// Whether it ends as it starts. Its frames then stop one step short of the end, and otherwise the last is the end.
  bool loops = true;

  [[nodiscard]] float time_of(int index) const {
    return frames == 1 ? 0 : seconds * index / (frames - (loops ? 0 : 1));
  }
};

/// The requested animation as the engine shows it, on a clear background unless `shot` has one. Without `frame_size`,
/// frames are as small as holds them all. Throws GB901 for a sheet that is too large.
[[nodiscard]] SpriteSheet shoot_sprites(Studio& studio, Sitting sitting, float frames_per_second,
                                        std::optional<media::Size> frame_size, const Shot& shot);

}  // namespace gg::view
