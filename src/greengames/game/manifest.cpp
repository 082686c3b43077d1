#include "greengames/game/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr auto known_apis = std::to_array<std::string_view>({"1.0", "1.1", current_api});

}  // namespace

std::optional<Diagnostic> version_fault(Json root) {
  const std::optional<std::int64_t> format = root["formato"].integer();
  const std::optional<std::string_view> api = root["api"].string();
  std::string message;
  if (format && *format != format_version) {
    message = fmt::format("formato is {}; this greengames reads formato {}", *format, format_version);
  } else if (api && !std::ranges::contains(known_apis, *api)) {
    message = fmt::format("api is {}; this greengames knows {} to {}", quote(*api), known_apis.front(), current_api);
  } else {
    return std::nullopt;
  }
  return Diagnostic{
      Severity::error, Code::unknown_game_version, {}, message, "use a newer greengames, or correct the version"};
}

Manifest read_manifest(std::string_view text, Diagnostics& problems) {
  Manifest manifest;
  attempt(problems, [&] {
    const JsonDocument document = parse_json(text, manifest_path, Code::malformed_manifest);
    const Json root = document.root();
    if (std::optional<Diagnostic> fault = version_fault(root)) {
      fault->place = document.place_of(root[root["formato"].integer() == format_version ? "api" : "formato"]);
      throw Refusal(*fault);
    }
    const Fields read{document, problems, Code::malformed_manifest, Code::unknown_manifest_key, Severity::warning};
    if (!read.object(root, "the manifest", {"formato", "api", "id", "titulo"})) return;
    read.require(root, "the manifest", {"formato", "api", "id", "titulo"});
    if (root["formato"].exists() && !root["formato"].integer()) read.mismatch(root["formato"], "formato", "1");
    manifest.api = read.text(root["api"], "api").value_or(manifest.api);
    manifest.title = read.text(root["titulo"], "titulo").value_or("");
    const std::optional<std::string> id = read.text(root["id"], "id");
    if (id && !is_valid_id(*id)) {
      read.mismatch(root["id"], "id", fmt::format("1 to {} lower-case letters, digits and hyphens", limits::id_length));
    }
    manifest.id = id.value_or("");
  });
  return manifest;
}

void check_allows_assets(const Manifest& manifest, Diagnostics& problems) {
  if (manifest.api == current_api) return;
  problems.error(Code::assets_need_newer_api, {manifest_path},
                 fmt::format("api is {}, but models, textures and sounds need {}", quote(manifest.api), current_api),
                 fmt::format(R"(declare "api": "{}")", current_api));
}

std::string write_manifest(const Manifest& manifest) {
  const auto string = [](std::string_view text) { return JsonWriter().value(text).text(); };
  return fmt::format("{{\n  \"formato\": {},\n  \"api\": {},\n  \"id\": {},\n  \"titulo\": {}\n}}\n", format_version,
                     string(manifest.api), string(manifest.id), string(manifest.title));
}

}  // namespace gg::game
