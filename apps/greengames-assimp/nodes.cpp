#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <limits>

#include "convert.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/influences.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/weld.hpp"
#include "greengames/obj/classic_material.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::assimp {
namespace {

mat4 to_mat(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(&rows.a1)); }

class Builder {
 public:
  Builder(const aiScene& scene, Conversion& conversion)
      : scene_(scene), conversion_(conversion), model_(conversion.model) {}

  void build() {
    add_node(*scene_.mRootNode, none);
    for (std::size_t node = 0; node < sources_.size(); ++node) {
      for (const aiNode* child : std::span(sources_[node]->mChildren, sources_[node]->mNumChildren))
        add_node(*child, static_cast<int>(node));
    }
    for (int node = 0; node < std::ssize(sources_); ++node) add_mesh(node);
    if (other_faces_ > 0) conversion_.log.note("dropped " + counted(other_faces_, "point or line", "points and lines"));
  }

 private:
  /// A node cannot hold shear, so that passes on to its children, its mesh and its bind matrices.
  void add_node(const aiNode& source, int parent) {
    const mat4 matrix = (parent == none ? mat4(1) : shears_[parent]) * to_mat(source.mTransformation);
    const Transform local = to_transform(matrix);
    const bool sheared = !is_decomposable(matrix) && glm::determinant(to_matrix(local)) != 0;
    shears_.push_back(sheared ? glm::inverse(to_matrix(local)) * matrix : mat4(1));
    conversion_.node_named.try_emplace(source.mName.C_Str(), static_cast<int>(sources_.size()));
    sources_.push_back(&source);
    model_.nodes.push_back({valid_utf8(source.mName.C_Str()), parent, local});
  }

  void add_mesh(int node) {
    const std::vector<unsigned> parts(sources_[node]->mMeshes, sources_[node]->mMeshes + sources_[node]->mNumMeshes);
    if (parts.empty()) return;
    const bool skinned = std::ranges::any_of(parts, [&](unsigned part) { return scene_.mMeshes[part]->HasBones(); });
    const int index = static_cast<int>(model_.meshes.size());
    model_.nodes[node].mesh =
        !skinned && shears_[node] == mat4(1) ? shared_.try_emplace(parts, index).first->second : index;
    if (model_.nodes[node].mesh != index) return;

    Mesh mesh{valid_utf8(scene_.mMeshes[parts[0]]->mName.C_Str())};
    Skin skin;
    for (const unsigned part : parts) {
      const aiMesh& source = *scene_.mMeshes[part];
      Primitive primitive = read_primitive(source);
      if (primitive.indices.empty()) continue;
      if (skinned) add_weights(source, node, skin, primitive);
      if (std::ranges::max(primitive.indices) >= source.mNumVertices)
        throw std::runtime_error("a face uses a vertex that does not exist");
      share_equal_vertices(primitive);  // Assimp gives each corner of each face a vertex of its own.
      drop_unused_vertices(primitive);
      if (!skinned) transform_primitive(primitive, shears_[node]);
      mesh.primitives.push_back(std::move(primitive));
    }
    model_.meshes.push_back(std::move(mesh));
    if (!skinned) return;
    model_.nodes[node].skin = static_cast<int>(model_.skins.size());
    model_.skins.push_back(std::move(skin));
  }

  Primitive read_primitive(const aiMesh& source) {
    Primitive primitive{.material = static_cast<int>(source.mMaterialIndex)};
    const auto copy = [&](const auto* values, auto& attribute, const auto& convert) {
      if (values == nullptr) return;
      attribute.resize(source.mNumVertices);
      std::transform(values, values + source.mNumVertices, attribute.begin(), convert);
    };
    copy(source.mVertices, primitive.positions, to_vec);
    // STL's normals only repeat the faces', and would keep a scan's vertices apart.
    if (conversion_.extension != ".stl") copy(source.mNormals, primitive.normals, to_vec);
    copy(source.mColors[0], primitive.colors,
         [](const aiColor4D& color) { return obj::linear_color({color.r, color.g, color.b, color.a}); });
    for (unsigned set = 0; source.HasTextureCoords(set); ++set) {
      copy(source.mTextureCoords[set], primitive.uvs.emplace_back(),
           [](const aiVector3D& uv) { return vec2(uv.x, 1 - uv.y); });
    }
    primitive.indices.reserve(std::size_t{3} * source.mNumFaces);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices == 3) {
        primitive.indices.append_range(std::span(face.mIndices, 3));
      } else {
        ++other_faces_;
      }
    }
    return primitive;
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
  std::vector<const aiNode*> sources_;
  std::vector<mat4> shears_;
  std::map<std::vector<unsigned>, int> shared_;  // From Assimp's meshes to the mesh that holds them.
  std::size_t other_faces_ = 0;
};

}  // namespace

void convert_nodes(const aiScene& scene, Conversion& conversion) { Builder(scene, conversion).build(); }

}  // namespace gg::assimp
