#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"
#include "greengames/view/render/gl_object.hpp"

namespace gg::view {

/// How an image's bytes are read.
enum class Encoding : std::uint8_t {
  data,           ///< Linear.
  color,          ///< sRGB, whose alpha is ignored.
  premultiplied,  ///< sRGB, stored times alpha so that the colour of clear pixels never bleeds into their neighbours.
};

using SharedTexture = std::shared_ptr<const GlObject>;

/// Mipmapped textures, shared by content between the models that are alive.
class Textures {
 public:
  struct Request {
    const Image* image = nullptr;
    Encoding encoding = Encoding::data;
  };

  explicit Textures(Host host) : host_(std::move(host)) {}

  /// What all loading for these textures' renderer runs on.
  [[nodiscard]] const Host& host() const { return host_; }
  /// Counts the models that have been made with them.
  [[nodiscard]] std::uint32_t next_serial() { return serial_++; }

  /// One texture for each request. New images are decoded side by side; a damaged one throws GB840.
  [[nodiscard]] std::vector<SharedTexture> load(std::span<const Request> requests);

  /// The sampler object with that wrapping and filtering.
  [[nodiscard]] unsigned sampler(const Texture& texture);

 private:
  Host host_;
  std::uint32_t serial_ = 0;
  std::map<std::uint64_t, std::weak_ptr<const GlObject>> by_content_;
  std::map<std::tuple<Wrap, Wrap, bool>, GlObject> samplers_;
};

}  // namespace gg::view
