#include "greengames/contract/internal/rules/inspection.hpp"

namespace gg::contract {
namespace {

constexpr std::array<std::string_view, 3> alpha_modes{"OPAQUE", "MASK", "BLEND"};

/// A member of a material extension: a map, or `count` numbers within a range.
struct Input {
  std::string_view key;
  std::size_t count = 0;
  double least = 0;
  double most = 1;
};

struct ExtensionInputs {
  std::string_view name;
  std::array<Input, 6> inputs{};
};

constexpr double any_size = Object::unbounded;
constexpr double above_zero = std::numeric_limits<double>::min();

constexpr auto material_extensions = std::to_array<ExtensionInputs>({
    {"KHR_materials_unlit"},
    {"KHR_materials_emissive_strength", {{{"emissiveStrength", 1, 0, any_size}}}},
    {"KHR_materials_anisotropy",
     {{{"anisotropyStrength", 1}, {"anisotropyRotation", 1, -any_size, any_size}, {"anisotropyTexture"}}}},
    {"KHR_materials_clearcoat",
     {{{"clearcoatFactor", 1},
       {"clearcoatTexture"},
       {"clearcoatRoughnessFactor", 1},
       {"clearcoatRoughnessTexture"},
       {"clearcoatNormalTexture"}}}},
    {"KHR_materials_diffuse_transmission",
     {{{"diffuseTransmissionFactor", 1},
       {"diffuseTransmissionTexture"},
       {"diffuseTransmissionColorFactor", 3},
       {"diffuseTransmissionColorTexture"}}}},
    {"KHR_materials_dispersion", {{{"dispersion", 1, 0, any_size}}}},
    {"KHR_materials_iridescence",
     {{{"iridescenceFactor", 1},
       {"iridescenceTexture"},
       {"iridescenceIor", 1, 1, any_size},
       {"iridescenceThicknessMinimum", 1, 0, any_size},
       {"iridescenceThicknessMaximum", 1, 0, any_size},
       {"iridescenceThicknessTexture"}}}},
    {"KHR_materials_sheen",
     {{{"sheenColorFactor", 3}, {"sheenColorTexture"}, {"sheenRoughnessFactor", 1}, {"sheenRoughnessTexture"}}}},
    {"KHR_materials_specular",
     {{{"specularFactor", 1}, {"specularTexture"}, {"specularColorFactor", 3, 0, any_size}, {"specularColorTexture"}}}},
    {"KHR_materials_transmission", {{{"transmissionFactor", 1}, {"transmissionTexture"}}}},
    {"KHR_materials_volume",
     {{{"thicknessFactor", 1, 0, any_size},
       {"thicknessTexture"},
       {"attenuationDistance", 1, above_zero, any_size},
       {"attenuationColor", 3}}}},
    {extension::specular_glossiness,
     {{{"diffuseFactor", 4},
       {"diffuseTexture"},
       {"specularFactor", 3},
       {"glossinessFactor", 1},
       {"specularGlossinessTexture"}}}},
});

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

  void read_inputs(Object& owner, std::span<const Input> inputs) {
    std::array<double, 4> numbers{};
    for (const auto& [key, count, least, most] : inputs) {
      if (count == 0 && !key.empty()) read_map(owner, key);
      if (count == 1) owner.number(key, least, most);
      if (count > 1) owner.numbers(key, std::span(numbers).first(count), least, most);
    }
  }

  void read(Object& material) {
    constexpr auto metallic_roughness = std::to_array<Input>({{"baseColorFactor", 4},
                                                              {"metallicFactor", 1},
                                                              {"roughnessFactor", 1},
                                                              {"baseColorTexture"},
                                                              {"metallicRoughnessTexture"}});
    constexpr auto common = std::to_array<Input>({{"normalTexture"},
                                                  {"occlusionTexture"},
                                                  {"emissiveTexture"},
                                                  {"emissiveFactor", 3},
                                                  {"alphaCutoff", 1, 0, any_size}});
    material.child("pbrMetallicRoughness", Need::optional, [&](Object& pbr) { read_inputs(pbr, metallic_roughness); });
    read_inputs(material, common);
    material.word("alphaMode", alpha_modes);
    material.boolean("doubleSided");
    for (const auto& [name, inputs] : material_extensions) {
      material.extension(name, [&](Object& data) {
        read_inputs(data, inputs);
        needs.tangents |= name == "KHR_materials_anisotropy" || data.has("clearcoatNormalTexture");
      });
    }
    needs.tangents &= !material.has("normalTexture");
    material.extension("KHR_materials_ior", [](Object& data) {
      if (const double ior = data.number("ior", 0); ior > 0 && ior < 1)
        data.fault("ior", "is {}; it must be 0, or 1 or more", ior);
    });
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
