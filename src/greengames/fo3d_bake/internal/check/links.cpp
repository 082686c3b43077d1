#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/check/project.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {
namespace {

using fo3d::Link;
using fo3d::Word;

/// The model that a link's modifiers act on.
struct Target {
  Target(std::string name, const Model* read) : file(std::move(name)), model(read) {
    if (model == nullptr) return;
    skeleton.emplace(*model);
    for (int node = 0; node < std::ssize(model->nodes); ++node) {
      if (model->nodes[node].mesh != none) meshes.push_back(fo3d::mesh_name(*model, node));
    }
  }

  std::string file;
  const Model* model;  ///< Null where it could not be read; names in it then go unchecked.
  std::optional<fo3d::Skeleton> skeleton;
  std::vector<std::string> meshes;
};

/// Reports a name that is not among `names`. An empty one stands for all, or for none.
void require_name(const Reporter& report, Severity severity, Code code, const Word& name, std::string_view kind,
                  const std::string& file, const std::vector<std::string>& names) {
  if (name.text.empty() || report.is_full() || std::ranges::contains(names, name.text)) return;
  report.about(name.text).add(
      severity, code, name.origin, fmt::format("{} has no {} \"{}\"", file, kind, name.text),
      suggestion(name.text, names, names.empty() ? "name another file" : "it has " + listed(names)));
}

void require_bone(const Reporter& report, const Word& bone, const Target& target) {
  if (bone.text.empty() || !target.skeleton || target.skeleton->find(bone.text) != none) return;
  std::vector<std::string> names;
  for (const Node& node : target.skeleton->nodes()) {
    if (!node.name.empty()) names.push_back(node.name);
  }
  require_name(report, Severity::error, Code::no_such_bone, bone, "bone", target.file, names);
}

void require_parent_meshes(const Reporter& report, const Link& link, const Target& parent) {
  for (const fo3d::Override& rule : link.overrides) {
    if (!rule.from_parent || parent.model == nullptr) continue;
    require_name(report, Severity::error, Code::nothing_to_inherit, rule.source, "mesh", "the parent " + parent.file,
                 parent.meshes);
  }
}

std::size_t most_joints_in_a_triangle(const Model& model) {
  std::size_t most = 1;
  std::vector<std::uint16_t> joints;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      for (std::size_t corner = 0; !primitive.joints.empty() && corner < primitive.indices.size(); ++corner) {
        if (corner % 3 == 0) joints.clear();
        for_each_influence(primitive, primitive.indices[corner],
                           [&](std::uint16_t joint, float) { index_or_add(joints, joint); });
        most = std::max(most, joints.size());
      }
    }
  }
  return most;
}

class LinkChecker {
 public:
  LinkChecker(Project& project, Unit& unit)
      : scope_(project, unit), report_(scope_.report), settings_(project.settings) {}

  void run() {
    const fo3d::Description& description = scope_.unit.description();
    const Word& file = description.model;
    scope_.report.blame = blame_of(description, description.root);
    Target own(file.text, file.text.empty() ? nullptr : drawn_model(file, "model"));
    if (own.model != nullptr && own.meshes.empty()) {
      report_.error(Code::empty_description_model, file.origin,
                    fmt::format("the model {} has nothing to draw", file.text),
                    "name a file with a visible mesh; clip files belong in Anim");
    }
    check_animations(scope_, own.skeleton ? &*own.skeleton : nullptr);
    scope_.report.blame = {Blame::Kind::nothing};
    require_bone(report_, description.rotation_bone, own);
    for (const Word& bone : description.fast_transition_bones) require_bone(report_, bone, own);

    scope_.report.blame = blame_of(description, description.root);
    check_modifiers(description.root, own, own);
    for (const Link& link : description.links) {
      if (report_.is_full()) return;
      scope_.report.blame = blame_of(description, link);
      require_bone(report_, link.bone, own);
      if (link.kind == fo3d::LinkKind::root) check_modifiers(link, own, own);
      if (link.kind == fo3d::LinkKind::child) check_child(link, own);
      if (link.kind == fo3d::LinkKind::particles) check_particle(link.resource);
    }
  }

