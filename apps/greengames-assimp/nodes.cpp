#include <glm/matrix.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "convert.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/influences.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/weld.hpp"
#include "greengames/obj/line.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::assimp {
namespace {

class Builder {
 public:
  Builder(const aiScene& scene, Conversion& conversion)
      : scene_(scene), conversion_(conversion), model_(conversion.model), white_(white_of(scene)) {}

  void build() {
    add_node(*scene_.mRootNode, none);
    for (std::size_t node = 0; node < sources_.size(); ++node) {
      for (const aiNode* child : std::span(sources_[node]->mChildren, sources_[node]->mNumChildren)) {
        if (!take_stand_in(child->mName.C_Str(), model_.nodes[node])) add_node(*child, static_cast<int>(node));
      }
    }
    for (int node = 0; node < std::ssize(sources_); ++node) add_meshes(node);
    if (other_faces_ > 0) conversion_.log.note("dropped " + counted(other_faces_, "point or line", "points and lines"));
  }

 private:
  [[nodiscard]] bool take_stand_in(std::string_view name, Node& parent) const {
    const auto take = [&](std::string_view kind, std::size_t count, int& index) {
      const int number = name.starts_with(kind) ? obj::Line(name.substr(kind.size())).integer() : none;
      if (number < 0 || std::cmp_greater_equal(number, count)) return false;
      index = number;
      return true;
    };
    return take(camera_stand_in, model_.cameras.size(), parent.camera) ||
           take(light_stand_in, model_.lights.size(), parent.light);
  }

  /// A node cannot hold shear, so that passes on to its children, its mesh and its bind matrices.
  void add_node(const aiNode& source, int parent) {
    const mat4 matrix = (parent == none ? mat4(1) : shears_[parent]) * to_mat(source.mTransformation);
    const Transform local = to_transform(matrix);
    const bool sheared = !is_decomposable(matrix) && glm::determinant(to_matrix(local)) != 0;
    shears_.push_back(sheared ? glm::inverse(to_matrix(local)) * matrix : mat4(1));
    conversion_.node_named.try_emplace(source.mName.C_Str(), static_cast<int>(sources_.size()));
    sources_.push_back(&source);
    world_.push_back((parent == none ? mat4(1) : world_[parent]) * to_matrix(local));
    model_.nodes.push_back({as_utf8(source.mName.C_Str()), parent, local});
  }

  /// A mesh has one list of morph targets, so each further morphed geometry of a node gets a child.
  void add_meshes(int node) {
    std::map<int, std::vector<unsigned>> by_geometry;
    for (const unsigned part : std::span(sources_[node]->mMeshes, sources_[node]->mNumMeshes))
      by_geometry[conversion_.morphs.parts.at(part).geometry].push_back(part);
    for (const auto& [geometry, parts] : by_geometry) {
      const bool is_first = geometry == by_geometry.begin()->first;
      const int drawer = is_first ? node : static_cast<int>(model_.nodes.size());
      if (!is_first) model_.nodes.push_back({.parent = node});
      if (geometry != none) conversion_.morphed_nodes.emplace_back(drawer, geometry);
      add_mesh(node, parts, model_.nodes[drawer]);
    }
  }

  void add_mesh(int node, const std::vector<unsigned>& parts, Node& drawer) {
    const bool skinned = std::ranges::any_of(parts, [&](unsigned part) { return scene_.mMeshes[part]->HasBones(); });
    const int index = static_cast<int>(model_.meshes.size());
    drawer.mesh = !skinned && shears_[node] == mat4(1) ? shared_.try_emplace(parts, index).first->second : index;
    if (drawer.mesh != index) return;

    Mesh& mesh = model_.meshes.emplace_back(as_utf8(scene_.mMeshes[parts[0]]->mName.C_Str()));
    Skin* skin = skinned ? &model_.skins.emplace_back() : nullptr;
    if (skinned) drawer.skin = static_cast<int>(model_.skins.size()) - 1;
    for (const unsigned part : parts) {
      add_shape(part, 3, node, skin, mesh.primitives);
      add_shape(part, 2, node, skin, mesh.lines);
      add_shape(part, 1, node, skin, mesh.points);
    }
    if (const int geometry = conversion_.morphs.parts[parts[0]].geometry; geometry != none)
      mesh.morph_targets = conversion_.morphs.geometries[geometry].targets;
    if (!skinned) transform_mesh(mesh, shears_[node]);
  }

