#include "greengames/contract/check.hpp"

#include <set>

#include "greengames/contract/internal/rules/document.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"

namespace gg::contract {
namespace {

/// A file with more JSON than this is far past the size limit, and nothing else of it is checked.
constexpr std::size_t max_json_bytes = 2 * limits::model_bytes;

constexpr Rule nothing_to_draw{Code::nothing_to_draw, "export a model whose scene holds a mesh of triangles"};

struct Limit {
  const char* what;
  std::size_t (*used)(const Stats&);
  std::size_t most;
  Rule rule;  ///< No code where the rule that finds the place reports it.
};

template <auto member>
std::size_t field(const Stats& stats) {
  return stats.*member;
}

constexpr auto model_limits = std::to_array<Limit>({
    {"bytes",
     field<&Stats::bytes>,
     limits::model_bytes,
     {Code::model_too_heavy, "import it with `greengames importar`, which compacts it to fit"}},
    {"triangles",
     field<&Stats::triangles>,
     limits::model_triangles,
     {Code::too_many_triangles, "import it with `greengames importar`, which simplifies it to fit"}},
    {"nodes",
     field<&Stats::nodes>,
     limits::nodes,
     {Code::too_many_nodes, "import it with `greengames importar`, which folds the nodes that nothing moves"}},
    {"primitives",
     field<&Stats::primitives>,
     limits::primitives,
     {Code::bad_primitives, "import it with `greengames importar`, which joins primitives"}},
    {"materials",
     field<&Stats::materials>,
     limits::materials,
     {Code::too_many_materials, "import it with `greengames importar`, which merges materials"}},
    {"images",
     field<&Stats::images>,
     limits::images,
     {Code::bad_images, "import it with `greengames importar`, which combines images"}},
    {"pixels on an image's side", field<&Stats::image_side>, limits::image_side, {}},
    {"skeletons",
     field<&Stats::skins>,
     limits::skins,
     {Code::too_many_bones, "import it with `greengames importar`, which merges skeletons"}},
    {"bones in a skeleton",
     field<&Stats::joints>,
     limits::joints,
     {Code::too_many_bones, "import it with `greengames importar`, which folds the least visible bones"}},
    {"clips",
     [](const Stats& stats) { return stats.clips.size(); },
     limits::clips,
     {Code::bad_clips, "import it with `greengames importar`, choosing clips with --clips"}},
});

void check_limits(Document& document) {
  for (const Limit& limit : model_limits) {
    const std::size_t used = limit.used(document.stats);
    if (used <= limit.most || limit.rule.code == Code{}) continue;
    document.findings.add(limit.rule, top, "{} {}; the limit is {}", with_commas(used), limit.what,
                          with_commas(limit.most));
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

void check_asset(Object& root, Findings& findings) {
  bool is_version_two = false;
  root.child("asset", Need::optional, [&](Object& asset) {
    is_version_two = asset.string("version") == "2.0";
    asset.string("copyright");
    asset.string("generator");
    if (const auto least = asset.string("minVersion"); least && !is_at_most_two(*least)) {
      asset.fault("minVersion", "is \"{}\"; it must be a version up to 2.0", *least);
    }
  });
  if (!is_version_two) findings.add(bad_container, top, "/asset/version must be \"2.0\"");
}

std::set<std::string_view> read_extension_names(Object& root, std::string_view key) {
  std::set<std::string_view> names;
  for (const Json item : root.list(key).items()) {
    const std::optional<std::string_view> name = item.string();
    if (!name || !names.insert(*name).second) root.fault(key, "must hold names, each once");
  }
  return names;
}

void check_declared_extensions(Object& root, Document& document) {
  const std::set<std::string_view> used = read_extension_names(root, "extensionsUsed");
  const std::set<std::string_view> required = read_extension_names(root, "extensionsRequired");
  for (const std::string_view name : used) {
    const Where list = top.at("extensionsUsed");
    const std::optional<Extension> extension = document.allowed_extension(name, list.at(name));
    if (extension) document.declared.push_back(*extension);
    if (extension == Extension::quantization && !required.contains(name)) {
      root.fault("extensionsRequired", "must list {}, which cannot be optional", name);
    }
  }
  for (const std::string_view name : required) {
    if (used.contains(name)) continue;
    document.allowed_extension(name, top.at("extensionsRequired"));
    root.fault("extensionsRequired", "lists {}, but extensionsUsed does not", name);
  }
}

void check_json(std::string_view text, Document& document) {
  Findings& findings = document.findings;
  std::optional<JsonDocument> json;
  try {
    json.emplace(text, "", bad_container.code);
  } catch (const Refusal& refusal) {
    const Diagnostic& cause = refusal.diagnostic;
    return findings.add(bad_container, top, "{}, at line {}, column {} of the JSON chunk", cause.message,
                        cause.place.line, cause.place.column);
  }
  if (!json->root().is_object()) return findings.add(bad_container, top, "the JSON chunk is not an object");

  Object::visit(document, json->root(), top, [&](Object& root) {
    check_asset(root, findings);
    check_declared_extensions(root, document);
    for (const auto check : {check_buffers, check_materials, check_meshes, check_hierarchy, check_animations}) {
      check(root, document);
    }
  });
  check_values(document);
  if (!document.draws && !findings.has_error(bad_structure.code)) {
    findings.add(nothing_to_draw, top, "the model has no triangle to draw");
  }
}

}  // namespace

std::vector<Usage> usage_of(const Stats& stats) {
  std::vector<Usage> usage;
  usage.reserve(model_limits.size());
  for (const Limit& limit : model_limits) usage.push_back({limit.what, limit.used(stats), limit.most});
  return usage;
}

Stats check_glb(ByteView glb, const std::string& file, Diagnostics& problems) {
  Document document;
  document.stats.bytes = glb.size();
  const std::optional<std::string_view> json = check_container(glb, document);
  if (json && json->size() <= max_json_bytes) check_json(*json, document);
  check_limits(document);
  document.findings.report(file, problems);
  return std::move(document.stats);
}

}  // namespace gg::contract
