// What a node may carry besides a mesh: a camera, a light, instances.

#include <numbers>

#include "greengames/contract/internal/rules/inspection.hpp"

namespace gg::contract {
namespace {

void check_depth(Object& lens, double near_plane, double far_plane) {
  if (far_plane <= near_plane) lens.fault("zfar", "is {}; it must be more than znear, {}", far_plane, near_plane);
}

void read_camera(Object& camera) {
  constexpr std::array<std::string_view, 2> kinds{"perspective", "orthographic"};
  const std::optional<std::size_t> kind = camera.word("type", kinds, Need::required);
  if (camera.has(kinds[0]) && camera.has(kinds[1])) camera.fault("", "cannot be both perspective and orthographic");
  camera.child(kinds[0], kind == 0U ? Need::required : Need::optional, [](Object& lens) {
    lens.positive("aspectRatio");
    lens.positive("yfov", Need::required);
    const double near_plane = lens.positive("znear", Need::required);
    check_depth(lens, near_plane, lens.positive("zfar"));
  });
  camera.child(kinds[1], kind == 1U ? Need::required : Need::optional, [](Object& lens) {
    for (const char* key : {"xmag", "ymag"}) {
      if (lens.number(key, -Object::unbounded, Object::unbounded, Need::required) == 0)
        lens.fault(key, "must not be 0");
    }
    const double near_plane = lens.number("znear", 0, Object::unbounded, Need::required);
    check_depth(lens, near_plane, lens.positive("zfar", Need::required));
  });
}

void read_light(Object& light) {
  constexpr std::array<std::string_view, 3> kinds{"spot", "point", "directional"};
  const bool is_spot = light.word("type", kinds, Need::required) == 0U;
  std::array<double, 3> color{};
  light.string("name");
  light.numbers("color", color, 0, 1);
  light.number("intensity", 0);
  light.positive("range");
  light.child("spot", is_spot ? Need::required : Need::optional, [](Object& spot) {
    constexpr double right_angle = std::numbers::pi_v<float> / 2;
    const double inner = spot.has("innerConeAngle") ? spot.number("innerConeAngle", 0, right_angle) : 0;
    const double outer = spot.has("outerConeAngle") ? spot.number("outerConeAngle", 0, right_angle) : right_angle / 2;
    if (outer <= inner) spot.fault("", "its outer angle, {}, must be more than its inner, {}", outer, inner);
  });
}

}  // namespace

void check_cameras_and_lights(Object& root, Inspection& inspection) {
  std::vector<bool> cameras;
  if (inspection.profile.whole)
    check_each(root, "cameras", cameras, [](Object& camera, std::size_t) { read_camera(camera); });
  inspection.cameras = cameras.size();
  root.extension(extension::lights, [&](Object& data) {
    inspection.lights = data.length("lights");
    data.children("lights", Need::required, [](Object& light, std::size_t) { read_light(light); });
  });
}

std::uint64_t read_instances(Object& node, Inspection& inspection) {
  std::optional<std::uint64_t> count;
  node.extension(extension::instancing, [&](Object& data) {
    const Json attributes = data.take("attributes", Need::required);
    if (attributes.exists() && (!attributes.is_object() || attributes.size() == 0))
      data.fault("attributes", "must be an object with at least one attribute");
    const Where place = data.where.at("attributes");
    for (const auto [name, reference] : attributes.members()) {
      const Where where = place.at(name);
      const std::optional<std::size_t> index = data.checked_index(reference, where, inspection.accessors.size());
      if (!index) continue;
      const Accessor& accessor = inspection.accessors[*index];
      if (name == "ROTATION") inspection.expect(accessor, Element::vec4, formats::f32 | formats::signed_unit, where);
      if (name == "TRANSLATION" || name == "SCALE") inspection.expect(accessor, Element::vec3, formats::f32, where);
      if (count && accessor.count && accessor.count != count) {
        inspection.findings.add(bad_structure, where, "has {} instances, but an earlier attribute has {}",
                                *accessor.count, *count);
      }
      count = std::max(count, accessor.count);
    }
  });
  return count.value_or(1);
}

}  // namespace gg::contract
