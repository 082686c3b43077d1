// Dressing walks the attachments depth first, with one member for each model. A member takes the links whose layer has
// their value, drops those that a DisableLayer skips, applies the rest to itself, and then adds its children. Cuts are
// only gathered on the way, and made once every member is known, since they reach whole layers.
#include <fmt/format.h>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fo3d {
namespace {

/// A link, and the description that its origins refer to.
struct ActiveLink {
  const Link* link;
  const Description* holder;
};

struct ActiveCut {
  const Cut* cut;
  const Description* holder;
};

/// One mesh of one member.
struct Worn {
  const FileMesh* mesh;
  std::vector<Piece> pieces;
  std::string hidden_by;
};

void multiply(Member& member, const Link& link) {
  Transform& transform = member.transform;
  const vec3 radians = glm::radians(link.rotate * vec3(-1, 1, 1));
  for (int axis = 0; axis < 3; ++axis) {
    if (link.scale[axis] != 0) transform.scale[axis] *= link.scale[axis];
    if (radians[axis] != 0) transform.rotation *= libm::turn<quat>(mat3(1)[axis], radians[axis]);
  }
  transform.translation += link.move * vec3(1, 1, -1);
  if (link.speed != 0) member.speed *= link.speed;
}

class Dresser {
 public:
  Dresser(const Wardrobe& wardrobe, const Layers& layers, std::optional<AnimationKey> request, Cutting cutting)
      : wardrobe_(wardrobe), layers_(layers), request_(request), cutting_(cutting) {}

  Dressed run() {
    add_member({.body = wardrobe_.main}, 0);
    for (int member = 0; member < std::ssize(worn_); ++member) finish(member);
    return {std::move(outfit_), std::move(pieces_)};
  }

 private:
  void check_limit(std::size_t count, std::size_t limit, std::string_view what) const {
    if (count <= limit) return;
    throw Refusal(Code::outfit_too_large, {wardrobe_.bundle.name},
                  fmt::format("the outfit has more than the limit of {} {}", with_commas(limit), what),
                  "attach fewer or simpler models at once");
  }

  [[nodiscard]] Layers layers_of(const Description& description) const {
    Layers layers = layers_;
    layers.resize(wardrobe_.bundle.settings.layers);
    const auto found = request_ ? description.animation_layers.find(*request_) : description.animation_layers.end();
    if (found == description.animation_layers.end()) return layers;
    for (const LayerValue& entry : found->second) {
      if (entry.layer >= 0 && entry.layer < std::ssize(layers)) layers[entry.layer] = entry.value;
    }
    return layers;
  }

  void add_member(Member added, int depth) {
    const Body& body = *added.body;
    const Description& description = body.description;
    const int member = static_cast<int>(outfit_.members.size());
    added.first_joint = outfit_.joint_count;
    outfit_.joint_count += static_cast<int>(body.rig.size());
    check_limit(depth, most_nesting + 1, "nested attachments");
    check_limit(member + 1, most_members, "models");
    check_limit(outfit_.joint_count, most_outfit_joints, "joints");
    std::vector<ActiveLink> standing{{&description.root, &description}};
    if (added.link != nullptr) standing.push_back({added.link, &outfit_.members[added.parent].body->description});
    outfit_.members.push_back(std::move(added));
    wear_meshes(body);

    const Layers layers = layers_of(description);
    if (member == 0) outfit_.layers = layers;
    std::vector<const Link*> matching;
    for (const Link& link : description.links) {
      if (link.layer >= 0 && link.layer < std::ssize(layers) && layers[link.layer] == link.value) {
        matching.push_back(&link);
      }
    }
    std::ranges::stable_sort(matching, {}, &Link::layer);

    for (const ActiveLink& active : standing) disable(member, active, layers);
    for (const Link* link : matching) {
      if (link->kind == LinkKind::root) disable(member, {link, &description}, layers);
    }
    std::erase_if(matching, [&](const Link* link) { return is_disabled(member, link->layer); });
    outfit_.members[member].links = matching;

    // Roots come before children, so that `Parent` copies what this model ends up with.
    for (const ActiveLink& active : standing) modify(member, active);
    for (const Link* link : matching) {
      if (link->kind == LinkKind::root) modify(member, {link, &description});
    }
    for (const Link* link : matching) {
      if (link->kind == LinkKind::child) add_member(child_of(member, *link), depth + 1);
      if (link->kind != LinkKind::particles) continue;
      check_limit(outfit_.emitters.size() + 1, most_members, "emitters");
      outfit_.emitters.push_back({link->resource.text, link->bone.text, member, bone_of(member, *link), link});
    }
  }

  void wear_meshes(const Body& body) {
    std::vector<Worn>& meshes = worn_.emplace_back();
    for (const FileMesh& mesh : body.meshes) {
      Worn& worn = meshes.emplace_back(&mesh);
      for (const Part& part : mesh.parts) {
        check_limit(triangles_ += part.primitive->indices.size() / 3, most_outfit_triangles, "triangles");
        Piece& piece =
            worn.pieces.emplace_back(&mesh, &part, std::vector(wardrobe_.bundle.settings.texture_slots, none));
        piece.textures[0] = part.material.texture(TextureSlot::base_color).image;
      }
    }
  }

  [[nodiscard]] int bone_of(int member, const Link& link) const {
    const Member& holder = outfit_.members[member];
    const int joint = holder.body->skeleton.find(link.bone.text);
    if (joint == none) refuse_bundle(holder.body->description.name(), "a linked bone is missing");
    return driving_joint(holder, joint);
  }