 private:
  /// A source tree holds the file that a particle is baked from.
  void check_particle(const Word& file) {
    const std::string extension = lower_extension(file.text);
    const char* source = extension == ".spk" ? ".spark" : extension == ".efk" ? ".efkproj" : nullptr;
    if (source == nullptr || !scope_.look_for(Path(file.text).replace_extension(source)))
      scope_.require_file(file.text, file.origin, "particle");
  }

  /// Reads a model whose meshes are drawn, and so needs its materials' textures.
  const Model* drawn_model(const Word& file, std::string_view what) {
    const Model* model = scope_.require_model(file, what);
    if (model == nullptr) return model;
    scope_.unit.models.insert(file.text);
    for (int index = 0; index < std::ssize(model->images); ++index) {
      if (model->images[index].bytes.empty()) check_own_texture(file, *model, index);
    }
    constexpr int most_possible = 12;
    if (settings_.bones_per_batch >= most_possible) return model;
    if (const std::size_t needed = most_joints_in_a_triangle(*model);
        std::cmp_greater(needed, settings_.bones_per_batch)) {
      report_.of_resource().error(Code::too_many_batch_bones, file.origin,
                                  fmt::format("a triangle of {} follows {} bones, and a batch holds {}", file.text,
                                              needed, settings_.bones_per_batch),
                                  "raise \"bonesPerBatch\" in fo3d.json");
    }
    return model;
  }

  void check_own_texture(const Word& file, const Model& model, int image) {
    const std::string name = fo3d::beside(file.text, model.images[image].path);
    const bool is_diffuse = std::ranges::any_of(model.materials, [&](const Material& material) {
      return material.texture(TextureSlot::base_color).image == image;
    });
    if (scope_.look_for(name)) {
      scope_.unit.textures.insert(name);
    } else if (!is_diffuse) {  // Whether a diffuse texture is needed depends on the links that the model is under.
      report_.of_resource().warning(Code::map_missing, file.origin,
                                    fmt::format("the map \"{}\" does not exist, and is left out", name),
                                    "put it beside the mesh file");
    }
  }

  /// `own` is the model of the description that holds the link.
  void check_modifiers(const Link& link, const Target& target, const Target& own) {
    const bool known = target.model != nullptr;
    for (const Word& mesh : link.disabled_meshes) {
      if (known)
        require_name(report_, Severity::warning, Code::no_mesh_to_disable, mesh, "mesh", target.file, target.meshes);
    }
    for (const fo3d::Override& rule : link.overrides) {
      if (known)
        require_name(report_, Severity::error, Code::no_such_mesh, rule.mesh, "mesh", target.file, target.meshes);
      if (rule.from_parent) continue;
      if (rule.slot == none) {
        scope_.require_file(rule.source.text, rule.source.origin, "effect");
      } else if (!target.file.empty()) {
        const std::string name = fo3d::beside(target.file, rule.source.text);
        if (scope_.require_file(name, rule.source.origin, "texture")) scope_.unit.textures.insert(name);
      }
    }
    for (const fo3d::Cut& cut : link.cuts) {
      // A cut reaches whole layers, so on an Attach its bones may as well be the wearer's.
      for (const Word* bone : {&cut.inner_bone, &cut.outer_bone}) {
        if (target.skeleton && target.skeleton->find(bone->text) == none) require_bone(report_, *bone, own);
      }
      check_shapes(cut);
    }
  }

