#include "greengames/view/render/target.hpp"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::view {

Target::Target(int width, int height, bool smooth)
    : width_(width), height_(height), drawn_(make_surface(smooth ? 4 : 0)) {
  if (smooth) resolved_ = make_surface(0);
}

Target::Surface Target::make_surface(int samples) const {
  Surface surface{GlObject(GlKind::framebuffer), GlObject(GlKind::renderbuffer), GlObject(GlKind::renderbuffer)};
  glBindFramebuffer(GL_FRAMEBUFFER, surface.frame);
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width_, height_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(surface.color, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
  attach(surface.depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Refusal(Code::picture_too_large, {},
                  fmt::format("the graphics driver cannot hold a picture of {}x{}", width_, height_),
                  "choose a smaller size", {Remedy::picture_size});
  }
  return surface;
}

void Target::bind(Rect part) const {
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.frame);
  const int bottom = height_ - part.y - part.height;
  glViewport(part.x, bottom, part.width, part.height);
  glScissor(part.x, bottom, part.width, part.height);
  glEnable(GL_SCISSOR_TEST);
}

void Target::resolve() const {
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.frame);
  if (resolved_.frame != 0) {
    glEnable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.frame);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.frame);
  }
  glDisable(GL_FRAMEBUFFER_SRGB);
}

media::Bitmap Target::read() const {
  resolve();
  media::Bitmap picture(width_, height_);
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  for (int y = 0; y < height_ / 2; ++y) {
    std::swap_ranges(picture.at(0, y), picture.at(0, y + 1), picture.at(0, height_ - 1 - y));
  }
  for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
  return picture;
}

void Target::show() const {
  resolve();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace gg::view
