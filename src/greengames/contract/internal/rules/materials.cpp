#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/gltf/material_inputs.hpp"

namespace gg::contract {
namespace {

constexpr std::array<std::string_view, 3> alpha_modes{"OPAQUE", "MASK", "BLEND"};

struct MaterialChecker {
  std::size_t textures;
  MaterialNeeds needs;

  void read_map(Object& owner, std::string_view key) {
    owner.child(key, Need::optional, [&](Object& map) {
      map.index("index", textures, Need::required);
      std::uint64_t set = map.size("texCoord", 0).value_or(0);
      if (key.ends_with("ormalTexture")) map.number("scale");
      if (key == "occlusionTexture") map.number("strength", 0, 1);
      map.extension(extension::transform, [&](Object& transform) {
        std::array<double, 2> pair{};
        transform.numbers("offset", pair);
        transform.numbers("scale", pair);
        transform.number("rotation");
        set = std::max(set, transform.size("texCoord", 0).value_or(0));  // Without the extension, the first counts.
      });
      needs.uv_sets = std::max(needs.uv_sets, set + 1);
    });
  }

  void read_inputs(Object& owner, std::span<const gltf::MaterialInput> inputs) {
    std::array<double, 4> numbers{};
    for (const auto& [key, count, least, most, or_zero] : inputs) {
      if (count == 0 && !key.empty()) read_map(owner, key);
      if (count == 1) owner.number(key, or_zero && owner.json()[key].number() == 0 ? 0 : least, most);
      if (count > 1) owner.numbers(key, std::span(numbers).first(count), least, most);
    }
  }

  void read(Object& material) {
    constexpr auto metallic_roughness = std::to_array<gltf::MaterialInput>({{"baseColorFactor", 4},
                                                                            {"metallicFactor", 1},
                                                                            {"roughnessFactor", 1},
                                                                            {"baseColorTexture"},
                                                                            {"metallicRoughnessTexture"}});
    constexpr auto common = std::to_array<gltf::MaterialInput>({{"normalTexture"},
                                                                {"occlusionTexture"},
                                                                {"emissiveTexture"},
                                                                {"emissiveFactor", 3},
                                                                {"alphaCutoff", 1, 0, gltf::any_size}});
    material.child("pbrMetallicRoughness", Need::optional, [&](Object& pbr) { read_inputs(pbr, metallic_roughness); });
    read_inputs(material, common);
    material.word("alphaMode", alpha_modes);
    material.boolean("doubleSided");
    for (const auto& [name, inputs] : gltf::material_extensions) {
      material.extension(name, [&](Object& data) {
        read_inputs(data, inputs);
        needs.tangents |= name == "KHR_materials_anisotropy" || data.has("clearcoatNormalTexture");
      });
    }
    needs.tangents &= !material.has("normalTexture");
  }
};

}  // namespace

void check_materials(Object& root, Inspection& inspection) {
  const std::size_t textures = root.length("textures");
  check_each(root, "materials", inspection.materials, [&](Object& object, std::size_t i) {
    MaterialChecker checker{textures};
    checker.read(object);
    inspection.materials[i] = checker.needs;
  });
  inspection.stats.materials = inspection.materials.size();
  root.extension(extension::variants, [&](Object& data) {
    inspection.variants = data.length("variants");
    data.children("variants", Need::required,
                  [](Object& variant, std::size_t) { variant.string("name", Need::required); });
  });
}

}  // namespace gg::contract