  /// Adds the faces of one of Assimp's meshes that have so many corners.
  void add_shape(unsigned part, unsigned corners, int node, Skin* skin, std::vector<Primitive>& shapes) {
    const aiMesh& source = *scene_.mMeshes[part];
    std::vector<std::uint32_t> indices = read_indices(source, corners);
    const bool left_out = corners < 3 && !conversion_.whole;
    if (left_out) other_faces_ += indices.size() / corners;
    if (left_out || indices.empty()) return;
    Primitive& primitive = shapes.emplace_back(read_vertices(source, conversion_, white_));
    if (corners < 3) primitive.normals.clear(), primitive.tangents.clear();
    primitive.indices = std::move(indices);
    if (const MorphedPart& morphed = conversion_.morphs.parts[part]; morphed.geometry != none)
      primitive.morphs = morphs_of(primitive, morphed, conversion_.morphs);
    if (skin != nullptr) add_weights(source, node, *skin, primitive);
    share_equal_vertices(primitive);  // Assimp gives each corner of each face a vertex of its own.
    drop_unused_vertices(primitive);
    if (skin != nullptr && corners == 3 && is_inside_out(primitive, *skin, node)) flip_triangles(primitive);
  }

  /// Whether the joints mirror it and its node, which decides the winding in a `Model`, does not; or the reverse.
  [[nodiscard]] bool is_inside_out(const Primitive& primitive, const Skin& skin, int node) const {
    const std::vector<mat4> palette = palette_of(skin, world_);
    const auto mirrors = [](const mat4& matrix) { return glm::determinant(glm::dmat3(mat3(matrix))) < 0; };
    const auto mirrored =
        std::ranges::count_if(primitive.joints, [&](glm::u16vec4 joints) { return mirrors(palette[joints.x]); });
    return (2 * mirrored > std::ssize(primitive.joints)) != mirrors(world_[node]);
  }

  std::uint16_t joint_for(Skin& skin, int node, const mat4& offset) const {
    const mat4 bind = shears_[node] * offset;
    std::size_t joint = 0;
    while (joint < skin.joints.size() && (skin.joints[joint] != node || skin.inverse_binds[joint] != bind)) ++joint;
    check_source_limit(joint + 1, std::numeric_limits<std::uint16_t>::max(), "bones", conversion_.file.string());
    if (joint == skin.joints.size()) {
      skin.joints.push_back(node);
      skin.inverse_binds.push_back(bind);
    }
    return static_cast<std::uint16_t>(joint);
  }

  /// A vertex without weight follows the node that draws it.
  void add_weights(const aiMesh& source, int node, Skin& skin, Primitive& primitive) const {
    std::vector<Influences> vertices(source.mNumVertices);
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const auto found = conversion_.node_named.find(bone->mName.C_Str());
      if (found == conversion_.node_named.end()) continue;
      const std::uint16_t joint = joint_for(skin, found->second, to_mat(bone->mOffsetMatrix));
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
        vertices.at(weight.mVertexId).add(joint, weight.mWeight);
    }
    for (Influences& influences : vertices) {
      if (!influences.normalize()) influences.add(joint_for(skin, node, mat4(1)), 1);
      primitive.joints.push_back(influences.joints);
      primitive.weights.push_back(influences.weights);
    }
  }

  const aiScene& scene_;
  Conversion& conversion_;
  Model& model_;
  float white_;
  std::vector<const aiNode*> sources_;
  std::vector<mat4> world_;
  std::vector<mat4> shears_;
  std::map<std::vector<unsigned>, int> shared_;  // From Assimp's meshes to the mesh that holds them.
  std::size_t other_faces_ = 0;
};

}  // namespace

void convert_nodes(const aiScene& scene, Conversion& conversion) { Builder(scene, conversion).build(); }

}  // namespace gg::assimp
