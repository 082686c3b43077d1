#include "greengames/obj/internal/surface.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "greengames/model/index_or_add.hpp"

namespace gg::obj {
namespace {

float mean_channel(vec3 color) { return (color.r + color.g + color.b) / 3; }

/// Gives the statements of one material their meaning.
class SurfaceReader {
 public:
  SurfaceReader(const Statements& stated, MaterialMaker& maker)
      : stated_(stated),
        maker_(maker),
        from_blender_(stated.dialect.writer != Dialect::Writer::other),
        principled_(stated.dialect.writer == Dialect::Writer::blender_principled),
        illumination_(stated.number("illum").value_or(2)) {}

  Surface add(const profile::Profile& profile) && {
    material_.name = stated_.name;
    // Others write `illum 0` for materials that they light.
    material_.unlit = from_blender_ && illumination_ == 0;
    read_colors();
    read_relief();
    read_roughness();
    read_metalness();
    read_opacity();
    read_coatings();
    surface_.material = maker_.add(material_, profile);
    return std::move(surface_);
  }

 private:
  Texture texture(const MapStatement* map) {
    if (map == nullptr) return {};
    const Wrap wrap = map->clamped ? Wrap::clamp : Wrap::repeat;
    return {maker_.image(map->path), index_or_add(surface_.uv_sets, map->placement), wrap, wrap, map->nearest};
  }

  void take(const MapStatement* map, Texture& taken, MapScale& scale) {
    taken = texture(map);
    if (map != nullptr) scale = map->scale;
  }

  /// A map stands in for its number.
  Coatings::Input<float> input(const std::string& keyword) {
    const MapStatement* map = stated_.map({"map_" + keyword});
    return {map != nullptr ? 1 : stated_.number(keyword).value_or(0), texture(map)};
  }

  void read_colors() {
    material_.diffuse = stated_.color("kd").value_or(material_.diffuse);
    // Some write a colour's bytes.
    if (const vec3 bytes = material_.diffuse; bytes == glm::round(bytes) && std::max({bytes.r, bytes.g, bytes.b}) > 2) {
      material_.diffuse = linear_color(vec4(bytes / 255.F, 1));
    }
    material_.emissive = stated_.color("ke").value_or(vec3(0));
    const MapStatement *color = stated_.map({"map_kd", "map_ka"}), *glow = stated_.map({"map_ke", "map_emissive"});
    material_.color_map = texture(color);
    material_.emissive_map = texture(glow);
    if (color != nullptr) material_.color_gain = color->scale.base + color->scale.gain;
    if (glow != nullptr) material_.emissive_gain = glow->scale.base + glow->scale.gain;
    material_.occlusion_map = texture(stated_.map({"map_ao", "map_orm"}));
  }

  void read_relief() {
    const MapStatement* normal = stated_.map({"norm", "map_kn", "map_norm", "map_normal"});
    const MapStatement* relief = normal != nullptr ? normal : stated_.map({"map_bump", "bump"});
    if (relief == nullptr) return;
    (normal != nullptr ? material_.normal_map : material_.maps.bump) = texture(relief);
    material_.normal_scale = relief->strength * relief->scale.gain;
    material_.maps.height_channel = relief->scale.channel;
  }

  void read_roughness() {
    const std::optional<float> exponent = stated_.number("ns");
    material_.specular = stated_.color("ks").value_or(vec3(stated_.map({"map_ks"}) != nullptr ? 1 : 0));
    material_.shininess = exponent.value_or(0);
    // Blender 2.79's hardness is the true exponent.
    if (from_blender_ && !principled_) material_.shininess = material_.shininess * 0.51F + 1;
    if (principled_) {
      const float smoothest = stated_.dialect.smoothest_exponent;
      material_.roughness = 1 - std::sqrt(std::clamp(exponent.value_or(smoothest / 4) / smoothest, 0.F, 1.F));
    }
    if (const auto roughness = stated_.number("pr")) material_.roughness = roughness;

    SeparateMaps& maps = material_.maps;
    take(stated_.map({"map_pr", "map_orm", "map_rma", principled_ ? "map_ns" : ""}), maps.roughness,
         maps.roughness_scale);
    if (stated_.map({"map_pr", "map_orm"}) == nullptr && stated_.map({"map_rma"}) != nullptr) {
      maps.roughness_scale.channel = MapChannel::red;
    }
    const MapStatement* shine = stated_.map({"map_ns"});
    if (maps.roughness.image != none || shine == nullptr) return;
    const MapScale meant =
        scale_of_exponent_map(shine->path, exponent ? roughness_of_exponent(material_.shininess) : 0);
    maps.roughness = texture(shine);
    maps.roughness_scale = {shine->scale.channel, meant.base + meant.gain * shine->scale.base,
                            meant.gain * shine->scale.gain};
  }

