#include "greengames/fbx/internal/scene/optics.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

#include "greengames/libm/libm.hpp"

namespace gg::fbx {
namespace {

double positive_or(double value, double fallback) { return value > 1e-9 && value < 1e9 ? value : fallback; }
double half_tangent(double degrees) {
  return libm::sin(glm::radians(degrees) / 2) / libm::cos(glm::radians(degrees) / 2);
}

/// Width over height. The two numbers are a size, unless `AspectRatioMode` fixes one side and makes the other a ratio.
double picture_aspect(const Properties& camera, double film_aspect) {
  const double width = camera.number("AspectWidth", 0), height = camera.number("AspectHeight", 0);
  const std::int64_t mode = camera.integer("AspectRatioMode", 0);
  return positive_or(mode == 3 ? 1 / height : mode == 4 ? width : width / height, film_aspect);
}

Camera read_camera(const ObjectGraph& document, const Properties& camera) {
  enum Gate : std::uint8_t { vertical = 1, horizontal, fill, overscan };
  enum Aperture : std::uint8_t { both_angles, horizontal_angle, vertical_angle, focal_length };
  constexpr double millimetres_per_inch = 25.4, autodesk_view_units = 30;
  const dvec2 film(positive_or(camera.number("FilmWidth", 0), 0.816),
                   positive_or(camera.number("FilmHeight", 0), 0.612));
  const double aspect = picture_aspect(camera, film.x / film.y);
  const std::int64_t gate = camera.integer("GateFit", 0), aperture = camera.integer("ApertureMode", vertical_angle);
  const bool wider = aspect > film.x / film.y;
  const bool fits_width = gate == horizontal || (gate == fill && wider) || (gate == overscan && !wider);

  double tangent = half_tangent(camera.number(aperture == both_angles ? "FieldOfViewY" : "FieldOfView", 40));
  if (aperture == horizontal_angle) tangent /= aspect;
  if (aperture == focal_length) {
    tangent = (fits_width ? film.x / aspect : film.y) * millimetres_per_inch / camera.number("FocalLength", 35) / 2;
  }
  // Blender writes these in metres, whatever the file's unit.
  const double metres = document.from_blender() ? 1 : document.settings().number("UnitScaleFactor", 1) / 100;
  const double extent =
      positive_or(camera.number("OrthoZoom", 1) * (document.from_blender() ? 1 : autodesk_view_units * metres), 1);
  const double near_plane = positive_or(camera.number("NearPlane", 10) * metres, 0.01);
  const double far_plane = positive_or(camera.number("FarPlane", 4000) * metres, 0);
  const bool orthographic = camera.integer("CameraProjectionType", 0) == 1;
  return {.orthographic = orthographic,
          .field_of_view = static_cast<float>(orthographic ? 0 : 2 * libm::atan2(positive_or(tangent, 0.4), 1)),
          .aspect = static_cast<float>(orthographic ? 0 : aspect),
          .half_size = orthographic ? dvec2(aspect, 1) * (fits_width ? extent / aspect : extent) / 2.0 : dvec2(0),
          .near_plane = static_cast<float>(near_plane),
          .far_plane = static_cast<float>(far_plane > 1.001 * near_plane ? far_plane : 1000 * near_plane)};
}

/// An area or volume light becomes a point.
Light read_light(const Properties& light) {
  const std::int64_t type = light.integer("LightType", 0);
  Light result{.kind = type == 1   ? LightKind::directional
                       : type == 2 ? LightKind::spot
                                   : LightKind::point,
               .intensity = static_cast<float>(positive_or(light.number("Intensity", 100) / 100, 0))};
  const dvec3 color = light.vector("Color", dvec3(1));
  for (int c = 0; c < 3; ++c) result.color[c] = std::min(positive_or(color[c], 0), 1.0);
  if (result.kind != LightKind::spot) return result;
  // The file has the whole cone's angles, and some exporters swap them.
  const double inner = positive_or(light.number("InnerAngle", 0), 0),
               outer = positive_or(light.number("OuterAngle", 0), 45);
  result.outer_angle = glm::radians(std::min(std::max(inner, outer), 179.99) / 2);
  result.inner_angle = std::min<float>(glm::radians(std::min(inner, outer) / 2), 0.999F * result.outer_angle);
  return result;
}

/// The turn, in the node's own space, that points -Z at the node that it is told to look at, with the world's Y up.
std::optional<dquat> aim_of(const ObjectGraph& document, const NodeTree& scene, int node) {
  const int target = scene.node_of(document.input(scene.nodes()[node].object, Kind::model, "LookAtProperty"));
  if (target == none) return std::nullopt;
  const dmat4 to_node = glm::inverse(scene.rest_world(node));
  const dvec3 back = -glm::normalize(dvec3(to_node * scene.rest_world(target)[3]));
  dvec3 right = glm::cross(glm::normalize(dvec3(to_node[1])), back);
  if (glm::length(right) < 1e-6) right = glm::cross(dvec3(to_node[2]), back);
  right = glm::normalize(right);
  if (!std::isfinite(right.x + right.y + right.z)) return std::nullopt;
  return glm::quat_cast(dmat3(right, glm::cross(back, right), back));
}

/// A quarter turn swaps two axes of the scale.
vec3 scale_after(quat quarter_turn, vec3 scale) {
  const mat3 axes = glm::mat3_cast(quarter_turn);
  const auto along = [&](int axis) { return glm::dot(glm::abs(glm::round(axes[axis])), scale); };
  return {along(0), along(1), along(2)};
}

void turn_nodes(const std::map<int, quat>& turns, Model& model) {
  for (const auto& [node, turn] : turns) {
    Transform& local = model.nodes[node].local;
    local = {local.translation, local.rotation * turn, scale_after(turn, local.scale)};
  }
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) {
      const auto turned = turns.find(track.node);
      if (turned == turns.end() || track.property == Property::translation) continue;
      for (vec4& key : track.values) {
        key = track.property == Property::rotation ? to_key(to_quat(key) * turned->second)
                                                   : vec4(scale_after(turned->second, key), 0);
      }
    }
  }
}

}  // namespace

