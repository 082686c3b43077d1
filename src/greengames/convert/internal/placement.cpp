#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/fold.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::convert {
namespace {

/// Exporters leave scales about this far from what they mean.
constexpr float scale_noise = 1e-4F;

bool nearly(vec3 scale, float factor) { return glm::length(scale - factor) <= scale_noise * factor; }

/// Whether a scale neither stretches, mirrors nor collapses.
bool is_uniform(vec3 scale) { return scale.x > 1e-6F && nearly(scale, scale.x); }

/// By node, whether a clip takes it away from a rest scale other than one.
std::vector<bool> rescaled_nodes(const Model& model) {
  std::vector<bool> rescaled(model.nodes.size());
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      const float rest = model.nodes[track.node].local.scale.x;
      if (track.property != Property::scale || nearly(vec3(rest), 1)) continue;
      const std::size_t width = track.interpolation == Interpolation::cubic ? 3 : 1;
      for (std::size_t i = width / 2; i < track.values.size(); i += width) {
        if (!nearly(track.values[i], rest)) rescaled[track.node] = true;
      }
    }
  }
  return rescaled;
}

/// Moves a transform down the hierarchy until only vertices, binds and keys hold it.
///
/// Nodes are visited parents first. Each passes on a `carry` to its children and its mesh, chosen so that its new world
/// matrix times its carry equals the transform times its old world matrix: nothing moves on screen but by the
/// transform. A wrapper at the top, such as an exporter's unit and axis node, becomes the identity and carries all that
/// it had. Any other node absorbs the rotation and translation from above into its own rest pose and keys, and carries
/// on only a uniform scale, which commutes with every rotation below. A rigid mesh then takes its node's carry into its
/// vertices. Skinned vertices move to where they are drawn at rest, and each inverse bind makes up for that and its
/// joint's carry.
class Baker {
 public:
  Baker(Model& model, const Transform& whole, Wrappers wrappers)
      : model_(model), whole_(whole), keeps_wrappers_(wrappers == Wrappers::keep), carries_(model.nodes.size()) {}

  void bake(std::span<const std::string> keep) {
    const mat4 bind_space = find_bind_space();
    bake_nodes(keep);
    for (Clip& clip : model_.clips) {
      for (Track& track : clip.tracks) bake_track(track);
    }
    const bool moves_joints = std::ranges::any_of(model_.skins, [&](const Skin& skin) {
      return std::ranges::any_of(
          skin.joints, [&](int joint) { return carries_[joint] != Transform{} || carry_above(joint) != Transform{}; });
    });
    if (moves_joints) bake_binds(bind_space);
    std::vector<bool> baked(model_.meshes.size());
    for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
      const Node& node = model_.nodes[i];
      if (node.mesh == none || baked[node.mesh] || (node.skin != none && !moves_joints)) continue;
      baked[node.mesh] = true;
      const mat4 carry = node.skin != none ? bind_space : to_matrix(carries_[i]);
      if (!keeps_wrappers_ || carry != mat4(1)) transform_mesh(model_.meshes[node.mesh], carry);
    }
  }

 private:
  [[nodiscard]] const Transform& carry_above(int node) const {
    return model_.nodes[node].parent == none ? whole_ : carries_[model_.nodes[node].parent];
  }

  /// What takes skinned vertices to where they will be drawn at rest, going by the first joint.
  [[nodiscard]] mat4 find_bind_space() const {
    if (model_.skins.empty()) return {1};
    mat4 drawn = model_.skins[0].inverse_binds[0];
    for (int node = model_.skins[0].joints[0]; node != none; node = model_.nodes[node].parent)
      drawn = to_matrix(model_.nodes[node].local) * drawn;
    return is_decomposable(drawn) && is_uniform(to_transform(drawn).scale) ? to_matrix(whole_) * drawn
                                                                           : to_matrix(whole_);
  }

  void bake_nodes(std::span<const std::string> keep) {
    const std::vector<bool> joint = joint_nodes(model_), animated = animated_nodes(model_),
                            rescaled = rescaled_nodes(model_);
    const std::vector<std::vector<int>> children = Tree(model_.nodes).children();
    const auto roots = std::ranges::count(model_.nodes, none, &Node::parent);
    const std::vector<int> instances = count_users(model_);
    std::vector<float> mesh_scales(model_.meshes.size());
    std::vector<bool> emptied(model_.nodes.size());
    for (int i = 0; i < std::ssize(model_.nodes); ++i) {
      Node& node = model_.nodes[i];
      const Transform& above = carry_above(i);
      const bool rigid = node.mesh != none && node.skin == none;
      const bool at_top = node.parent == none || emptied[node.parent];
      const bool alone = (node.parent == none ? roots : std::ssize(children[node.parent])) == 1;
      // A node that wraps the model gives up its whole transform. One that places a part among others does not.
      emptied[i] = at_top && !joint[i] && !animated[i] && is_uniform(node.local.scale) &&
                   !std::ranges::contains(keep, node.name) &&
                   (rigid ? instances[node.mesh] == 1 : node.mesh != none || !children[i].empty()) &&
                   (alone || node.local == Transform{} || node.skin != none || (node.parent == none && !rigid));
      if (node.camera != none || node.light != none || (keeps_wrappers_ && node.local != Transform{}))
        emptied[i] = false;
      if (emptied[i]) {
        carries_[i] = folded(above, std::exchange(node.local, {}));
        carries_[i].scale = vec3(carries_[i].scale.x);
        continue;
      }
      const bool sheds_scale = !keeps_wrappers_ && (at_top || !rigid) && !rescaled[i] && is_uniform(node.local.scale) &&
                               !nearly(node.local.scale, 1);
      float scale = above.scale.x * (sheds_scale ? node.local.scale.x : 1);
      if (rigid && mesh_scales[node.mesh] == 0) mesh_scales[node.mesh] = scale;
      if (rigid) scale = mesh_scales[node.mesh];  // Instances share their vertices.
      carries_[i].scale = vec3(scale);
      if (above != Transform{}) node.local = folded(above, node.local);
      node.local.scale /= scale;
    }
  }

  void bake_track(Track& track) const {
    const Transform& above = carry_above(track.node);
    if (track.property == Property::scale) {
      const float before = above.scale.x, after = carries_[track.node].scale.x;
      if (before == after) return;
      for (vec4& value : track.values) value = value * before / after;
    } else if (above != Transform{}) {
      fold_into(track, above);
    }
  }

  void bake_binds(const mat4& bind_space) {
    const glm::dmat4 undo = glm::inverse(glm::dmat4(bind_space));
    for (Skin& skin : model_.skins) {
      for (std::size_t j = 0; j < skin.joints.size(); ++j) {
        mat4& bind = skin.inverse_binds[j];
        bind = glm::dmat4(to_matrix(carries_[skin.joints[j]])) * glm::dmat4(bind) * undo;
        bind[0].w = bind[1].w = bind[2].w = 0;
        bind[3].w = 1;
      }
    }
  }

  Model& model_;
  Transform whole_;
  bool keeps_wrappers_;
  std::vector<Transform> carries_;
};