  void read_metalness() {
    // Blender puts metalness in `Ka` and turns reflection on. It puts 1 there for no metal, too.
    const float ambient = mean_channel(stated_.color("ka").value_or(vec3(0)));
    const bool mirrors = illumination_ == 3 || (illumination_ >= 5 && illumination_ <= 7);
    const bool matte_metal = principled_ && illumination_ == 1 && ambient < 1;
    material_.metallic = stated_.number("pm").value_or(from_blender_ && (mirrors || matte_metal) ? ambient : 0);

    SeparateMaps& maps = material_.maps;
    take(stated_.map({"map_pm", "map_orm", "map_rma", principled_ ? "map_refl" : "", principled_ ? "refl" : ""}),
         maps.metalness, maps.metalness_scale);
    if (stated_.map({"map_pm", "map_orm"}) == nullptr && stated_.map({"map_rma"}) != nullptr) {
      maps.metalness_scale.channel = MapChannel::green;
    }
  }

  void read_opacity() {
    material_.opacity = stated_.number("d").value_or(1);
    if (material_.opacity == 1) material_.opacity = 1 - stated_.number("tr").value_or(0);
    take(stated_.map({"map_d"}), material_.maps.opacity, material_.maps.opacity_scale);

    // `Tf` is transmission to Blender, opacity to Maya, which writes no `d`, and the colour of refracting glass to the
    // format. Most exporters also write a white one for any material.
    const std::optional<vec3> filter = stated_.color("tf");
    if (!filter) return;
    Coatings& coatings = material_.coatings;
    if (principled_) {
      coatings.transmission.factor = mean_channel(*filter);
      coatings.transmission_color = material_.diffuse;
    } else if (illumination_ == 4 && !stated_.number("d") && !stated_.number("tr")) {
      material_.opacity = mean_channel(*filter);
    } else if ((illumination_ == 6 || illumination_ == 7) && material_.opacity == 1 && *filter != vec3(0) &&
               stated_.number("ni") > 1) {
      coatings.transmission.factor = 1;
      coatings.transmission_color = *filter;
    }
  }

  void read_coatings() {
    Coatings& coatings = material_.coatings;
    coatings.clearcoat = input("pc");
    coatings.clearcoat_roughness = input("pcr");
    const Coatings::Input<float> sheen = input("ps");
    coatings.sheen_color = {vec3(sheen.factor), sheen.map};
    coatings.sheen_roughness.factor = 0.5F;  // MTL has none; this is Blender's default.
    coatings.anisotropy = stated_.number("aniso").value_or(0);
    coatings.anisotropy_radians = 2 * std::numbers::pi_v<float> * stated_.number("anisor").value_or(0);
    if (principled_) {  // Blender's usual 0.5 is glTF's 1.
      coatings.specular = {2 * stated_.number("ks").value_or(0.5F), texture(stated_.map({"map_ks"}))};
    }
    // Exporters write 1, or Blender's default, where the artist chose nothing.
    const float ior = stated_.number("ni").value_or(0);
    if (ior > 1 && (ior != 1.45F || coatings.transmission.factor > 0)) coatings.ior = ior;
  }

  const Statements& stated_;
  MaterialMaker& maker_;
  bool from_blender_;
  bool principled_;
  float illumination_;
  ClassicMaterial material_;
  Surface surface_;
};

}  // namespace

std::vector<std::vector<vec2>> Surface::lay(const std::vector<vec2>& uvs) const {
  std::vector<std::vector<vec2>> sets;
  const MapPlacement plain;
  for (const MapPlacement& placement : uv_sets.empty() ? std::span(&plain, 1) : std::span(uv_sets)) {
    for (vec2& uv : sets.emplace_back(uvs)) {
      uv = uv * placement.scale + placement.offset;
      uv.y = 1 - uv.y;
    }
  }
  return sets;
}

Surface add_surface(const Statements& stated, MaterialMaker& maker, const profile::Profile& profile) {
  return SurfaceReader(stated, maker).add(profile);
}

}  // namespace gg::obj
