#pragma once

#include <string>
#include <utility>

namespace gg::view {

enum class GlKind { buffer, vertex_array, texture, sampler, framebuffer, renderbuffer, program };

/// Owns one OpenGL object, and converts to its name.
class GlObject {
 public:
  GlObject() = default;
  explicit GlObject(GlKind kind);
  GlObject(GlObject&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject();

  operator unsigned() const { return name_; }

 private:
  GlKind kind_ = GlKind::buffer;
  unsigned name_ = 0;
};

/// The first line of a shader for the current context, which has OpenGL 3.3 or OpenGL ES 3.0.
[[nodiscard]] const char* glsl_version();

/// Compiles and links shaders, given without that line. Throws GB900 where the driver refuses it.
[[nodiscard]] GlObject link_program(const std::string& vertex, const std::string& fragment);

}  // namespace gg::view
