#pragma once

#include "greengames/fbx/internal/material/shaders.hpp"
#include "greengames/fbx/internal/material/textures.hpp"

namespace gg::fbx {

/// One material's values and textures, by what they mean to its shader.
class ShaderInputs {
 public:
  using Role = Shader::Input Shader::*;

  /// `textures` is null to leave those out.
  ShaderInputs(const ObjectGraph& document, int material, Textures* textures);

  [[nodiscard]] const Shader& shader() const { return *shader_; }
  [[nodiscard]] bool is_classic() const { return shader_ == classic_; }
  [[nodiscard]] const Properties& properties() const { return properties_; }

  /// By a name of the shader's table, which may be empty.
  [[nodiscard]] double number(std::string_view name, double fallback) const;
  [[nodiscard]] dvec3 vector(std::string_view name, dvec3 fallback) const;
  [[nodiscard]] dvec3 value(Role role, dvec3 fallback) const;
  [[nodiscard]] double factor(Role role) const { return number((shader_->*role).factor, 1); }
  [[nodiscard]] FileTexture map(Role role) const;
  /// The texture on a property, by its whole name.
  [[nodiscard]] FileTexture map_on(std::string_view property) const;

 private:
  [[nodiscard]] FileTexture guess_map(Role role) const;

  const ObjectGraph& document_;
  int material_;
  Textures* textures_;
  Properties properties_;
  const Shader* classic_;
  const Shader* shader_;
};

}  // namespace gg::fbx
