#include "job.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <optional>
#include <set>

#include "convert.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/morphs.hpp"
#include "greengames/obj/line.hpp"
#include "greengames/sources/helper_protocol.hpp"

namespace gg::assimp {
namespace {

/// Keeps Assimp from opening any file that a model names.
struct NoFiles : Assimp::IOSystem {
  bool Exists(const char* /*name*/) const override { return false; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* /*name*/, const char* /*mode*/) override { return nullptr; }
  void Close(Assimp::IOStream* /*stream*/) override {}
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

void configure(Assimp::Importer& importer, bool own_space) {
  importer.SetIOHandler(new NoFiles);  // The importer owns it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, own_space);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UNIT_SIZE, own_space);
}

/// Reads what Assimp would not, and returns the text to give it in the file's place; or nothing, where none is needed.
std::string prepare_collada(const sources::HelperRequest& request, Conversion& conversion) {
  const std::string_view text = conversion.text;
  conversion.has_image_tangents = text.contains("TEXTANGENT");
  if (!text.contains("<morph") && !(request.whole && text.contains("<instance_camera")) &&
      !(request.lights && text.contains("<instance_light"))) {
    return {};
  }
  Xml xml(text);
  if (!xml.is_well_formed()) return {};  // Assimp will say why.
  conversion.morphs = take_morphs(xml);
  const float metres =
      obj::Line(attribute_of(first_in(first_in(xml.root(), "asset"), "unit"), "meter")).number().value_or(1);
  if (request.whole) take_cameras(xml, request.own_units_and_axes || !(metres > 0) ? 1 : metres, conversion.model);
  if (request.lights) take_lights(xml, conversion.model);
  return xml.text();
}

/// Assimp takes a comma between digits for a decimal mark, and so misreads whole numbers in a list. Only one before six
/// digits may be that, as exporters write in some locales.
std::string with_spaced_commas(std::string_view text) {
  constexpr std::size_t decimals = 6;
  std::string spaced;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    spaced += text[at];
    quoted = quoted != (text[at] == '"');
    if (text[at] == ',' && !quoted && text.find_first_not_of("0123456789", at + 1) - at <= decimals) spaced += ' ';
  }
  return spaced;
}

const aiScene& load(Assimp::Importer& importer, Conversion& conversion, bool own_space) {
  const std::string_view text = conversion.text;
  if (text.empty()) throw std::runtime_error("the file is empty");
  if (conversion.extension == ".ply") check_ply_counts(text);
  configure(importer, own_space);
  const unsigned steps = aiProcess_Triangulate | aiProcess_GenUVCoords | aiProcess_TransformUVCoords;

  const auto read = [&]() -> const aiScene* {
    const aiScene* raw = importer.ReadFileFromMemory(text.data(), text.size(), 0, &conversion.extension[1]);
    if (raw == nullptr || raw->mRootNode == nullptr) return nullptr;
    restore_positions(*raw, conversion.morphs);
    if (conversion.extension == ".dae") renumber_uv_sets(*raw);
    std::optional<Assimp::Importer> second;
    const auto read_again = [&](std::string_view other) {
      configure(second.emplace(), own_space);
      return second->ReadFileFromMemory(other.data(), other.size(), 0, &conversion.extension[1]);
    };
    if (!own_space) centre_far_scene(*raw, conversion, read_again);
    if (conversion.extension == ".ply") mend_ply(*raw, conversion);
    return importer.ApplyPostProcessing(steps);
  };

  // COLLADA nodes have the names that artists see, and unique ids.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  const aiScene* scene = read();
  if (conversion.extension == ".dae" && scene != nullptr && is_ambiguous(*scene)) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, false);
    scene = read();
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    if (std::string_view(importer.GetErrorString()).contains("bad_alloc")) throw std::bad_alloc();
    std::string cause = importer.GetErrorString();
    const std::string stand_in = AI_MEMORYIO_MAGIC_FILENAME;
    if (const std::size_t at = cause.find(stand_in); at != std::string::npos)
      cause.replace(at, stand_in.size(), conversion.file.stem().string());
    throw std::runtime_error(cause);
  }
  return *scene;
}

sources::HelperResult convert(const sources::HelperRequest& request, ByteView content) {
  Conversion conversion{request.file, lower_extension(request.file), without_bom(as_text(content)), request.whole};
  std::string rewritten;
  if (conversion.extension == ".dae") rewritten = prepare_collada(request, conversion);
  if (conversion.extension == ".x" && conversion.text.substr(0, 11).ends_with("txt"))
    rewritten = with_spaced_commas(conversion.text);
  if (!rewritten.empty()) conversion.text = rewritten;
  Assimp::Importer importer;
  const aiScene& scene = load(importer, conversion, request.own_units_and_axes);
  convert_nodes(scene, conversion);
  convert_clips(scene, conversion);
  std::vector<SeparateMaps> maps = convert_materials(scene, conversion.model);
  if (!request.morphs && !conversion.morphed_nodes.empty()) {
    bake_morph_targets(conversion.model);
    std::erase_if(conversion.model.clips, [](const Clip& clip) { return clip.tracks.empty(); });
    conversion.log.note("baked the morph targets of " + counted(conversion.morphed_nodes.size(), "mesh", "meshes") +
                        " at their default weights");
  }
  if (scene.HasCameras()) conversion.log.note("dropped " + counted(scene.mNumCameras, "camera"));
  if (scene.HasLights()) conversion.log.note("dropped " + counted(scene.mNumLights, "light"));
  return {.model = std::move(conversion.model), .maps = std::move(maps), .log = conversion.log.items()};
}

}  // namespace

Bytes answer(ByteView request) { return sources::answer_request(request, convert); }

}  // namespace gg::assimp
