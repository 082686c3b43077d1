#include "greengames/view/render/gl_object.hpp"

#include <array>

#include "greengames/platform/opengl/context.hpp"
#include "greengames/platform/opengl/gl.hpp"

namespace gg::view {

GlObject::GlObject(GlKind kind) : kind_(kind) {
  if (kind == GlKind::program) {
    name_ = glCreateProgram();
    return;
  }
  const std::array by_kind{glGenBuffers,  glGenVertexArrays, glGenTextures,
                           glGenSamplers, glGenFramebuffers, glGenRenderbuffers};
  by_kind[std::to_underlying(kind)](1, &name_);
}

GlObject::~GlObject() {
  if (name_ == 0) return;
  const std::array by_kind{glDeleteBuffers,  glDeleteVertexArrays, glDeleteTextures,
                           glDeleteSamplers, glDeleteFramebuffers, glDeleteRenderbuffers};
  kind_ == GlKind::program ? glDeleteProgram(name_) : by_kind[std::to_underlying(kind_)](1, &name_);
}

const char* glsl_version() { return is_desktop_gl() ? "#version 330 core" : "#version 300 es"; }

GlObject link_program(const std::string& vertex, const std::string& fragment) {
  GlObject program(GlKind::program);
  std::array<char, 1024> log{};
  std::string faults;
  for (const auto& [stage, text] : {std::pair(GL_VERTEX_SHADER, &vertex), std::pair(GL_FRAGMENT_SHADER, &fragment)}) {
    const GLuint shader = glCreateShader(stage);
    const std::array parts{glsl_version(), "\nprecision highp float;\nprecision highp int;\n", text->c_str()};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    faults += log.data();
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    refuse_opengl("the driver refuses a shader: " + faults + log.data());
  }
  return program;
}

}  // namespace gg::view