  void check_shapes(const fo3d::Cut& cut) {
    if (scope_.require_model(cut.file, "cut file") == nullptr) return;
    scope_.unit.cut_files.insert(cut.file.text);
    std::vector<Word> wanted = cut.shapes;
    if (!cut.unskin_shape.text.empty()) wanted.push_back(cut.unskin_shape);
    std::vector<std::string> names;
    for (const fo3d::CutShape& shape : *scope_.project.cache.shapes(scope_.project.model_key(cut.file.text))) {
      names.push_back(shape.name);
      const auto use = std::ranges::find_if(wanted, [&](const Word& name) { return name.selects(shape.name); });
      if (use == wanted.end() || !shape.planes.empty()) continue;
      report_.error(Code::bad_cut_shape, use->origin,
                    fmt::format("the shape \"{}\" is flat, or has more than {} faces", shape.name,
                                with_commas(fo3d::most_planes)),
                    "model it as a simple solid, such as a box or a sphere");
    }
    if (names.empty())
      report_.error(Code::no_such_shape, cut.file.origin, cut.file.text + " has no shapes", "give it a mesh for each");
    for (const Word& name : wanted)
      require_name(report_, Severity::error, Code::no_such_shape, name, "shape", cut.file.text, names);
  }

  void check_direct_mesh(const Word& file, const Model& model) {
    scope_.unit.attached_meshes.insert(file.text);
    const char* wrap = "attach a .fo3d description that has this file as its Model";
    if (std::ranges::any_of(model.clips, [](const Clip& clip) { return !clip.tracks.empty(); })) {
      report_.of_resource().error(Code::animated_attachment, file.origin,
                                  fmt::format("{} has clips, so it cannot be attached directly", file.text), wrap);
    }
    const Box& box = scope_.project.cache.box(scope_.project.model_key(file.text));
    const vec3 reach = glm::max(glm::abs(box.min), glm::abs(box.max));
    const float extent = std::max({reach.x, reach.y, reach.z});
    if (box.empty() || (extent >= settings_.least_extent && extent <= settings_.most_extent)) return;
    report_.of_resource().error(
        Code::attachment_too_large, file.origin,
        fmt::format("{} reaches {:g} from its origin; a direct attachment's extent must be from {:g} to {:g}",
                    file.text, extent, settings_.least_extent, settings_.most_extent),
        fmt::format(R"(export it in the model's units, set "space": "metres" in fo3d.json, or {} with a Scale)", wrap));
  }

  /// The model of what a link attaches.
  Target child_target(const Link& link, const Target& parent) {
    const Word& file = link.resource;
    if (!fo3d::is_description_name(file.text)) {
      Target mesh(file.text, drawn_model(file, "attached mesh"));
      if (mesh.model == nullptr) return mesh;
      check_direct_mesh(file, *mesh.model);
      require_own_textures(report_, file, *mesh.model, std::array{&link});
      return mesh;
    }
    if (!scope_.require_file(file.text, file.origin, "attached description")) return {"", nullptr};
    const fo3d::Description& child = scope_.project.child_of(link)->description();
    const Reporter in_child = scope_.project.reporter(child, report_.log).blaming(report_.blame);
    for (const Link* inner : own_links(child)) require_parent_meshes(in_child, *inner, parent);
    const Model* model = scope_.peek_model(child.model.text);
    if (model != nullptr) require_own_textures(in_child, child.model, *model, std::array{&child.root, &link});
    return {child.model.text, model};
  }

  void check_child(const Link& link, const Target& parent) {
    const Target child = child_target(link, parent);
    check_modifiers(link, child, parent);
    require_parent_meshes(report_, link, parent);
    if (!link.bone.text.empty() || !child.skeleton || !parent.skeleton) return;
    if (std::ranges::any_of(child.skeleton->shared_with(*parent.skeleton), [](int joint) { return joint != none; }))
      return;
    report_.error(Code::child_shares_no_bone, link.resource.origin,
                  fmt::format("{} has no bone in common with {}", child.file, parent.file),
                  "add Link and a bone to hang it from, or rig it to the same skeleton");
  }

  Scope scope_;
  const Reporter& report_;
  const fo3d::Settings& settings_;
};

}  // namespace

void check_resources(Project& project, Unit& unit) {
  if (!std::exchange(unit.checked, true)) LinkChecker(project, unit).run();
}

}  // namespace gg::fo3d_bake
