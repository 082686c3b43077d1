#include "greengames/view/outfit/outfit_stage.hpp"

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fo3d/transparency.hpp"
#include "greengames/gltf/alpha_mode.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/view/render/figure.hpp"
#include "greengames/view/render/setting.hpp"

namespace gg::view {
namespace {

constexpr vec3 emitter_color(1, 0.1F, 0.7F);

/// A stock effect shows the texture alone, or the colour where there is none.
Shading apply_effect(const fo3d::Batch& batch, Effects effects, const std::vector<fo3d::TextureImage>& images,
                     Material& material) {
  const std::string name = ascii_lower(Path(batch.effect).filename().string());
  const bool maps_normals = name == "3d_normalmapping.fofx";
  const bool is_stock = maps_normals || name == "3d_skinned.fofx" || (name.empty() && effects == Effects::engine);
  if (!is_stock) return Shading::physical;
  const Texture diffuse = material.texture(TextureSlot::base_color);
  material = {.base_color = diffuse.image == none ? material.base_color : vec4(1),
              .alpha_mode = material.alpha_mode,
              .alpha_cutoff = material.alpha_cutoff,
              .double_sided = material.double_sided};
  material.texture(TextureSlot::base_color) = diffuse;
  if (maps_normals && batch.textures.size() > 1) {
    const auto map = std::ranges::find(images, batch.textures[1], &fo3d::TextureImage::name);
    if (map != images.end()) material.texture(TextureSlot::normal).image = static_cast<int>(map - images.begin());
  }
  return Shading::facing;
}

/// A node for each batch. Its skin is a placeholder of the right size: the character supplies the palette.
Model model_of(const fo3d::Instance& character, Effects effects, std::vector<Shading>& shadings) {
  Model model;
  const std::vector<fo3d::TextureImage>& images = character.character().images();
  model.images.resize(images.size());
  for (const fo3d::Batch& batch : character.outfit()->batches) {
    const int index = static_cast<int>(model.nodes.size());
    model.nodes.push_back({.mesh = index, .skin = index});
    model.skins.push_back({std::vector(batch.joints.size(), 0), std::vector(batch.joints.size(), mat4(1))});
    Mesh& mesh = model.meshes.emplace_back();
    for (const fo3d::Section& section : batch.sections) {
      if (section.index_count == 0) continue;
      Primitive& primitive = mesh.primitives.emplace_back(batch.geometry);
      primitive.indices.assign_range(
          std::span(batch.geometry.indices).subspan(section.first_index, section.index_count));
      drop_unused_vertices(primitive);
      primitive.material = static_cast<int>(model.materials.size());
      Material& material = model.materials.emplace_back(section.material);
      if (shadings.emplace_back(apply_effect(batch, effects, images, material)) == Shading::facing)
        primitive.colors.clear();
      for (Texture& texture : material.textures) {
        if (texture.image == none) continue;
        if (texture.uv_set >= std::ssize(primitive.uvs)) texture.uv_set = 0;
        Image& image = model.images[texture.image];
        image.name = images[texture.image].name;
        if (image.bytes.empty()) image.bytes.assign_range(images[texture.image].bytes);
      }
    }
  }
  fo3d::add_transparency(model.materials, character.character(), *character.outfit(), gltf::alpha_mode_of_file);
  return model;
}

}  // namespace

void OutfitStage::add_to(RenderScene& scene, const fo3d::Instance& character, Textures& textures, Effects effects) {
  if (outfit_ != character.outfit() || effects_ != effects) {
    std::vector<int> slots{0};
    for (const fo3d::Batch& batch : character.outfit()->batches)
      slots.push_back(slots.back() + std::ssize(batch.joints));
    std::vector<Shading> shadings;
    const Model model = model_of(character, effects, shadings);
    gpu_ = GpuModel(model, slots, textures, shadings);
    effects_ = effects;
    outfit_ = character.outfit();
    marker_radius_ = box_around(points_of(character)).diagonal() / 40;
  }
  scene.items.push_back({.model = &*gpu_,
                         .bounds = everywhere,
                         .palette = static_cast<int>(scene.palettes.size()),
                         .casts_shadow = character.casts_shadow()});
  for (const fo3d::Batch& batch : outfit_->batches) {
    character.palette(batch, matrices_);
    for (const mat4& matrix : matrices_) scene.palettes.emplace_back(matrix);
  }
  for (const fo3d::LiveEmitter& emitter : character.emitters()) {
    add_marker(scene, emitter.world, marker_radius_, emitter_color);
  }
}

std::vector<vec3> points_of(const fo3d::Instance& character) {
  std::vector<vec3> points;
  for (const fo3d::Batch& batch : character.outfit()->batches) {
    const std::vector<vec3> positions = posed_positions(batch, character.world());
    for (const std::uint32_t index : batch.geometry.indices) points.push_back(positions[index]);
  }
  for (const fo3d::LiveEmitter& emitter : character.emitters()) points.emplace_back(emitter.world[3]);
  return points;
}

media::Bitmap shoot_outfit(Studio& studio, const fo3d::Instance& character, const Shot& shot) {
  RenderScene scene = portrait(studio, points_of(character), shot);
  OutfitStage stage;
  stage.add_to(scene, character, studio.textures());
  return studio.shoot(scene, shot.size, shot.caption);
}

}  // namespace gg::view
