#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <set>

#include "convert.hpp"
#include "greengames/core/text.hpp"
#include "greengames/sources/child.hpp"

namespace gg::assimp {
namespace {

/// The densest format, binary PLY, needs about a quarter of this.
constexpr std::size_t memory_per_byte = 100;

/// Lets Assimp open only the model and the material files in its search area.
class Files : public Assimp::IOSystem {
 public:
  Files(Conversion& conversion, std::string model_name) : conversion_(conversion), model_name_(std::move(model_name)) {}

  bool Exists(const char* name) const override { return name == model_name_ || find(name); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    std::string_view text = conversion_.text;
    if (name != model_name_) {
      const auto found = find(name);
      if (!found) {
        if (missing.empty()) missing = name;
        return nullptr;
      }
      if (!conversion_.area.as_written(name)) {
        conversion_.note(fmt::format("used {} for material file \"{}\"", conversion_.area.relative(*found), name));
      }
      missing.clear();
      conversion_.result.files.push_back(found->string());
      text = as_text(opened_.emplace_back(*found).bytes());
    }
    const ByteView bytes = bytes_of(without_bom(text));
    return new Assimp::MemoryIOStream(bytes.data(), bytes.size());
  }

  std::string missing;  ///< A material file that was asked for and not found.

 private:
  [[nodiscard]] std::optional<Path> find(const char* name) const {
    return lower_extension(name) == ".mtl" ? conversion_.area.find(name) : std::nullopt;
  }

  Conversion& conversion_;
  std::string model_name_;
  std::list<MappedFile> opened_;
};

bool has_repeated_name(const aiNode& node, std::set<std::string>& seen) {
  return !seen.insert(node.mName.C_Str()).second ||
         std::ranges::any_of(std::span(node.mChildren, node.mNumChildren),
                             [&](const aiNode* child) { return has_repeated_name(*child, seen); });
}

/// Bones and channels find their nodes by name.
bool is_ambiguous(const aiScene& scene) {
  std::set<std::string> seen;
  const bool refers =
      scene.HasAnimations() || std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasBones);
  return refers && has_repeated_name(*scene.mRootNode, seen);
}

const aiScene& load(Assimp::Importer& importer, Conversion& conversion, bool own_space) {
  const std::string name = conversion.file.stem().string() + conversion.extension;
  auto* files = new Files(conversion, name);
  importer.SetIOHandler(files);  // The importer owns it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, own_space);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UNIT_SIZE, own_space);
  unsigned steps = aiProcess_Triangulate | aiProcess_GenUVCoords | aiProcess_TransformUVCoords;
  // Assimp mirrors X files, which are left-handed. Mirroring again restores their numbers.
  if (own_space && conversion.extension == ".x") steps |= aiProcess_MakeLeftHanded | aiProcess_FlipWindingOrder;

  // COLLADA nodes have the names that artists see, and unique ids.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  const aiScene* scene = importer.ReadFile(name, steps);
  if (conversion.extension == ".dae" && scene != nullptr && is_ambiguous(*scene)) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, false);
    scene = importer.ReadFile(name, steps);
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    if (std::string_view(importer.GetErrorString()).contains("bad_alloc")) throw std::bad_alloc();
    throw std::runtime_error(importer.GetErrorString());
  }
  // Assimp turns the root of a 3DS file from Z up to Y up.
  if (own_space && conversion.extension == ".3ds") {
    scene->mRootNode->mTransformation =
        aiMatrix4x4(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1) * scene->mRootNode->mTransformation;
  }
  if (!files->missing.empty()) {
    conversion.result.log.push_back({Severity::warning,
                                     "GB849",
                                     {conversion.file.string()},
                                     fmt::format("material file \"{}\" was not found, so the model is plain grey; {}",
                                                 files->missing, conversion.area.places(files->missing)),
                                     "put that file beside the model, and import it again"});
  }
  return *scene;
}

Bytes convert(const Path& file, const std::vector<std::string>& options) {
  const MappedFile mapped(file);
  Conversion conversion{file, lower_extension(file), as_text(mapped.bytes()), std::ranges::contains(options, "images")};
  {
    Assimp::Importer importer;
    const aiScene& scene = load(importer, conversion, std::ranges::contains(options, "own-space"));
    convert_nodes(scene, conversion);
    convert_clips(scene, conversion);
    sources::lift_limits();  // Images have limits of their own.
    convert_materials(scene, conversion);
    if (scene.HasCameras()) conversion.note("dropped " + counted(scene.mNumCameras, "camera"));
    if (scene.HasLights()) conversion.note("dropped " + counted(scene.mNumLights, "light"));
  }
  return sources::to_wire(std::move(conversion.result));
}

}  // namespace
}  // namespace gg::assimp

int main(int argc, char** argv) {
  return gg::sources::answer_parent(argc, argv, gg::assimp::memory_per_byte, gg::assimp::convert);
}
