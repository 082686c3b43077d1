#include "greengames/fit/change.hpp"

#include <fmt/format.h>

#include "greengames/core/text.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t most_names = 6;

std::string fall(const Fall& count, const char* noun, const char* joint) {
  return fmt::format("{} {} {}", counted(count.before, noun), joint, with_commas(count.after));
}

Wording words(const SplitClip& step) {
  return {fmt::format("split the {:.1f} s of clip {} into {}", step.seconds, step.name, listed(step.parts))};
}

Wording words(const DroppedRestTracks& step) {
  return {"dropped " + counted(step.count, "track") + " that held the rest pose"};
}

Wording words(const DroppedControls& step) {
  return {"dropped the motion of " + counted(step.nodes.size(), "rig control") + " that no vertex follows",
          " (" + listed(step.nodes, 3) + "); a node that is kept by name keeps it",
          {Remedy::keep_parts}};
}

Wording words(const RemovedDuplicates& step) {
  std::vector<std::string> copies;
  if (step.images > 0) copies.push_back(counted(step.images, "image"));
  if (step.materials > 0) copies.push_back(counted(step.materials, "material"));
  if (step.meshes > 0) copies.push_back(counted(step.meshes, "mesh", "meshes"));
  return {"removed duplicates: " + listed(copies)};
}

Wording words(const Merged& step) {
  std::vector<std::string> merged;
  for (const auto& [count, noun] :
       {std::pair(step.nodes, "node"), {step.primitives, "primitive"}, {step.skins, "skin"}}) {
    if (count.after < count.before) merged.push_back(fall(count, noun, "into"));
  }
  return {"merged " + listed(merged)};
}

Wording words(const Simplified& step) { return {"simplified " + fall(step.triangles, "triangle", "to")}; }

Wording words(const RemovedIdleNodes& step) {
  return {"removed " + counted(step.nodes.size(), "node") + " that no vertex follows",
          ": " + listed(step.nodes, most_names)};
}

Wording words(const SharedBones& step) {
  return {"shared " + counted(step.bones, "bone") + " between " + counted(step.skins, "skin")};
}

Wording words(const FoldedJoints& step) {
  if (step.joints.empty()) return {"bound every skin in the rest pose"};
  return {"folded " + counted(step.joints.size(), "joint") + " into their parents",
          ": " + listed(step.joints, most_names)};
}

Wording words(const BoundRigidParts& step) {
  return {"bound " + counted(step.count, "rigid part") + " to bones, so that they share primitives"};
}

Wording words(const DroppedEffects& step) {
  return {"dropped the unlit shading or strong emission of " + counted(step.materials, "material")};
}

Wording words(const MovedColorsToVertices& step) {
  return {"merged " + fall(step.materials, "material", "into") + " with vertex colours"};
}

Wording words(const PackedOcclusion& step) {
  return {"packed " + counted(step.maps, "occlusion map") + " with roughness"};
}

Wording words(const DroppedMaps& step) {
  return {"dropped " + counted(step.count, "map") + " with UVs of their own, which no atlas can share"};
}

Wording words(MadeStatesAlike /*step*/) {
  return {"made every material double-sided and smooth, with one alpha cutoff"};
}

Wording words(const AddedTriangles& step) {
  return {"added " + counted(step.count, "triangle") + " where textures repeat"};
}

Wording words(const BuiltAtlas& step) {
  return {fmt::format("put {} on a {}x{} {}", counted(step.materials, "material"), step.size.width, step.size.height,
                      step.textured ? "atlas" : "palette"),
          step.least_scale < 1 ? fmt::format(", at no less than {:.0f}% of their size", 100 * step.least_scale) : ""};
}

Wording words(QuantizedVertices /*step*/) { return {"quantised the vertices"}; }

Wording words(const ReducedKeys& step) {
  return {step.keys.after < step.keys.before ? "reduced " + fall(step.keys, "key", "to") : "quantised the keys"};
}

