#pragma once

#include <map>
#include <optional>

#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/image_versions.hpp"

namespace gg::fit {

/// Chooses each image's size and encoding. Versions are made on demand and remembered.
class ImageFitter {
 public:
  /// At level 0 each image is at its best, which is the file as it came where the format allows that. At each further
  /// level all look about equally worse.
  static constexpr int lowest_level = 96;

  /// Takes the bytes of the model's images. Their number and use must not change afterwards.
  ImageFitter(Model& model, const Job& job);

  /// Makes the images as good as `bytes` allows, or else takes them to `last_level`. Each call starts afresh.
  void choose(std::size_t bytes, int last_level);

  /// Whether level 0 is worth trying.
  [[nodiscard]] bool are_likely_to_fit(std::size_t bytes) const { return likely_level(bytes) == 0; }

  /// The chosen versions.
  [[nodiscard]] std::vector<Image> images() const;
  [[nodiscard]] std::vector<Image> sources() const;
  /// Whether any is worse than it would be with no limit on bytes.
  [[nodiscard]] bool is_squeezed() const;
  void report(Job& job) const;

 private:
  struct Ladder {
    Image source;
    media::ImageInfo info;
    ImageUse use;
    bool source_serves = false;
    ImageGrade grade;                             ///< The chosen one.
    float fineness = 0;                           ///< The base 2 logarithm of its pixels across the model.
    std::optional<ImageVersions> maker;           ///< It holds the pixels, which are decoded on demand.
    std::map<ImageGrade, ImageVersion> versions;  ///< One without bytes was no gain.

    [[nodiscard]] ImageGrade grade_at(int at) const;
    /// Null for the source. The grade has been encoded.
    [[nodiscard]] const ImageVersion* version_at(ImageGrade at) const;
    [[nodiscard]] const Bytes& bytes_at(ImageGrade at) const;
  };

  void measure_fineness();
  void encode(Ladder& ladder, ImageGrade grade) const;
  /// Gives each image that grade where there is room, the most important first. Returns the bytes that are left.
  std::size_t upgrade(std::size_t left, const std::function<ImageGrade(const Ladder&)>& better);
  /// Encodes them all at a level.
  [[nodiscard]] std::size_t total_at(int level);
  [[nodiscard]] int likely_level(std::size_t bytes) const;

  const Model& model_;
  ImageRules rules_;
  bool may_step_;  // Whether there is a limit on bytes.
  bool is_measured_ = false;
  const Host& host_;
  const Decoder& decoder_;
  std::vector<Ladder> ladders_;
};

}  // namespace gg::fit
