#include "greengames/view/render/shadow_map.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "greengames/platform/opengl/gl.hpp"
#include "greengames/view/render/shaders.hpp"

namespace gg::view {

ShadowMap::ShadowMap(int side) : side_(side) {
  glActiveTexture(GL_TEXTURE0 + shadow_unit);
  glBindTexture(GL_TEXTURE_2D, depth_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindFramebuffer(GL_FRAMEBUFFER, frame_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
  const GLenum no_color = GL_NONE;
  glDrawBuffers(1, &no_color);
  glReadBuffer(GL_NONE);
}

mat4 ShadowMap::clip_from_world(const RenderScene& scene) const {
  const mat4 view =
      glm::lookAt(vec3(0), -scene.to_sun, std::abs(scene.to_sun.y) < 0.999F ? vec3(0, 1, 0) : vec3(0, 0, 1));
  const vec3 centre = glm::round(transform_point(view, scene.shadow_centre) / texel(scene)) * texel(scene);
  const float radius = scene.shadow_radius;
  return glm::ortho(centre.x - radius, centre.x + radius, centre.y - radius, centre.y + radius, -centre.z - 3 * radius,
                    -centre.z + 2 * radius) *
         view;
}

void ShadowMap::begin() const {
  glBindFramebuffer(GL_FRAMEBUFFER, frame_);
  glViewport(0, 0, side_, side_);
  glDisable(GL_SCISSOR_TEST);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 2);
}

void ShadowMap::end() const {
  glDisable(GL_POLYGON_OFFSET_FILL);
  glActiveTexture(GL_TEXTURE0 + shadow_unit);
  glBindTexture(GL_TEXTURE_2D, depth_);
}

}  // namespace gg::view
