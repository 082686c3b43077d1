#include "greengames/obj/internal/library.hpp"

#include <fmt/format.h>

#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/obj/internal/parse.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::obj {
namespace {

/// One number is a grey.
void read_color(Line& line, vec3& color) {
  if (const auto red = line.number()) color = {*red, line.number().value_or(*red), line.number().value_or(*red)};
}

}  // namespace

void Library::open(std::string_view names) {
  if (!statements_.insert(names).second || read(names)) return;
  // The statement lists several files, unless it is one name with spaces. Renaming a model leaves it out of date.
  bool found = false;
  for (Line line(names); !line.done();) found |= read(line.word());
  if (found) return;
  if (read(namesake())) return log_.note(fmt::format("used {} for material file \"{}\"", namesake(), names));
  warned_ = true;
  log_.warning(Code::obj_materials_missing, {options_.file},
               fmt::format("material file \"{}\" was not found, so the model is plain grey{}", names,
                           options_.places_searched ? "; " + options_.places_searched(names) : ""),
               "put that file beside the model, and import it again");
}

std::string Library::namesake() const { return Path(options_.file).stem().string() + ".mtl"; }

bool Library::read(std::string_view name) {
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  if (lower_extension(name) != ".mtl" || !options_.load_materials) return false;
  const std::optional<MaterialFile> found = options_.load_materials(name);
  if (!found || !files_.insert(found->file).second) return found.has_value();

  std::string_view text = readable_text(as_text(found->bytes), found->file);
  const char breaker = Line::breaker_of(text);
  for (Entry* entry = nullptr; !text.empty();) {
    Line line = Line::take(text, breaker);
    const std::string keyword = ascii_lower(line.word());
    if (keyword == "newmtl") {
      entry = &entries_[std::string(line.rest())];
      entry->classic.name = line.rest();
    } else if (entry != nullptr) {
      read_statement(*entry, keyword, line);
    }
  }
  return true;
}

void Library::read_statement(Entry& entry, const std::string& keyword, Line& line) {
  ClassicMaterial& material = entry.classic;
  Surface unused;
  if (keyword == "kd") read_color(line, material.diffuse);
  if (keyword == "ke") read_color(line, material.emissive);
  if (keyword == "ks") read_color(line, material.specular);
  if (keyword == "ns") material.shininess = line.number().value_or(0);
  if (keyword == "d") material.opacity = line.number().value_or(1);
  if (keyword == "tr" && material.opacity == 1) material.opacity = 1 - line.number().value_or(0);
  if (keyword == "pr") material.roughness = line.number();
  if (keyword == "pm") material.metallic = line.number().value_or(0);
  if (keyword == "map_kd") material.color_map = read_map(line, entry.surface);
  if (keyword == "map_ke") material.emissive_map = read_map(line, unused);
  if (keyword == "map_pr") material.maps.roughness = read_map(line, unused);
  if (keyword == "map_pm") material.maps.metalness = read_map(line, unused);
  if (keyword == "map_d") material.maps.opacity = read_map(line, unused);
  if (keyword == "norm" || keyword == "map_kn") material.normal_map = read_map(line, unused);
  if (keyword == "bump" || keyword == "map_bump") material.maps.bump = read_map(line, unused);
}

Texture Library::read_map(Line& line, Surface& placement) {
  Texture texture;
  for (Line ahead = line; ahead.rest().starts_with('-'); line = ahead) {
    const std::string_view option = ahead.word();
    if (ahead.done()) break;  // A file's name may start with a hyphen.
    if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
      const float absent = option == "-s" ? 1 : 0;
      const vec3 values{ahead.number().value_or(absent), ahead.number().value_or(absent),
                        ahead.number().value_or(absent)};
      if (option == "-s") placement.uv_scale = values;
      if (option == "-o") placement.uv_offset = values;
    } else if (ahead.word() == "on" && option == "-clamp") {
      texture.wrap_u = texture.wrap_v = Wrap::clamp;
    }
  }
  if (!line.rest().empty()) texture.image = maker_.image(line.rest());
  return texture;
}

Surface Library::use(std::string_view name, bool for_vertex_colors) {
  if (!name.empty() && statements_.empty() && statements_.insert("").second && read(namesake())) {
    log_.note(fmt::format("used {} for its materials", namesake()));
  }
  auto found = entries_.find(name);
  if (found == entries_.end()) {
    if (!name.empty() && !files_.empty() && !std::exchange(warned_, true)) {
      log_.warning(Code::obj_materials_missing, {options_.file},
                   fmt::format("material \"{}\" is not in its material file, so it is plain grey", valid_utf8(name)),
                   "export the OBJ and MTL files again, together");
    }
    found = entries_.emplace(name, Entry{{.name = std::string(name)}}).first;
    if (for_vertex_colors) found->second.classic.diffuse = vec3(1);
  }
  Entry& entry = found->second;
  if (entry.surface.material == none) entry.surface.material = maker_.add(entry.classic);
  return entry.surface;
}

}  // namespace gg::obj