quat rotation_of(const Placement& placement) {
  const auto about = [](glm::dvec3 axis, double degrees) {
    return libm::turn<glm::dquat>(axis, glm::radians(degrees));
  };
  const glm::dquat upright =
      placement.up == Axis::x ? about({0, 0, 1}, 90) : about({1, 0, 0}, placement.up == Axis::z ? -90 : 0);
  return about({0, 1, 0}, placement.turn_degrees) * upright;
}

/// Cameras see, and lights reach, as much of the model as before.
void resize_views(Model& model, float scale) {
  for (Camera& camera : model.cameras) {
    camera.half_size *= scale;
    camera.near_plane *= scale;
    camera.far_plane *= scale;
  }
  for (Light& light : model.lights) {
    light.range *= scale;
    if (light.kind != LightKind::directional) light.intensity *= scale * scale;
  }
}

Box turned_box(const Model& model, const mat3& turn) {
  const std::vector<mat4> world = world_pose(model);
  Box box;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    for_each_shape(model.meshes[model.nodes[node].mesh], [&](const Primitive& primitive) {
      for (const vec3 point : posed_positions(model, node, primitive, world)) box.add(turn * point);
    });
  }
  return box;
}

}  // namespace

Placed place(Model& model, const Placement& placement, std::span<const std::string> keep, const std::string& file,
             Wrappers wrappers) {
  Placed placed{placement, placement.scale};
  if (wrappers == Wrappers::keep && placement == Placement{}) return placed;
  Transform whole{.rotation = rotation_of(placement)};
  if (placement.height) {
    const mat3 turn = glm::mat3_cast(whole.rotation);
    const Box box = turned_box(model, turn);
    if (box.size().y <= box.diagonal() * 1e-5F) {
      throw Refusal(Code::flat_model, {file}, "it is flat, so it cannot be given a height",
                    "give a scale instead, or stand it up", {Remedy::scale, Remedy::up_axis});
    }
    const std::optional<vec3> body = find_body_centre(model, turn, box);
    const vec3 centre = body.value_or(box.centre());
    placed.on_body = body.has_value();
    placed.scale = *placement.height / box.size().y;
    whole.translation = -vec3(centre.x, box.min.y, centre.z) * placed.scale;
  }
  whole.scale = vec3(placed.scale);
  placed.whole = whole;
  Baker(model, whole, wrappers).bake(keep);
  resize_views(model, placed.scale);
  return placed;
}

}  // namespace gg::convert