void add_optics(const ObjectGraph& document, const NodeTree& scene, bool lights, Model& model) {
  std::vector<bool> carries(model.nodes.size());
  for (const Node& node : model.nodes) {
    if (node.parent != none) carries[node.parent] = true;
  }
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) carries[joint] = true;
  }
  std::map<int, quat> turns;
  for (int node = 0; node < std::ssize(scene.nodes()); ++node) {
    const SceneNode& source = scene.nodes()[node];
    const int attribute = document.source(source.object, Kind::attribute);
    const std::string_view type = attribute == none ? "" : document.subclass(attribute);
    const bool camera = type == "Camera";
    const std::string name = model.nodes[node].name;
    if (camera ? name.starts_with("Producer ") : type != "Light") continue;  // Those are MotionBuilder's viewports.
    const Properties properties = document.properties(attribute);
    if (!camera && !(lights && source.sight.visible && properties.flag("CastLight", true))) continue;

    // A camera looks down +X, and a light down -Y.
    const std::optional<dquat> aim = aim_of(document, scene, node);
    const quat turn(aim.value_or(from_euler(camera ? dvec3(0, -90, 0) : dvec3(-90, 0, 0))));
    const bool in_place = !aim && !carries[node] && model.nodes[node].mesh == none;
    if (in_place) turns[node] = turn;
    if (!in_place) model.nodes.push_back({.name = name + "_aim", .parent = node, .local = {.rotation = turn}});
    Node& holder = in_place ? model.nodes[node] : model.nodes.back();
    if (camera) {
      holder.camera = static_cast<int>(model.cameras.size());
      model.cameras.emplace_back(read_camera(document, properties)).name = name;
    } else {
      holder.light = static_cast<int>(model.lights.size());
      model.lights.emplace_back(read_light(properties)).name = name;
    }
  }
  turn_nodes(turns, model);
}

}  // namespace gg::fbx
