#include "greengames/fbx/internal/material/inputs.hpp"

#include <algorithm>

#include "greengames/core/text.hpp"

namespace gg::fbx {
namespace {

std::string whole_name(const Shader& shader, std::string_view name) {
  return std::string(name.contains('|') ? "" : shader.prefix).append(name);
}

/// What is left of a property's name without its owner, punctuation, and words for "texture": "3dsMax|maps|texmap_bump"
/// gives "bump".
std::string gist_of(std::string_view property) {
  std::string gist = ascii_lower(property.substr(property.rfind('|') + 1));
  std::erase_if(gist, [](char letter) { return letter < 'a' || letter > 'z'; });
  for (const std::string_view word : {"texture", "texmap", "shader", "input", "tex", "map"}) {
    if (const std::size_t at = gist.find(word); at != std::string::npos) gist.erase(at, word.size());
  }
  return gist;
}

struct Gist {
  std::string_view gist;
  ShaderInputs::Role role;
};

/// What V-Ray, Corona, Redshift, Arnold for 3ds Max and engines' own shaders call their maps, likeliest first.
constexpr auto known_gists = std::to_array<Gist>({{"basecolor", &Shader::color},
                                                  {"albedo", &Shader::color},
                                                  {"diffuse", &Shader::color},
                                                  {"diffusecolor", &Shader::color},
                                                  {"color", &Shader::color},
                                                  {"main", &Shader::color},
                                                  {"base", &Shader::color},
                                                  {"diffusefactor", &Shader::color},
                                                  {"metalness", &Shader::metallic},
                                                  {"metallic", &Shader::metallic},
                                                  {"reflmetalness", &Shader::metallic},
                                                  {"specularroughness", &Shader::roughness},
                                                  {"roughness", &Shader::roughness},
                                                  {"reflroughness", &Shader::roughness},
                                                  {"baseroughness", &Shader::roughness},
                                                  {"emissive", &Shader::emission},
                                                  {"emissioncolor", &Shader::emission},
                                                  {"selfillum", &Shader::emission},
                                                  {"selfillumination", &Shader::emission},
                                                  {"opacity", &Shader::opacity},
                                                  {"opacitycolor", &Shader::opacity},
                                                  {"normal", &Shader::bump},
                                                  {"normalcamera", &Shader::bump},
                                                  {"bump", &Shader::bump},
                                                  {"basebump", &Shader::bump},
                                                  {"ao", &Shader::occlusion},
                                                  {"occlusion", &Shader::occlusion}});

}  // namespace

ShaderInputs::ShaderInputs(const ObjectGraph& document, int material, Textures* textures)
    : document_(document),
      material_(material),
      textures_(textures),
      properties_(document.properties(material)),
      classic_(document.from_blender() && !document.from_old_blender() ? &blender_shader : &classic_shader),
      shader_(classic_) {
  for (const Shader& shader : physical_shaders) {
    const auto states = [&](std::string_view name) {
      return name.empty() || properties_.states(whole_name(shader, name));
    };
    if (std::ranges::all_of(
            std::array{shader.color.value, shader.metallic.value, shader.roughness.value, shader.is_glossiness},
            states)) {
      shader_ = &shader;
    }
  }
}

double ShaderInputs::number(std::string_view name, double fallback) const {
  return name.empty() ? fallback : properties_.number(whole_name(*shader_, name), fallback);
}

dvec3 ShaderInputs::vector(std::string_view name, dvec3 fallback) const {
  return name.empty() ? fallback : properties_.vector(whole_name(*shader_, name), fallback);
}

dvec3 ShaderInputs::value(Role role, dvec3 fallback) const {
  const Shader::Input& input = shader_->*role;
  const bool switched_off = input.enable.contains("|enable") && number(input.enable, 1) == 0;
  return switched_off ? fallback : vector(input.value, fallback);
}

FileTexture ShaderInputs::map_on(std::string_view property) const {
  return textures_ == nullptr ? FileTexture() : textures_->on(material_, property);
}

// Exporters often connect a physical shader's textures to the classic properties only.
FileTexture ShaderInputs::map(Role role) const {
  for (const Shader* shader : {shader_, classic_}) {
    const Shader::Input& input = shader->*role;
    // One that borrows the colour's texture does so only where its switch says so.
    const bool borrowed = role != &Shader::color && input.map == shader->color.map;
    if (!input.enable.empty() && !properties_.flag(whole_name(*shader, input.enable), !borrowed)) return {};
    for (const std::string_view name : {input.map, input.value}) {
      const FileTexture found = name.empty() ? FileTexture() : map_on(whole_name(*shader, name));
      if (found.image != none || found.reads_vertex_colors) return found;
    }
  }
  return is_classic() ? guess_map(role) : FileTexture();
}

FileTexture ShaderInputs::guess_map(Role role) const {
  document_.spend(document_.links(material_).size());
  FileTexture best;
  const Gist* best_gist = known_gists.data() + known_gists.size();
  for (const Link& link : document_.links(material_)) {
    const auto* gist = std::ranges::find(known_gists.data(), best_gist, gist_of(link.property), &Gist::gist);
    if (gist == best_gist || gist->role != role) continue;
    const std::string property(link.property);
    if (!properties_.flag(property + "_on", true)) continue;
    if (const FileTexture found = map_on(property); found.image != none) {
      best = found;
      best_gist = gist;
    }
  }
  if (role != &Shader::color) return best;
  // Some exporters connect the one texture to the material as a whole, or only to its ambient colour.
  for (const std::string_view property : {"", "AmbientColor"}) {
    if (best.image == none) best = map_on(property);
  }
  return best;
}

}  // namespace gg::fbx
