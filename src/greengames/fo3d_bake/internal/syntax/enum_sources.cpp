#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/syntax/settings_file.hpp"

namespace gg::fo3d_bake {
namespace {

constexpr std::size_t most_script_bytes = 16 * limits::mebibyte;

struct Declaration {
  std::string type;
  std::string name;
  std::optional<int> value;
  Place place;
};

bool is_script(const Path& path) {
  constexpr std::array<std::string_view, 8> extensions{".fos", ".as", ".cs", ".h", ".hpp", ".cpp", ".js", ".ts"};
  return std::ranges::contains(extensions, lower_extension(path));
}

/// In order of their paths.
std::vector<Path> scripts_at(const Path& path, const Locator& locator) {
  if (!locator.files.is_folder(path)) return {path};
  return locator.files_below(path, {}, is_script);
}

/// The words of a line up to its comment, with `=` as one of its own.
std::vector<std::string_view> words_of(std::string_view line) {
  line = line.substr(0, line.find("//"));
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = line.find_first_not_of(" \t;,", at)) != std::string_view::npos;) {
    const std::size_t end = line[at] == '=' ? at + 1 : line.find_first_of(" \t;,=", at);
    at += words.emplace_back(line.substr(at, end - at)).size();
  }
  return words;
}

void read_script(std::string_view text, const std::string& file, std::vector<Declaration>& found, Diagnostics& log) {
  constexpr std::string_view mark = "///@";
  if (text.contains('\0')) {
    return log.error(Code::malformed_settings, {file}, "this source of enums is saved as UTF-16, or is not text",
                     "save it as UTF-8");
  }
  int line = 1;
  for (std::size_t at = 0, counted_to = 0; (at = text.find(mark, at)) != std::string_view::npos; at += mark.size()) {
    line += static_cast<int>(std::ranges::count(text.substr(counted_to, at - counted_to), '\n'));
    counted_to = at;
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
    if (before != std::string_view::npos && text[before] != '\n' && text[before] != '\r') continue;
    const std::string_view rest = text.substr(at + mark.size());
    const std::vector<std::string_view> words = words_of(rest.substr(0, rest.find_first_of("\r\n")));
    if (words.empty() || words[0] != "Enum") continue;
    const std::optional<int> value =
        words.size() == 5 && words[3] == "=" ? fo3d::parse_integer(words[4], {.enums = {}}) : std::nullopt;
    if (words.size() == 3 || value) {
      found.push_back({std::string(words[1]), std::string(words[2]), value, {file, line}});
    } else {
      log.warning(Code::malformed_settings, {file, line}, "this enum declaration is not understood, and is left out",
                  "write it as ///@ Enum Type Name = 4, with or without the number");
    }
  }
}

}  // namespace

std::optional<int> declare_enum(fo3d::Settings& settings, std::string_view type, std::string_view name, int value) {
  settings.closed_states |= type == fo3d::state_enum;
  settings.closed_actions |= type == fo3d::action_enum;
  const int first = settings.enums[std::string(type)].emplace(name, value).first->second;
  return first == value ? std::nullopt : std::optional(first);
}

std::vector<std::string> read_enum_sources(std::span<const Path> sources, FileCache& cache, fo3d::Settings& settings,
                                           Diagnostics& log) {
  std::vector<std::string> files;
  std::set<Path> seen;
  std::vector<Declaration> found;
  for (const Path& source : sources) {
    for (const Path& script : scripts_at(source, cache.locator)) {
      if (!seen.insert(script).second) continue;
      cache.stamp(files.emplace_back(script.string()));
      const Bytes bytes = cache.host.files().read(script, most_script_bytes);
      read_script(without_bom(as_text(bytes)), cache.locator.shown(script), found, log);
    }
  }
  std::ranges::stable_partition(found, [](const Declaration& one) { return one.value.has_value(); });
  std::map<std::string_view, std::int64_t> next;
  for (const Declaration& one : found) {
    const fo3d::Enum& members = settings.enums[one.type];
    if (!one.value && members.contains(one.name)) continue;
    if (!one.value && !next.contains(one.type))
      next[one.type] = members.empty() ? 0 : std::int64_t{std::ranges::max(members | std::views::values)} + 1;
    const std::int64_t value = one.value ? *one.value : next[one.type]++;
    if (value > std::numeric_limits<int>::max()) {
      log.error(Code::malformed_settings, one.place, fmt::format("{}::{} would pass 32 bits", one.type, one.name),
                "give it a number");
    } else if (const std::optional<int> first = declare_enum(settings, one.type, one.name, static_cast<int>(value))) {
      log.error(Code::malformed_settings, one.place, fmt::format("{}::{} is already {}", one.type, one.name, *first),
                "use another name, or that number");
    }
  }
  return files;
}

}  // namespace gg::fo3d_bake
