#pragma once

#include <map>
#include <optional>

#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/image_versions.hpp"

namespace gg::fit {

/// Chooses each image's size and encoding. Each has a ladder of ever smaller versions, made on demand and remembered.
/// The top rung is the file as it came, where the format allows that.
class ImageFitter {
 public:
  static constexpr int lowest_rung = ImageVersions::lowest_rung;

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
    ImageUse use;
    bool source_serves = false;  ///< Whether there is a rung 0.
    int rung = 0;
    std::optional<ImageVersions> maker;    ///< It holds the pixels, which are decoded on demand.
    std::map<int, ImageVersion> versions;  ///< From rung 1 on. One without bytes was no gain.

    [[nodiscard]] const Bytes& bytes_at(int at) const { return at == 0 ? source.bytes : versions.at(at).bytes; }
    /// Of the smallest version made so far that is at or above the current rung.
    [[nodiscard]] int chosen_rung() const;
    [[nodiscard]] const Bytes& chosen() const { return bytes_at(chosen_rung()); }
  };

  [[nodiscard]] int top_rung(const Ladder& ladder) const;
  [[nodiscard]] bool beats_lossless(const Ladder& ladder) const;
  void encode(const std::vector<Ladder*>& ladders) const;
  void spend_what_is_left(std::size_t bytes);
  [[nodiscard]] std::size_t total() const;

  ImageRules rules_;
  bool may_step_;  // Whether there is a limit on bytes.
  const Host& host_;
  std::vector<Ladder> ladders_;
};

}  // namespace gg::fit
