#pragma once

#include <map>

#include "greengames/fit/internal/step.hpp"
#include "greengames/media/image/image.hpp"

namespace gg::fit {

/// Chooses each image's size and encoding. Each has a ladder of ever smaller versions, made on demand and remembered.
/// The top rung is the file as it came, where the format allows that.
class ImageFitter {
 public:
  static constexpr int lowest_rung = 11;

  /// Takes the bytes of the model's images. Their number and use must not change afterwards.
  ImageFitter(Model& model, const Job& job);

  /// Steps down, where it saves most for the least visible loss, until the images take at most `bytes` or none can go
  /// further without passing `last_rung`. Each call starts from the top.
  void choose(std::size_t bytes, int last_rung);

  /// The chosen versions.
  [[nodiscard]] std::vector<Image> images() const;
  void report(Job& job) const;

 private:
  struct Ladder {
    Image source;
    media::ImageInfo info;
    media::ImageRole role = media::ImageRole::data;
    bool uses_alpha = false;
    bool pixel_art = false;
    int rung = 0;
    media::Bitmap pixels;  ///< Within the side limit; decoded on demand.
    bool few_colors = false;
    std::map<int, Bytes> versions;

    /// Of the smallest version made so far that is at or above the current rung.
    [[nodiscard]] int chosen_rung() const;
    [[nodiscard]] const Bytes& chosen() const { return versions.at(chosen_rung()); }
  };

  /// Of the version on a rung; 0 where it is lossless.
  [[nodiscard]] int quality_of(const Ladder& ladder, int rung) const;
  [[nodiscard]] Bytes encoded(const Ladder& ladder, const media::Bitmap& pixels) const;
  void decode(Ladder& ladder) const;
  void encode(const std::vector<Ladder*>& ladders) const;
  [[nodiscard]] std::size_t total() const;

  int most_side_;
  bool allows_webp_;
  const Host& host_;
  std::vector<Ladder> ladders_;
};

}  // namespace gg::fit
