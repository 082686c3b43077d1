#include "greengames/fo3d/flatten.hpp"

#include <glm/matrix.hpp>

#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/settle.hpp"

namespace gg::fo3d {
namespace {

class Flattener {
 public:
  Flattener(const Character& character, const Dressed& dressed, std::span<const std::string> own_nodes)
      : character_(character),
        wardrobe_(character.wardrobe()),
        dressed_(dressed),
        outfit_(dressed.outfit),
        own_nodes_(own_nodes) {}

  Flattened run(Diagnostics& log, const AlphaModeOf& alpha_mode_of, const Host& host) {
    std::vector<int> nodes_up_to;
    for (const Member& member : outfit_.members) {
      add_nodes(member);
      nodes_up_to.push_back(static_cast<int>(model_.nodes.size()));
    }
    find_rest_pose();
    for (const Piece& piece : dressed_.pieces) add_piece(piece);
    if (alpha_mode_of) add_transparency(model_.materials, character_, outfit_, alpha_mode_of);
    load_images();
    model_.clips = flatten_clips(wardrobe_, outfit_, nodes_, log);
    note_losses(log);
    settle(model_, wardrobe_.bundle.name, log, host);
    return {std::move(model_), std::move(nodes_up_to)};
  }

 private:
  int add_node(Node node) {
    model_.nodes.push_back(std::move(node));
    return static_cast<int>(model_.nodes.size()) - 1;
  }

  [[nodiscard]] int node_of(const Member& member, int joint) const { return nodes_[driving_joint(member, joint)]; }

  void add_nodes(const Member& member) {
    int root = member.parent == none ? none : member.anchor != none ? nodes_[member.anchor] : roots_[member.parent];
    if (member.transform != Transform()) root = add_node({.parent = root, .local = member.transform});
    roots_.push_back(root);
    const std::vector<Node>& joints = member.body->skeleton.nodes();
    for (int joint = 0; joint < std::ssize(joints); ++joint) {
      Node node = joints[joint];
      node.parent = node.parent == none ? root : node_of(member, node.parent);
      nodes_.push_back(driving_joint(member, joint) == member.first_joint + joint ? add_node(std::move(node)) : none);
    }
  }

  /// Not by `rest_pose`, whose last bits depend on the processor.
  void find_rest_pose() {
    const std::vector<mat4> world = world_pose(model_);
    for (const Member& member : outfit_.members) {
      for (int joint = 0; joint < std::ssize(member.body->skeleton.nodes()); ++joint)
        rest_.push_back(world[node_of(member, joint)]);
    }
  }

  /// A skinned mesh moves off a node that mirrors, so that its winding means the same to every reader.
  void add_mesh(const FileMesh& mesh, const Member& member, const std::string& own_node) {
    int node = node_of(member, mesh.node);
    const bool borrowed = nodes_[member.first_joint + mesh.node] == none;
    if (!own_node.empty()) {
      node = add_node({own_node, mesh.skinned ? none : node});
    } else if (mesh.skinned && glm::determinant(mat3(rest_[member.first_joint + mesh.node])) < 0) {
      node = add_node({});
    } else if (borrowed) {
      node = add_node({.parent = node});
    }
    model_.nodes[node].mesh = static_cast<int>(model_.meshes.size());
    model_.meshes.push_back({mesh.name});
    if (!mesh.skinned) return;
    Skin skin = mesh.skin;
    for (int& joint : skin.joints) joint = node_of(member, joint);
    model_.nodes[node].skin = index_or_add(model_.skins, std::move(skin));
  }

  void add_piece(const Piece& piece) {
    const Member& member = outfit_.members[outfit_.meshes[piece.visible].member];
    if (piece.visible == std::ssize(model_.meshes))
      add_mesh(*piece.mesh, member, own_nodes_.empty() ? "" : own_nodes_[piece.visible]);
    Primitive& primitive = model_.meshes.back().primitives.emplace_back(piece.primitive());
    primitive.material = index_or_add(model_.materials, piece.material());
    if (piece.mesh->skinned && is_mirrored(*piece.mesh, member, rest_)) flip_triangles(primitive);
  }

  void load_images() {
    std::vector<int> used;
    for (Material& material : model_.materials) {
      for (Texture& texture : material.textures) {
        if (texture.image != none) texture.image = index_or_add(used, texture.image);
      }
    }
    for (const int index : used) {
      const TextureImage& image = wardrobe_.images[index];
      if (image.bytes.empty())
        throw Refusal(Code::resource_unreadable, {image.name}, "the texture file is empty", "save the image again");
      model_.images.push_back({Path(image.name).stem().string(), Bytes(std::from_range, image.bytes), image.name});
    }
  }

  void note_losses(Diagnostics& log) const {
    std::vector<std::string> lost;
    for (const Emitter& emitter : outfit_.emitters) index_or_add(lost, emitter.resource);
    for (const Piece& piece : dressed_.pieces) {
      if (!piece.effect.empty()) index_or_add(lost, std::string(piece.effect));
      for (const int image : std::span(piece.textures).subspan(1)) {
        if (image != none) index_or_add(lost, wardrobe_.images[image].name);
      }
    }
    if (!lost.empty()) log.note("left out effects, emitters and texture slots past 0: " + listed(lost));
  }

  const Character& character_;
  const Wardrobe& wardrobe_;
  const Dressed& dressed_;
  const Outfit& outfit_;
  std::span<const std::string> own_nodes_;
  std::vector<mat4> rest_;  ///< For each of the outfit's joints.
  Model model_;
  std::vector<int> nodes_;  ///< For each of the outfit's joints; `none` for a shared one.
  std::vector<int> roots_;  ///< The node that each member's top nodes hang from.
};

}  // namespace

Flattened flatten_dressed(const Character& character, const Dressed& dressed, std::span<const std::string> own_nodes,
                          Diagnostics& log, const AlphaModeOf& alpha_mode_of, const Host& host) {
  return Flattener(character, dressed, own_nodes).run(log, alpha_mode_of, host);
}

Model flatten(const Character& character, const Layers& layers, Diagnostics& log, const AlphaModeOf& alpha_mode_of,
              const Host& host) {
  return flatten_dressed(character, dress(character.wardrobe(), layers, {}), {}, log, alpha_mode_of, host).model;
}

}  // namespace gg::fo3d
