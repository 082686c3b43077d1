#include "greengames/game/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr auto known_apis = std::to_array<std::string_view>({"1.0", "1.1", current_api});

/// False, with a fault, where there are more than `most`.
bool has_at_most(const Fields& read, Json value, std::string_view what, std::size_t most) {
  if (value.size() <= most) return true;
  read.fault(value, fmt::format("{} {}; the limit is {}", with_commas(value.size()), what, most), "use fewer");
  return false;
}

void add_control(const Fields& read, Json value, Action& action) {
  const std::optional<std::string> name = read.text(value, "a control");
  if (const std::optional<Control> control = name.and_then(control_named)) {
    action.controls.push_back(*control);
  } else if (name) {
    const std::vector<std::string> known = control_names();
    read.fault(value, fmt::format("there is no control {}; there are: {}", quote(*name), listed(known, known.size())),
               suggestion(*name, known, "choose one of those"));
  }
}

std::vector<Action> read_actions(const Fields& read, Json value) {
  if (value.exists() && !value.is_object()) read.mismatch(value, "acciones", R"(an object: { "atacar": ["F"] })");
  std::vector<Action> actions;
  if (!has_at_most(read, value, "actions", max_actions)) return actions;
  for (const auto [name, controls] : value.members()) {
    if (name.empty() || name.size() > limits::id_length || std::ranges::contains(actions, name, &Action::name)) {
      read.fault(controls, fmt::format("an action is called {}", quote(name)),
                 fmt::format("give each a name of its own, of 1 to {} bytes", limits::id_length));
    }
    Action& action = actions.emplace_back(std::string(name));
    if (controls.string()) {
      add_control(read, controls, action);
    } else if (has_at_most(read, controls, "controls for one action", max_controls)) {
      for (const Json control : read.list(controls, name)) add_control(read, control, action);
    }
  }
  return actions;
}

std::vector<std::string> read_scene_ids(const Fields& read, Json value) {
  std::vector<std::string> ids;
  for (const Json item : read.list(value, "escenas")) {
    const std::optional<std::string> id = read.text(item, "a scene's id");
    if (id && !is_valid_id(*id))
      read.mismatch(item, "a scene's id",
                    R"(the name of a file in escenas/, without ".json", in lower-case letters, digits and hyphens)");
    if (!id || !is_valid_id(*id) || *id == main_scene || std::ranges::contains(ids, *id)) continue;
    if (ids.size() + 1 == max_scenes) {
      read.fault(item, fmt::format("more than {} scenes, which is the limit", max_scenes), "use fewer");
      break;
    }
    ids.push_back(*id);
  }
  return ids;
}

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
    if (!read.object(root, "the manifest", {"formato", "api", "id", "titulo", "acciones", "escenas"})) return;
    read.require(root, "the manifest", {"formato", "api", "id", "titulo"});
    if (root["formato"].exists() && !root["formato"].integer()) read.mismatch(root["formato"], "formato", "1");
    manifest.api = read.text(root["api"], "api").value_or(manifest.api);
    manifest.title = read.text(root["titulo"], "titulo").value_or("");
    const std::optional<std::string> id = read.text(root["id"], "id");
    if (id && !is_valid_id(*id)) {
      read.mismatch(root["id"], "id", fmt::format("1 to {} lower-case letters, digits and hyphens", limits::id_length));
    }
    manifest.id = id.value_or("");
    manifest.actions = read_actions(read, root["acciones"]);
    manifest.scenes = read_scene_ids(read, root["escenas"]);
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