  [[nodiscard]] Member child_of(int member, const Link& link) const {
    Member child{&required(wardrobe_.bodies, link.resource.text), &link, member};
    if (!link.bone.text.empty()) {
      child.anchor = bone_of(member, link);
      return child;
    }
    const Member& wearer = outfit_.members[member];
    child.shared_joints = child.body->skeleton.shared_with(wearer.body->skeleton);
    for (int& joint : child.shared_joints) {
      if (joint != none) joint = driving_joint(wearer, joint);
    }
    return child;
  }

  [[nodiscard]] bool is_disabled(int member, int layer) const {
    return std::ranges::any_of(outfit_.disabled_layers, [&](const DisabledLayer& entry) {
      return entry.member == member && entry.layer == layer;
    });
  }

  void disable(int member, ActiveLink active, const Layers& layers) {
    for (const auto& [layer, origin] : active.link->disabled_layers) {
      if (layer < 0 || layer >= std::ssize(layers) || layers[layer] == 0 || is_disabled(member, layer)) continue;
      outfit_.disabled_layers.push_back({member, layer, active.holder->where(origin)});
    }
    for (const Word& name : active.link->disabled_meshes) {
      for (Worn& worn : worn_[member]) {
        if (worn.hidden_by.empty() && name.selects(worn.mesh->name)) worn.hidden_by = active.holder->where(name.origin);
      }
    }
  }

  void modify(int member, ActiveLink active) {
    multiply(outfit_.members[member], *active.link);
    for (const Override& rule : active.link->overrides) replace(member, rule);
    for (const Cut& cut : active.link->cuts) cuts_.push_back({&cut, active.holder});
  }

  void replace(int member, const Override& rule) {
    const Member& holder = outfit_.members[member];
    const Description& description = holder.body->description;
    const bool is_effect = rule.slot < 0;
    if (rule.slot >= wardrobe_.bundle.settings.texture_slots) refuse_bundle(description.name(), "a slot is too high");
    std::string_view effect = rule.source.text;
    int texture = none;
    if (rule.from_parent) {
      if (holder.parent == none) refuse_bundle(description.name(), "Parent is used without a parent");
      const std::vector<Worn>& meshes = worn_[holder.parent];
      const auto source = std::ranges::min_element(meshes, {}, [&](const Worn& worn) {
        return std::pair(!rule.source.selects(worn.mesh->name), worn.mesh->depth);
      });
      if (source == meshes.end() || !rule.source.selects(source->mesh->name))
        refuse_bundle(description.name(), "Parent names a missing mesh");
      effect = source->pieces.front().effect;
      if (!is_effect) texture = source->pieces.front().textures[rule.slot];
    } else if (!is_effect) {
      texture = required(wardrobe_.image_numbers, beside(description.model.text, rule.source.text));
    }
    for (Worn& worn : worn_[member]) {
      if (!rule.mesh.selects(worn.mesh->name)) continue;
      for (Piece& piece : worn.pieces) {
        if (is_effect) {
          piece.effect = effect;
        } else {
          piece.textures[rule.slot] = texture;
        }
      }
    }
  }

  /// Cuts a member's meshes, or notes their cuts, and sorts them into the drawn and the hidden.
  void finish(int member) {
    const Member& holder = outfit_.members[member];
    const std::string& file = holder.body->description.model.text;
    const int layer = holder.link == nullptr ? 0 : holder.link->layer;
    for (Worn& worn : worn_[member]) {
      for (const auto& [cut, author] : cuts_) {
        if (!worn.hidden_by.empty() || !std::ranges::contains(cut->layers, layer)) continue;
        if (cutting_ == Cutting::note) {
          for (Piece& piece : worn.pieces) piece.cuts.push_back(cut);
          continue;
        }
        const CutShapes& shapes = *required(wardrobe_.bundle.shapes, cut->file.text);
        for (Piece& piece : worn.pieces) apply_cut(*cut, shapes, holder.body->skeleton, piece);
        std::erase_if(worn.pieces, [](const Piece& piece) { return piece.primitive().indices.empty(); });
        if (worn.pieces.empty()) worn.hidden_by = author->where(cut->file.origin);
      }
      if (!worn.hidden_by.empty()) {
        outfit_.hidden.push_back({file, worn.mesh->name, std::move(worn.hidden_by)});
        continue;
      }
      for (Piece& piece : worn.pieces) {
        piece.visible = static_cast<int>(outfit_.meshes.size());
        pieces_.push_back(std::move(piece));
      }
      outfit_.meshes.push_back({file, worn.mesh->name, member, layer});
    }
  }

  const Wardrobe& wardrobe_;
  const Layers& layers_;
  std::optional<AnimationKey> request_;
  Cutting cutting_;
  Outfit outfit_;
  std::vector<std::vector<Worn>> worn_;  ///< By member.
  std::vector<ActiveCut> cuts_;
  std::vector<Piece> pieces_;
  std::size_t triangles_ = 0;
};

}  // namespace

Material Piece::material() const {
  Material material = part->material;
  Texture& texture = material.texture(TextureSlot::base_color);
  // A plain colour was the material's whole look, which a texture replaces rather than being tinted by it.
  if (texture.image == none && textures[0] != none) material.base_color = {1, 1, 1, material.base_color.a};
  texture.image = textures[0];
  return material;
}

Dressed dress(const Wardrobe& wardrobe, const Layers& layers, std::optional<AnimationKey> request, Cutting cutting) {
  return Dresser(wardrobe, layers, request, cutting).run();
}

int driving_joint(const Member& member, int joint) {
  const int shared = member.shared_joints.empty() ? none : member.shared_joints[joint];
  return shared != none ? shared : member.first_joint + joint;
}

bool is_mirrored(const FileMesh& mesh, const Member& member, std::span<const mat4> rest) {
  return mesh.inside_out != (glm::determinant(mat3(rest[member.first_joint + mesh.skin.joints.front()])) < 0);
}

}  // namespace gg::fo3d
