// What passes our checks, and yet the FOnline engine would refuse or draw otherwise. All of it is warnings.
#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/check/project.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fo3d_bake {
namespace {

using fo3d::Link;
using fo3d::Word;

/// The engine takes a cut shape with this many vertices as its bounding box, and any other as a sphere.
constexpr std::size_t box_vertices = 36;

/// Within a tenth of its radius, as a modelled sphere is.
bool is_sphere(const fo3d::CutShape& shape) {
  const vec3 size = shape.box.size();
  const float radius = std::max({size.x, size.y, size.z}) / 2;
  return shape.reach < 0.55F &&
         std::ranges::all_of(
             shape.planes, [&](vec4 plane) { return -glm::dot(plane, vec4(shape.box.centre(), 1)) > 0.9F * radius; });
}

bool is_upright_box(const fo3d::CutShape& shape) {
  return std::ranges::all_of(shape.planes, [](vec4 plane) {
    return std::max({std::abs(plane.x), std::abs(plane.y), std::abs(plane.z)}) > 0.9999F;
  });
}

class EngineChecker {
 public:
  EngineChecker(Project& project, Unit& unit)
      : scope_(project, unit), report_(scope_.report), description_(unit.description()) {}

  void run() {
    for (const Word& name : scope_.unit.parsed->dotted_enums) {
      std::string spelled = name.text;
      report_.warning(Code::engine_spelling, name.origin, fmt::format("the engine refuses \"{}\"", name.text),
                      "write " + spelled.replace(spelled.find('.'), 1, "::"));
    }
    if (!description_.root.disabled_layers.empty()) {
      report_.warning(Code::engine_default_layer, description_.root.disabled_layers.front().origin,
                      "the engine ignores DisableLayer on the default link",
                      "move it to a Root under a Layer and a Value, or leave that layer empty");
    }
    const Model* own = drawn_model(description_.model, {&description_.root});
    for (const auto& [key, animation] : description_.animations) check_animation(animation);
    check_modifiers(description_.root);
    for (const Link& link : description_.links) {
      check_modifiers(link);
      if (link.kind == fo3d::LinkKind::child) check_child(link, own);
    }
  }

 private:
  void warn_of_file(Code code, const Word& file, std::string message, std::string fix) const {
    report_.of_resource().warning(code, file.origin, std::move(message), std::move(fix));
  }

  /// Null where it has an error of its own, or where only the syntax was checked.
  const Model* peek(const std::string& name) { return scope_.unit.checked ? scope_.peek_model(name) : nullptr; }

  const Model* read(const Word& file) {
    const Model* model = peek(file.text);
    if (model == nullptr) return nullptr;
    if (const std::string extension = lower_extension(file.text); extension != ".fbx" && extension != ".obj") {
      warn_of_file(Code::engine_format, file, fmt::format("the engine reads only FBX and OBJ, and not {}", file.text),
                   "export it as FBX");
    }
    std::set<std::string_view> names;
    const auto repeated = std::ranges::find_if(
        model->nodes, [&](const Node& node) { return !node.name.empty() && !names.insert(node.name).second; });
    if (repeated != model->nodes.end()) {
      warn_of_file(Code::engine_repeated_bone, file,
                   fmt::format("the engine refuses {}, which has two nodes called \"{}\"", file.text, repeated->name),
                   "give each node a name of its own");
    }
    return model;
  }

  const Model* drawn_model(const Word& file, const std::vector<const Link*>& standing) {
    const Model* model = read(file);
    if (model == nullptr) return nullptr;
    const std::vector<mat4> world = world_pose(*model);
    for (int node = 0; node < std::ssize(model->nodes); ++node) {
      if (model->nodes[node].mesh == none) continue;
      const std::string& name = fo3d::mesh_name(*model, node);
      const std::string mesh = fmt::format("the mesh \"{}\" of {}", name, file.text);
      if (glm::determinant(mat3(world[node])) < 0) {
        warn_of_file(Code::engine_mirrored_node, file, fmt::format("the engine refuses {}, which is mirrored", mesh),
                     "apply its transform, and export it again");
      }
      check_skin(file, mesh, *model, model->nodes[node].skin);
      if (keeps_own_texture(name, standing)) check_textures(file, mesh, *model, model->meshes[model->nodes[node].mesh]);
    }
    return model;
  }

  void check_skin(const Word& file, const std::string& mesh, const Model& model, int skin) const {
    const int most = scope_.project.settings.bones_per_batch;
    if (skin == none || std::ssize(model.skins[skin].joints) <= most) return;
    warn_of_file(Code::engine_large_skin, file,
                 fmt::format("the engine refuses {}, which is skinned to {} bones; a batch holds {}", mesh,
                             model.skins[skin].joints.size(), most),
                 "split the mesh, or skin it to fewer bones");
  }

