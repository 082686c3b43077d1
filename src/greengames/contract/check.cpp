#include "greengames/contract/check.hpp"

#include <set>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"

namespace gg::contract {
namespace {

constexpr Rule nothing_to_draw{Code::nothing_to_draw, "export a model whose scene holds a mesh of triangles", {}};
constexpr Rule draws_nothing{nothing_to_draw.code, nothing_to_draw.fix, {}, Severity::warning};

/// Null for the limits that another rule reports, with their place.
const char* fix_for(Limit limit) {
  switch (limit) {
      // clang-format off
    case Limit::bytes: return "{}, which compacts it to fit";
    case Limit::triangles: return "{}, which simplifies it to fit";
    case Limit::nodes: return "{}, which folds the nodes that nothing moves";
    case Limit::primitives: return "{}, which joins primitives";
    case Limit::materials: return "{}, which merges materials";
    case Limit::images: return "{}, which combines images";
    case Limit::skins: return "{}, which merges skeletons";
    case Limit::joints: return "{}, which folds the least visible bones";
    case Limit::clips: return "{}, choosing the clips to keep";
    case Limit::morphs: return "{}, which bakes the morph targets that show least";
    case Limit::image_side: case Limit::clip_seconds: break;
      // clang-format on
  }
  return nullptr;
}

void check_limits(Inspection& inspection) {
  const profile::Amounts used = usage_of(inspection.stats);
  for (const auto& [limit, name, code] : profile::all_limits()) {
    if (used[limit] <= inspection.profile[limit] || fix_for(limit) == nullptr) continue;
    if (limit == Limit::morphs && !inspection.allows_morphs()) continue;  // Each is reported where it stands.
    inspection.findings.add({code, fix_for(limit)}, top, "{} {}; the limit is {}", with_commas(used[limit]), name,
                            with_commas(inspection.profile[limit]));
  }
}

/// Whether `version` is two numbers, "major.minor", that come to no more than 2.0.
bool is_at_most_two(std::string_view version) {
  const std::size_t dot = version.find('.');
  if (dot == 0 || dot == std::string_view::npos || dot + 1 == version.size()) return false;
  const std::string_view minor = version.substr(dot + 1);
  const std::string_view major = version.substr(0, dot).substr(std::min(version.find_first_not_of('0'), dot - 1));
  const bool is_two = major == "2";
  return (is_two || major == "1" || major == "0") &&
         minor.find_first_not_of(is_two ? "0" : "0123456789") == std::string_view::npos;
}

/// A later minor version only adds to glTF 2.0, so other engines may take it.
void check_asset(Object& root, Inspection& inspection) {
  bool is_version_two = false;
  root.child("asset", Need::optional, [&](Object& asset) {
    const std::string_view version = asset.string("version").value_or("");
    const bool is_minor = version.size() > 2 && version.starts_with("2.") &&
                          version.find_first_not_of("0123456789", 2) == std::string_view::npos;
    is_version_two = inspection.profile.whole ? is_minor : version == "2.0";
    asset.string("copyright");
    asset.string("generator");
    if (const auto least = asset.string("minVersion"); least && !is_at_most_two(*least)) {
      asset.fault("minVersion", "is \"{}\"; it must be a version up to 2.0", *least);
    }
  });
  if (!is_version_two) inspection.findings.add(bad_container, top, "/asset/version must be \"2.0\"");
}

std::set<std::string_view> read_extension_names(Object& root, std::string_view key) {
  std::set<std::string_view> names;
  for (const Json item : root.list(key).items()) {
    const std::optional<std::string_view> name = item.string();
    if (!name || !names.insert(*name).second) root.fault(key, "must hold names, each once");
  }
  return names;
}

void check_declared_extensions(Object& root, Inspection& inspection) {
  const std::set<std::string_view> used = read_extension_names(root, "extensionsUsed");
  const std::set<std::string_view> required = read_extension_names(root, "extensionsRequired");
  for (const std::string_view name : used) {
    const Where list = top.at("extensionsUsed");
    if (!inspection.check_allowed(name, list.at(name))) continue;
    inspection.declared.insert(name);
    if (name == extension::quantization && !required.contains(name)) {
      root.fault("extensionsRequired", "must list {}, which cannot be optional", name);
    }
  }
  for (const std::string_view name : required) {
    const Where list = top.at("extensionsRequired");
    if (inspection.profile.unlisted == profile::Unlisted::optional && !inspection.lists(name)) {
      inspection.findings.add(foreign_extension, list, "the extension {} may be used, but not required", name);
    }
    if (used.contains(name)) continue;
    inspection.check_allowed(name, list);
    root.fault("extensionsRequired", "lists {}, but extensionsUsed does not", name);
  }
}

void check_json(std::string_view text, Inspection& inspection) {
  Findings& findings = inspection.findings;
  std::optional<JsonDocument> json;
  try {
    json.emplace(text, "", bad_container.code);
  } catch (const Refusal& refusal) {
    const Diagnostic& cause = refusal.diagnostic;
    return findings.add(bad_container, top, "{}, at line {}, column {} of the JSON chunk", cause.message,
                        cause.place.line, cause.place.column);
  }
  if (!json->root().is_object()) return findings.add(bad_container, top, "the JSON chunk is not an object");

  Object::visit(inspection, json->root(), top, [&](Object& root) {
    check_asset(root, inspection);
    check_declared_extensions(root, inspection);
    for (const auto check : {check_buffers, check_accessors, check_textures, check_materials, check_cameras_and_lights,
                             check_meshes, check_hierarchy, check_animations}) {
      check(root, inspection);
    }
  });
  check_values(inspection);
  if (!inspection.draws && !findings.has_error(bad_structure.code)) {
    findings.add(inspection.profile.whole ? draws_nothing : nothing_to_draw, top, "the model has no triangle to draw");
  }
}

}  // namespace

profile::Amounts usage_of(const Stats& stats) {
  float longest = 0;
  for (const ClipInfo& clip : stats.clips) longest = std::max(longest, clip.seconds);
  return {{stats.bytes, stats.triangles, stats.nodes, stats.primitives, stats.materials, stats.images, stats.image_side,
           stats.skins, stats.joints, stats.clips.size(), profile::whole_seconds(longest), stats.morphs}};
}

Stats check_glb(ByteView glb, const std::string& file, Diagnostics& problems, const profile::Profile& profile) {
  Inspection inspection{{profile}};
  inspection.stats.bytes = glb.size();
  if (profile.whole) inspection.most_entries = std::max(longest_list, glb.size() / bytes_per_list_entry);
  const std::optional<std::string_view> json = check_container(glb, inspection);
  // A game's model whose JSON alone is twice the limit on bytes gets no other check.
  if (json && (profile.whole || json->size() / 2 <= profile[Limit::bytes])) check_json(*json, inspection);
  check_limits(inspection);
  inspection.findings.report(file, profile.name == profile::contract.name, problems);
  return std::move(inspection.stats);
}

}  // namespace gg::contract
