#include "greengames/script_check/internal/imports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::script_check {

bool is_data(std::string_view path) { return lower_extension(path) == ".json"; }

Place place_of_import(const Sources& sources, std::string_view importer, std::string_view specifier) {
  Place place{std::string(importer)};
  const auto source = sources.find(importer);
  if (source == sources.end()) return place;
  const std::string_view text = source->second;
  const std::size_t at =
      std::min(text.find(fmt::format("'{}'", specifier)), text.find(fmt::format("\"{}\"", specifier)));
  if (at != std::string_view::npos) place.line = 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
  return place;
}

std::string resolve_import(const Sources& sources, std::string_view importer, std::string_view specifier) {
  const Path folder = Path(sources.contains(importer) ? importer : entry_path).parent_path();
  const bool relative = specifier.starts_with("./") || specifier.starts_with("../");
  std::string path = (folder / specifier).lexically_normal().generic_string();
  if (relative && sources.contains(path)) return path;

  std::vector<std::string> choices;
  for (const auto& [other, text] : sources) {
    const std::string route = Path(other).lexically_relative(folder).generic_string();
    if (other != importer) choices.push_back(route.starts_with("../") ? route : "./" + route);
  }
  const char* cause = !path.starts_with("scripts/") ? "is outside scripts/"
                      : relative                    ? "does not exist"
                                                    : "does not start with ./ or ../, and a game has no packages";
  const std::string with_extension =
      suggestion(std::string(specifier) + ".js", choices, "import one of the game's own scripts");
  throw Refusal(Code::bad_script_import, place_of_import(sources, importer, specifier),
                fmt::format("the import \"{}\" {}; the scripts are: {}", specifier, cause,
                            choices.empty() ? "only this one" : listed(choices)),
                suggestion(specifier, choices, with_extension));
}

}  // namespace gg::script_check