  void check_textures(const Word& file, const std::string& name, const Model& model, const Mesh& mesh) {
    const int first = diffuse_image(model, mesh.primitives.front());
    if (std::ranges::any_of(mesh.primitives,
                            [&](const Primitive& part) { return diffuse_image(model, part) != first; })) {
      warn_of_file(Code::engine_one_texture, file,
                   fmt::format("the engine draws all of {} with its first material's texture ({})", name,
                               first == none ? "it has none" : model.images[first].path),
                   "make each material an object of its own");
    }
    if (first == none || model.images[first].bytes.empty()) return;
    const std::string loose = Path(fo3d::beside("", model.images[first].path)).filename().string();
    if (!loose.empty() && scope_.look_for(fo3d::beside(file.text, loose))) return;
    warn_of_file(Code::engine_embedded_texture, file,
                 fmt::format("the engine ignores the embedded texture of {}", name),
                 "save the image beside the mesh file, and have its material name that file");
  }

  void check_animation(const fo3d::Animation& animation) {
    const Model* file = animation.file.text.empty() ? peek(description_.model.text) : read(animation.file);
    const Word& name = animation.clip;
    const Clip* clip = file == nullptr ? nullptr : fo3d::clip_named(*file, name.text);
    if (clip == nullptr || name.text == "Base" || fold_case(clip->name) == fold_case(name.text)) return;
    report_.warning(Code::engine_spelling, name.origin,
                    fmt::format("the engine does not take \"{}\" for the clip \"{}\"", name.text, clip->name),
                    "write the clip's whole name");
  }

  void check_modifiers(const Link& link) {
    for (const fo3d::Override& rule : link.overrides) {
      if (rule.from_parent || !rule.source.text.starts_with("Parent")) continue;
      report_.warning(Code::engine_spelling, rule.source.origin,
                      fmt::format("the engine takes \"{}\" for a copy from the parent", rule.source.text),
                      "rename the file, so that it does not start with Parent");
    }
    for (const fo3d::Cut& cut : link.cuts) check_cut(cut);
  }

  void check_cut(const fo3d::Cut& cut) {
    const Model* model = read(cut.file);
    if (model == nullptr) return;
    const fo3d::CutShapes& shapes = *scope_.project.cache.shapes(scope_.project.model_key(cut.file.text));
    auto drawing = model->nodes | std::views::filter([](const Node& node) { return node.mesh != none; });
    for (const auto& [shape, node] : std::views::zip(shapes, drawing)) {
      const bool unskins = !cut.unskin_shape.text.empty() && shape.name == cut.unskin_shape.text;
      const auto selects = [&](const Word& name) { return name.selects(shape.name); };
      if (!unskins && std::ranges::none_of(cut.shapes, selects)) continue;
      std::size_t vertices = 0;
      for (const Primitive& part : model->meshes[node.mesh].primitives) vertices += part.positions.size();
      const bool as_box = !unskins && vertices == box_vertices;
      if (as_box ? is_upright_box(shape) : is_sphere(shape)) continue;
      report_.warning(
          Code::engine_cut_shape, cut.file.origin,
          fmt::format("the engine {} by {} in place of the shape \"{}\", which has {}", unskins ? "unskins" : "cuts",
                      as_box ? "an upright box" : "a sphere", shape.name, counted(vertices, "vertex", "vertices")),
          unskins ? "model it as a sphere" : "model it as a sphere, or as a box of exactly 36 vertices");
    }
  }

  void check_child(const Link& link, const Model* wearer) {
    const Unit* described = scope_.project.child_of(link);
    const Model* child = described != nullptr                            ? peek(described->description().model.text)
                         : fo3d::is_description_name(link.resource.text) ? nullptr
                                                                         : drawn_model(link.resource, {&link});
    if (child == nullptr || wearer == nullptr || !link.bone.text.empty()) return;
    const std::vector<int> shared = fo3d::Skeleton(*child).shared_with(fo3d::Skeleton(*wearer));
    std::vector<bool> is_shared(shared.size()), moves_something = joint_nodes(*child);
    for (std::size_t node = 0; node < shared.size(); ++node) {
      is_shared[node] = shared[node] != none;
      if (child->nodes[node].mesh != none && child->nodes[node].skin == none) moves_something[node] = true;
    }
    const std::vector<int> above = Tree(child->nodes).nearest_above(is_shared);
    for (std::size_t node = 0; node < shared.size(); ++node) {
      if (is_shared[node] || !moves_something[node] || above[node] == none) continue;
      return report_.warning(
          Code::engine_unshared_bone, link.resource.origin,
          fmt::format("the engine leaves \"{}\" of {} under the model's root, rather than following \"{}\"",
                      child->nodes[node].name, link.resource.text, child->nodes[above[node]].name),
          "add that bone to the wearer's skeleton, or move its weights to a shared bone");
    }
  }

  Scope scope_;
  const Reporter& report_;
  const fo3d::Description& description_;
};

}  // namespace

void check_for_engine(Project& project, Unit& unit) {
  if (!std::exchange(unit.checked_for_engine, true)) EngineChecker(project, unit).run();
}

}  // namespace gg::fo3d_bake
