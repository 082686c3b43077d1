#include "greengames/view/render/gpu_model.hpp"

#include "greengames/model/index_or_add.hpp"
#include "greengames/platform/opengl/gl.hpp"
#include "greengames/view/render/draw_list.hpp"
#include "greengames/view/render/internal/merge.hpp"

namespace gg::view {
namespace {

/// The parts of a blended material with at least this alpha hide what is behind them, whatever the order.
constexpr float solid_alpha = 0.98F;

GlObject make_buffer(GLenum target, ByteView bytes) {
  GlObject buffer(GlKind::buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
  return buffer;
}

template <class Vector>
void add_attribute(GpuBatch& batch, GLuint location, const std::vector<Vector>& values) {
  if (values.empty()) return;
  batch.buffers.push_back(make_buffer(GL_ARRAY_BUFFER, bytes_of(values)));
  glEnableVertexAttribArray(location);
  if constexpr (std::is_integral_v<typename Vector::value_type>) {
    glVertexAttribIPointer(location, Vector::length(), GL_INT, 0, nullptr);
  } else {
    glVertexAttribPointer(location, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
  }
}

bool is_drawn(const Material& material, TextureSlot slot) {
  return material.texture(slot).image != none && (!material.unlit || slot == TextureSlot::base_color);
}

Encoding encoding_of(const Material& material, TextureSlot slot) {
  if (slot == TextureSlot::base_color && material.alpha_mode != AlphaMode::opaque) return Encoding::premultiplied;
  return slot == TextureSlot::base_color || slot == TextureSlot::emissive ? Encoding::color : Encoding::data;
}

GpuBatch make_batch(const Merged& merged, const Material& material) {
  const Primitive& primitive = merged.primitive;
  const bool blends = material.alpha_mode == AlphaMode::blend;
  GpuBatch batch{.features = {.deform = merged.deform,
                              .colors = !primitive.colors.empty(),
                              .unlit = material.unlit,
                              .alpha = material.alpha_mode != AlphaMode::opaque,
                              .double_sided = material.double_sided},
                 .alpha_mode = material.alpha_mode,
                 .cutoff = blends ? solid_alpha : material.alpha_cutoff,
                 .has_solid = !blends || material.base_color.a >= solid_alpha,
                 .centre = merged.rest.centre(),
                 .index_count = static_cast<int>(primitive.indices.size()),
                 .runs = merged.runs,
                 .vertex_array = GlObject(GlKind::vertex_array)};
  const MaterialBlock block{
      material.base_color,
      vec4(material.emissive, 0),
      {material.metallic, material.roughness, material.normal_scale, material.occlusion_strength}};
  batch.material = make_buffer(GL_UNIFORM_BUFFER, bytes_of(std::span(&block, 1)));

  glBindVertexArray(batch.vertex_array);
  batch.buffers.push_back(make_buffer(GL_ELEMENT_ARRAY_BUFFER, bytes_of(primitive.indices)));
  add_attribute(batch, attribute::position, primitive.positions);
  add_attribute(batch, attribute::normal, primitive.normals);
  add_attribute(batch, attribute::tangent, primitive.tangents);
  add_attribute(batch, attribute::color, primitive.colors);
  add_attribute(batch, attribute::joints, merged.joints);
  add_attribute(batch, attribute::weights, primitive.weights);
  std::vector<int> sets;
  for (const TextureSlot slot : texture_slots) {
    if (!is_drawn(material, slot)) continue;
    const int set = material.texture(slot).uv_set;
    const int known = static_cast<int>(sets.size()), index = index_or_add(sets, set);
    if (index == known) add_attribute(batch, attribute::first_uv + index, primitive.uvs[set]);
    batch.features.uv[std::to_underlying(slot)] = static_cast<std::int8_t>(index);
  }
  for (GLuint i = 0; i < Instance::vectors; ++i) {
    glEnableVertexAttribArray(attribute::first_instance + i);
    glVertexAttribDivisor(attribute::first_instance + i, 1);
  }
  glBindVertexArray(0);
  return batch;
}

}  // namespace

GpuModel::GpuModel(const Model& model, std::span<const int> slots, Textures& textures,
                   std::span<const Shading> shadings)
    : serial_(textures.next_serial()) {
  const Material plain{.metallic = 1};
  const std::vector<Merged> groups = merge_by_material(model, slots);
  batches_.reserve(groups.size());
  std::vector<Textures::Request> requests;
  std::vector<SharedTexture*> destinations;
  for (const Merged& merged : groups) {
    const Material& material = merged.primitive.material == none ? plain : model.materials[merged.primitive.material];
    GpuBatch& batch = batches_.emplace_back(make_batch(merged, material));
    if (merged.primitive.material != none && !shadings.empty())
      batch.features.shading = shadings[merged.primitive.material];
    for (const TextureSlot slot : texture_slots) {
      if (!is_drawn(material, slot)) continue;
      requests.push_back({&model.images[material.texture(slot).image], encoding_of(material, slot)});
      destinations.push_back(&batch.textures[std::to_underlying(slot)]);
      batch.samplers[std::to_underlying(slot)] = textures.sampler(material.texture(slot));
    }
  }
  std::vector<SharedTexture> loaded = textures.load(requests);
  for (std::size_t i = 0; i < loaded.size(); ++i) *destinations[i] = std::move(loaded[i]);
}

}  // namespace gg::view
