#include "greengames/view/render/target.hpp"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/opengl/gl.hpp"

namespace gg::view {

Target::Target(int width, int height, bool smooth)
    : width_(width), height_(height), finished_(texture_surface(GL_RGBA8)), linear_(texture_surface(GL_SRGB8_ALPHA8)) {
  const int samples = smooth ? 4 : 0;
  if (smooth) {
    sampled_ = {GlObject(GlKind::framebuffer), GlObject(GlKind::renderbuffer)};
    glBindFramebuffer(GL_FRAMEBUFFER, sampled_.frame);
    attach(sampled_.color, GL_SRGB8_ALPHA8, samples, GL_COLOR_ATTACHMENT0);
  }
  attach(depth_, GL_DEPTH_COMPONENT24, samples, GL_DEPTH_ATTACHMENT);
  check_bound();
}

Target::Surface Target::texture_surface(unsigned format) const {
  Surface surface{GlObject(GlKind::framebuffer), GlObject(GlKind::texture)};
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, surface.color);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), width_, height_, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, surface.frame);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface.color, 0);
  check_bound();
  return surface;
}

void Target::attach(const GlObject& buffer, unsigned format, int samples, unsigned attachment) const {
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width_, height_);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void Target::check_bound() const {
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
  throw Refusal(Code::picture_too_large, {},
                fmt::format("the graphics driver cannot hold a picture of {}x{}", width_, height_),
                "choose a smaller size", {Remedy::picture_size});
}

void Target::bind(Rect part) const {
  glBindFramebuffer(GL_FRAMEBUFFER, sampled_.frame != 0 ? sampled_.frame : linear_.frame);
  const int bottom = height_ - part.y - part.height;
  glViewport(part.x, bottom, part.width, part.height);
  glScissor(part.x, bottom, part.width, part.height);
  glEnable(GL_SCISSOR_TEST);
  if (is_desktop_gl()) glEnable(GL_FRAMEBUFFER_SRGB_EXT);  // OpenGL ES always has it on.
  is_finished_ = false;
}

void Target::bind_finished() const {
  glDisable(GL_SCISSOR_TEST);
  if (!is_finished_ && sampled_.frame != 0) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_.frame);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, linear_.frame);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, finished_.frame);
  glViewport(0, 0, width_, height_);
  if (is_desktop_gl()) glDisable(GL_FRAMEBUFFER_SRGB_EXT);
  glActiveTexture(GL_TEXTURE0);
  if (std::exchange(is_finished_, true)) return;
  for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST}) glDisable(capability);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glBindTexture(GL_TEXTURE_2D, linear_.color);
  glBindSampler(0, 0);
  glUseProgram(encoder_.name);
  glBindVertexArray(empty_array_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindTexture(GL_TEXTURE_2D, 0);
}

media::Bitmap Target::read_bound() const {
  media::Bitmap picture(width_, height_);
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  for (int y = 0; y < height_ / 2; ++y) {
    std::swap_ranges(picture.at(0, y), picture.at(0, y + 1), picture.at(0, height_ - 1 - y));
  }
  return picture;
}

media::Bitmap Target::read() const {
  bind_finished();
  media::Bitmap picture = read_bound();
  for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
  return picture;
}

media::Bitmap Target::read_with_alpha() const {
  media::Bitmap picture = read();
  glBindFramebuffer(GL_FRAMEBUFFER, linear_.frame);
  const media::Bitmap blended = read_bound();
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
    std::uint8_t* pixel = &picture.rgba[at];
    const std::uint8_t alpha = pixel[3] = blended.rgba[at + 3];
    if (alpha == 0 || alpha == 255) continue;
    const vec3 light = glm::convertSRGBToLinear(vec3(pixel[0], pixel[1], pixel[2]) / 255.F) * (255.F / alpha);
    const vec3 shown = glm::round(glm::convertLinearToSRGB(light) * 255.F);
    for (int channel = 0; channel < 3; ++channel) pixel[channel] = static_cast<std::uint8_t>(shown[channel]);
  }
  return picture;
}

void Target::show() const {
  bind_finished();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace gg::view
