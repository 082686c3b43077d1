#include "greengames/fo3d/internal/wardrobe.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <limits>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fo3d {
namespace {

int add_image(Wardrobe& wardrobe, const std::string& name, ByteView bytes) {
  wardrobe.images.push_back({name, bytes});
  return wardrobe.image_numbers[name] = static_cast<int>(wardrobe.images.size()) - 1;
}

/// The wardrobe's number for each of a model's images. One that was not found has `none`.
std::vector<int> number_images(Wardrobe& wardrobe, const std::string& file, const Model& model) {
  std::vector<int> numbers;
  for (const Image& image : model.images) {
    if (image.bytes.empty()) {
      const auto found = wardrobe.image_numbers.find(beside(file, image.path));
      numbers.push_back(found == wardrobe.image_numbers.end() ? none : found->second);
    } else {
      numbers.push_back(add_image(wardrobe, fmt::format("{}#{}", file, numbers.size()), image.bytes));
    }
  }
  return numbers;
}

std::vector<FileMesh> prepare_meshes(const Model& model, const std::vector<int>& images) {
  const std::vector<mat4> rest = world_pose(model);
  const auto mirrors = [&](int node) { return glm::determinant(mat3(rest[node])) < 0; };
  const std::vector<int> depths = Tree(model.nodes).depths();
  std::vector<FileMesh> meshes;
  for (int index = 0; index < std::ssize(model.nodes); ++index) {
    const Node& node = model.nodes[index];
    if (node.mesh == none) continue;
    FileMesh& mesh = meshes.emplace_back(mesh_name(model, index), index, node.skin != none, depths[index]);
    mesh.skin = mesh.skinned ? model.skins[node.skin] : Skin{{index}, {mat4(1)}};
    mesh.inside_out = mirrors(index) != mirrors(mesh.skin.joints.front());
    for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
      Part& part = mesh.parts.emplace_back(&primitive);
      if (primitive.material != none) part.material = model.materials[primitive.material];
      for (Texture& texture : part.material.textures) {
        if (texture.image != none) texture.image = images[texture.image];
      }
      part.rest = gg::posed_positions(model, index, primitive, rest);
      for (const vec3 position : part.rest) part.box.add(position);
      part.joints = weighted_joints(primitive);
    }
  }
  return meshes;
}

Clip on_joints(Clip clip, const std::vector<int>& joints) {
  for (Track& track : clip.tracks) track.node = joints[track.node];
  std::erase_if(clip.tracks, [](const Track& track) { return track.node == none; });
  return clip;
}

Body make_body(const Bundle& bundle, const Description& description, const std::vector<FileMesh>& meshes,
               const Host& host) {
  const Model& model = *required(bundle.models, description.model.text);
  Skeleton skeleton(model);
  Model motion;
  std::map<AnimationKey, FoundAnimation> animations;
  std::map<const Model*, std::vector<int>> joints_of;
  std::map<const Clip*, int> numbers;
  std::vector<ParentConflict> already_reported;
  for (const auto& [key, animation] : description.animations) {
    const Model& file = *required(bundle.models, description.file_of(animation));
    const Clip* clip = clip_named(file, animation.clip.text);
    const float speed = description.speed_of(key);
    const double duration = clip == nullptr ? 0 : duration_ms(*clip, speed);
    const bool playable = duration > 0 && duration <= std::numeric_limits<int>::max();
    if (!playable) {
      refuse_bundle(description.name(), fmt::format("the clip \"{}\" cannot be played", animation.clip.text));
    }
    const auto [number, is_new] = numbers.try_emplace(clip, motion.clips.size());
    if (is_new) {
      if (&file != &model && !joints_of.contains(&file)) joints_of[&file] = skeleton.join(file, already_reported);
      motion.clips.push_back(&file == &model ? *clip : on_joints(*clip, joints_of[&file]));
    }
    animations[key] = {key, clip->name, animation.reversed, speed, static_cast<int>(duration), number->second};
  }
  motion.nodes = skeleton.nodes();
  anim::Rig rig(motion);
  std::vector<anim::Animation> clips = anim::make_animations(rig, motion, anim::default_tolerance, host);
  std::optional<FoundAnimation> opening =
      description.first_animation().transform([&](AnimationKey key) { return animations.at(key); });
  return {description,           meshes,         std::move(skeleton), std::move(motion),
          std::move(animations), std::move(rig), std::move(clips),    std::move(opening)};
}

/// The numbers that become `target` when aliases are applied.
std::vector<int> aliases_of(const std::map<int, int>& aliases, int target) {
  std::vector<int> sources;
  if (!aliases.contains(target)) sources.push_back(target);
  for (const auto& [from, to] : aliases) {
    if (to == target) sources.push_back(from);
  }
  return sources;
}

}  // namespace

const Description& Member::description() const { return body->description; }

const FoundAnimation* Body::find(AnimationKey request) const {
  const auto found = animations.find(description.after_aliases(request));
  return found == animations.end() ? nullptr : &found->second;
}

std::set<AnimationKey> Body::requests() const {
  std::set<AnimationKey> keys;
  for (const auto& [key, animation] : animations) {
    const std::vector<int> all_actions = aliases_of(description.action_aliases, key.action);
    for (const int state : aliases_of(description.state_aliases, key.state)) {
      for (const int action : all_actions) keys.insert({state, action});
    }
  }
  return keys;
}

Wardrobe::Wardrobe(Bundle loaded, const Atlas& atlas, const Host& host) : bundle(std::move(loaded)) {
  for (const auto& [name, bytes] : bundle.textures) add_image(*this, name, *bytes);
  for (const auto& [name, description] : bundle.descriptions) {
    const std::string& file = description->model.text;
    if (!meshes.contains(file)) {
      const Model& model = *required(bundle.models, file);
      meshes[file] = prepare_meshes(model, number_images(*this, file, model));
    }
    bodies.emplace(name, make_body(bundle, *description, meshes[file], host));
    for (const auto& [request, values] : description->animation_layers) layer_requests.insert(request);
  }
  main = &required(bodies, bundle.name);
  if (!atlas) return;
  for (TextureImage& image : images) image.place = atlas(image.name);
}

}  // namespace gg::fo3d