Wording words(const EncodedImage& step) {
  const auto [before, after] = std::pair(step.before, step.after);
  const bool resized = before.width != after.width || before.height != after.height;
  return {fmt::format(
      "encoded image {}{} as {}", step.name,
      resized ? fmt::format(", resized from {}x{} to {}x{},", before.width, before.height, after.width, after.height)
              : "",
      step.quality == 0 ? fmt::format("lossless {}", name_of(step.format))
                        : fmt::format("{} of quality {}", name_of(step.format), step.quality))};
}

Wording words(const DroppedCargo& step) {
  constexpr std::array<std::pair<const char*, const char*>, cargo_kinds> nouns{
      {{"camera", "cameras"},
       {"light", "lights"},
       {"set of extras", "sets of extras"},
       {"set of lines or points", "sets of lines or points"},
       {"further UV set", "further UV sets"},
       {"custom vertex attribute", "custom vertex attributes"},
       {"material variant", "material variants"},
       {"material extension", "material extensions"}}};
  std::vector<std::string> lost;
  for (const auto& [kind, count] : step.counts) {
    const auto [one, many] = nouns[static_cast<std::size_t>(kind)];
    lost.push_back(counted(count, one, many));
  }
  return {"left out " + listed(lost), ", for which the profile has no room"};
}

Wording words(const BakedMorphs& step) {
  std::vector<std::string> named = step.targets;
  std::erase(named, "");
  return {"held " + counted(step.targets.size(), "morph target") + " at rest",
          named.empty() ? "" : ": " + listed(named, most_names)};
}

Wording words(KeptFourInfluences /*step*/) { return {"kept the four strongest bones of each vertex"}; }

Wording words(const RemovedSkins& step) {
  return {"removed " + counted(step.count, "skeleton"), ", so clips no longer bend the mesh"};
}

Wording words(const StilledNodes& step) {
  return {"dropped the motion of " + counted(step.nodes.size(), "node"), ": " + listed(step.nodes, most_names)};
}

Wording words(const FlattenedMaps& step) {
  constexpr std::array sentences{"turned the colour maps of {} into vertex colours",
                                 "averaged the metal and roughness maps of {}", "dropped the normal maps of {}",
                                 "dropped the occlusion maps of {}", "averaged the emission maps of {}"};
  return {
      fmt::format(fmt::runtime(sentences[static_cast<std::size_t>(step.slot)]), counted(step.materials, "material"))};
}

Wording words(const MergedUnlikeMaterials& step) {
  return {"merged " + fall(step.materials, "material", "into") + ", though their surfaces differ"};
}

Wording words(const DroppedUnusedUvs& step) {
  return {"left out the UVs of " + counted(step.primitives, "primitive") + " with no map",
          "; a profile that does not compact keeps them",
          {Remedy::profile}};
}

Wording words(const DroppedFlatNormals& step) {
  return {"left out the normals of " + counted(step.primitives, "flat-shaded primitive"), ", which loaders make again"};
}

Wording words(const Baked& step) {
  return {"baked " + counted(step.materials, "material") + " onto new maps",
          fmt::format(", {} of {}x{}", counted(step.pages, "set"), step.side, step.side)};
}

Wording words(const ThinnedFoliage& step) {
  return {fmt::format("thinned {} to {} larger ones", counted(step.leaves.before, "leaf", "leaves"),
                      with_commas(step.leaves.after))};
}

Wording words(const VisibleLoss& step) {
  constexpr float unseen = 3, slight = 12, plain = 28;
  const char* verdict = step.percent < unseen       ? "looks the same as its source"
                        : step.percent < slight     ? "differs from its source only when they are compared closely"
                        : step.percent < plain      ? "differs from its source when they are side by side"
                        : step.percent < gross_loss ? "has plainly lost detail"
                                                    : "has lost much of its look";
  return {"", fmt::format("{} (visible loss {:.1f} of 100)", verdict, step.percent)};
}

}  // namespace

Wording describe(const Step& step) {
  return std::visit([](const auto& one) { return words(one); }, step);
}

}  // namespace gg::fit
