#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "greengames/fit/internal/step.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::fit {
namespace {

/// For each item, the first one that equals it.
template <class Item>
std::vector<int> first_equal(const std::vector<Item>& items, const auto& hash, const auto& equal) {
  std::unordered_multimap<std::uint64_t, int> seen;
  std::vector<int> firsts;
  for (const Item& item : items) {
    const std::uint64_t key = hash(item);
    const auto [begin, end] = seen.equal_range(key);
    const auto twin = std::find_if(begin, end, [&](const auto& entry) { return equal(items[entry.second], item); });
    firsts.push_back(twin != end ? twin->second : static_cast<int>(firsts.size()));
    if (twin == end) seen.emplace(key, firsts.back());
  }
  return firsts;
}

void redirect(int& index, const std::vector<int>& firsts) {
  if (index != none) index = firsts[index];
}

void drop_ignored_inputs(Material& material) {
  const Material defaults;
  if (material.unlit) {
    const Material lit = material;
    material = {lit.name, lit.base_color};
    material.texture(TextureSlot::base_color) = lit.texture(TextureSlot::base_color);
    material.alpha_mode = lit.alpha_mode;
    material.alpha_cutoff = lit.alpha_cutoff;
    material.double_sided = lit.double_sided;
    material.unlit = true;
    material.extras = lit.extras;
  }
  if (material.emissive == vec3(0)) material.texture(TextureSlot::emissive) = {};
  if (material.texture(TextureSlot::normal).image == none) material.normal_scale = defaults.normal_scale;
  if (material.texture(TextureSlot::occlusion).image == none) material.occlusion_strength = defaults.occlusion_strength;
  if (material.alpha_mode != AlphaMode::mask) material.alpha_cutoff = defaults.alpha_cutoff;
  if (material.alpha_mode == AlphaMode::opaque) material.base_color.a = 1;
}

void deduplicate_images(Model& model) {
  const std::vector<int> firsts = first_equal(
      model.images, [](const Image& image) { return hash_bytes(image.bytes); },
      [](const Image& a, const Image& b) { return a.bytes == b.bytes; });
  for (Material& material : model.materials) {
    for_each_texture(material, [&](Texture& texture) { redirect(texture.image, firsts); });
  }
}

void deduplicate_meshes(Model& model) {
  const auto hash = [](const Mesh& mesh) {
    std::uint64_t sum = 0;
    for (const Primitive& primitive : mesh.primitives) {
      sum += primitive.material;
      for_each_attribute(primitive, [&](const auto& values) { sum = hash_bytes(bytes_of(values), sum); });
    }
    return sum;
  };
  if (model.meshes.size() < 2) return;
  const std::vector<int> firsts = first_equal(model.meshes, hash, [](const Mesh& a, const Mesh& b) {
    return a.primitives == b.primitives && a.morph_targets == b.morph_targets;
  });
  for (Node& node : model.nodes) {
    if (node.skin == none) redirect(node.mesh, firsts);
  }
}

void drop_white_colors(Model& model) {
  for (Primitive* primitive : all_primitives(model)) {
    if (std::ranges::all_of(primitive->colors, [](vec4 color) { return color == vec4(1); })) primitive->colors.clear();
  }
}

}  // namespace

void deduplicate_materials(Model& model) {
  std::vector<Material> nameless = model.materials;
  for (Material& material : nameless) material.name.clear();
  const auto hash = [](const Material& m) {
    std::uint64_t sum =
        hash_bytes(bytes_of(std::array{m.base_color, vec4(m.emissive, 0), vec4(m.metallic, m.roughness, 0, 0)}));
    for (const Texture& texture : m.textures) sum = sum * 31 + texture.image;
    return sum;
  };
  const std::vector<int> firsts = first_equal(nameless, hash, std::equal_to());
  for (Mesh& mesh : model.meshes) {
    for_each_shape(
        mesh, [&](Primitive& shape) { for_each_material(shape, [&](int& material) { redirect(material, firsts); }); });
  }
  drop_unused(model);
}

void drop_unused_uvs(Model& model) {
  if (!model.variants.empty()) return;  // The materials of one primitive would number its sets differently.
  std::vector<std::vector<int>> used_sets;
  for (Material& material : model.materials) {
    std::vector<int>& sets = used_sets.emplace_back();
    for_each_texture(material, [&](Texture& texture) {
      if (texture.image != none) texture.uv_set = index_or_add(sets, texture.uv_set);
    });
  }
  for (Primitive* primitive : all_primitives(model)) {
    std::vector<std::vector<vec2>> old = std::exchange(primitive->uvs, {});
    if (primitive->material == none) continue;
    for (const int set : used_sets[primitive->material]) primitive->uvs.push_back(std::move(old[set]));
  }
}

void merge_primitives(Model& model) {
  for (Mesh& mesh : model.meshes) {
    std::vector<Primitive> merged;
    std::map<std::pair<int, std::vector<int>>, std::size_t> by_material;
    for (Primitive& primitive : mesh.primitives) {
      const auto [entry, added] =
          by_material.try_emplace({primitive.material, primitive.variant_materials}, merged.size());
      if (added) {
        merged.push_back(std::move(primitive));
      } else {
        match_tangents(merged[entry->second], primitive, model);
        append_primitive(merged[entry->second], primitive);
        primitive = {};
      }
    }
    mesh.primitives = std::move(merged);
  }
}

void deduplicate_nameless(Model& model, Job& job) {
  const std::size_t images = model.images.size();
  drop_white_colors(model);
  deduplicate_images(model);
  drop_unused(model);
  if (model.images.size() < images) job.record(RemovedDuplicates{images - model.images.size(), 0, 0});
}

void drop_lone_unused_uvs(Model& model, Job& job) {
  std::uint64_t dropped = 0;
  for (Primitive* primitive : all_primitives(model)) {
    bool mapped = false;
    for_each_material(*primitive, [&](int material) {
      if (material == none) return;
      mapped |= !model.materials[material].extensions.empty() && !primitive->tangents.empty();
      for_each_texture(model.materials[material], [&](const Texture& texture) { mapped |= texture.image != none; });
    });
    if (!mapped && primitive->uvs.size() == 1) primitive->uvs.clear(), ++dropped;
  }
  if (dropped > 0) job.record(DroppedUnusedUvs{dropped});
}

void deduplicate(Model& model, Job& job) {
  for (Material& material : model.materials) drop_ignored_inputs(material);
  drop_unused(model);
  drop_unused_uvs(model);
  drop_white_colors(model);

  const std::size_t images = model.images.size(), materials = model.materials.size(), meshes = model.meshes.size();
  deduplicate_images(model);
  deduplicate_materials(model);
  deduplicate_meshes(model);
  drop_unused(model);
  const RemovedDuplicates copies{images - model.images.size(), materials - model.materials.size(),
                                 meshes - model.meshes.size()};
  if (copies.images + copies.materials + copies.meshes > 0) job.record(copies);
}

}  // namespace gg::fit
