// Reading a mesh file as a description means it.
#include <fmt/format.h>

#include <utility>

#include "greengames/fo3d/skeleton.hpp"
#include "greengames/fo3d/transparency.hpp"
#include "greengames/fo3d_bake/internal/file_cache.hpp"
#include "greengames/gltf/alpha_mode.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fo3d_bake {
namespace {

/// A material's texture goes by its base name, beside the model; failing that, by its path within the model's folder;
/// and failing that, in another letter case, since art made on Windows has such names inside its mesh files.
void locate_image(Image& image, const std::string& model_path, std::vector<std::string>& files,
                  const Locator& locator) {
  const std::string written = fo3d::beside("", image.path);
  const auto exists = [&](const std::string& path) {
    return locator.files.is_file(files.emplace_back(fo3d::beside(model_path, path)));
  };
  image.path = Path(written).filename().string();
  if (exists(image.path)) return;
  const bool is_below = written != image.path && !written.starts_with('/') && !written.starts_with("../");
  if (is_below && exists(written)) {
    image.path = written;
    return;
  }
  std::vector<FolderEntry> alike = locator.files.entries(Path(model_path).parent_path());
  std::erase_if(alike,
                [wanted = fold_case(image.path)](const FolderEntry& entry) { return fold_case(entry.name) != wanted; });
  if (alike.size() == 1 && exists(alike.front().name)) image.path = alike.front().name;
}

/// The engine made a mesh of each material part of an X or 3DS node: NAME, NAME_2, NAME_3, ...
void split_material_parts(Model& model) {
  const int nodes = static_cast<int>(model.nodes.size());
  std::vector<std::vector<int>> further(model.meshes.size());
  for (std::size_t mesh = 0; mesh < further.size(); ++mesh) {
    std::vector<Primitive> parts = std::exchange(model.meshes[mesh].primitives, {});
    for (Primitive& part : parts) {
      if (&part != parts.data()) further[mesh].push_back(static_cast<int>(model.meshes.size()));
      (&part == parts.data() ? model.meshes[mesh] : model.meshes.emplace_back()).primitives.push_back(std::move(part));
    }
  }
  for (int node = 0; node < nodes; ++node) {
    if (model.nodes[node].mesh == none) continue;
    const std::string name = fo3d::mesh_name(model, node);
    int number = 1;
    for (const int mesh : further[model.nodes[node].mesh])
      model.nodes.push_back({fmt::format("{}_{}", name, ++number), node, {}, mesh, model.nodes[node].skin});
  }
}

/// Only glTF states a cut-out. Other readers guess one where they may not open the image, which settles it.
void settle_cut_outs(Model& model, const std::string& model_path, std::vector<std::string>& files,
                     const Locator& locator) {
  if (fo3d::states_transparency(model_path)) return;
  for (Material& material : model.materials) {
    const int image = material.texture(TextureSlot::base_color).image;
    if (material.alpha_mode != AlphaMode::mask || image == none || !model.images[image].bytes.empty()) continue;
    const std::string& path = files.emplace_back(fo3d::beside(model_path, model.images[image].path));
    if (locator.files.is_file(path))
      material.alpha_mode = gltf::alpha_mode_of_file(locator.files.read(path), locator.shown(path));
  }
}

}  // namespace

ModelFile FileCache::import_model(const ModelKey& key) const {
  const auto& [path, metres] = key;
  ModelFile result{.files = {path}};
  Diagnostics log;
  try {
    sources::Source source = sources::read_model(path, {.own_units_and_axes = !metres, .images = false}, log, host);
    for (const Path& file : std::span(source.files).subspan(1))
      result.files.push_back(file.lexically_normal().string());
    // An OBJ's material file is not among those where it is missing, but it may turn up.
    if (lower_extension(path) == ".obj") result.files.push_back(Path(path).replace_extension(".mtl"));
    if (lower_extension(path) == ".x" || lower_extension(path) == ".3ds") split_material_parts(source.model);
    for (Image& image : source.model.images) {
      if (image.bytes.empty()) locate_image(image, path, result.files, locator);
    }
    settle_cut_outs(source.model, path, result.files, locator);
    result.model = std::make_shared<Model>(std::move(source.model));
  } catch (const Refusal& refusal) {
    result.refusal = refusal.diagnostic;
  }
  for (Diagnostic diagnostic : log.items()) {
    diagnostic.place.file = locator.shown(diagnostic.place.file);
    if (diagnostic.severity == Severity::warning) result.warnings.push_back(std::move(diagnostic));
  }
  return result;
}

}  // namespace gg::fo3d_bake
