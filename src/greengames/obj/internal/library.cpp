#include "greengames/obj/internal/library.hpp"

#include <fmt/format.h>

#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/obj/internal/parse.hpp"
#include "greengames/obj/line.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::obj {

void Library::open(std::string_view names) {
  if (!statements_.insert(names).second || read(names)) return;
  // The statement lists several files, unless it is one name with spaces. Renaming a model leaves it out of date.
  bool found = false;
  for (Line line(names); !line.done();) found |= read(line.word());
  if (found) return;
  if (read(namesake())) return log_.note(fmt::format("used {} for material file \"{}\"", namesake(), as_utf8(names)));
  warned_ = true;
  log_.warning(Code::obj_materials_missing, {options_.file},
               fmt::format("material file \"{}\" was not found, so the model is plain grey{}", as_utf8(names),
                           options_.places_searched ? "; " + options_.places_searched(as_utf8(names)) : ""),
               "put that file beside the model, and import it again");
}

std::string Library::namesake() const { return Path(options_.file).stem().string() + ".mtl"; }

bool Library::read(std::string_view name) {
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  if (lower_extension(name) != ".mtl" || !options_.load_materials) return false;
  const std::optional<MaterialFile> found = options_.load_materials(as_utf8(name));
  if (!found || !files_.insert(found->file).second) return found.has_value();

  std::vector<Statements> materials = parse_materials(readable_text(as_text(found->bytes), found->file));
  warn_of_encoding(found->file, materials);
  for (Statements& stated : materials) {
    Entry& entry = entries_[as_utf8(stated.name)];
    entry.stated = std::move(stated);
  }
  return true;
}

void Library::warn_of_encoding(const std::string& file, std::span<const Statements> materials) {
  std::vector<std::string> names;
  for (const Statements& stated : materials) {
    if (!is_valid_utf8(stated.name)) names.push_back(as_utf8(stated.name));
    for (const auto& [keyword, map] : stated.maps) {
      if (!is_valid_utf8(map.path)) names.push_back(as_utf8(map.path));
    }
  }
  if (names.empty()) return;
  log_.warning(Code::not_utf8, {file}, "it is not UTF-8, and was read as Windows-1252: " + printable(listed(names, 4)),
               "if those names look wrong, save the file as UTF-8");
}

Surface Library::use(std::string_view name, bool for_vertex_colors) {
  if (!name.empty() && statements_.empty() && statements_.insert("").second && read(namesake())) {
    log_.note(fmt::format("used {} for its materials", namesake()));
  }
  auto found = entries_.find(as_utf8(name));
  if (found == entries_.end()) {
    if (!name.empty() && !files_.empty() && !std::exchange(warned_, true)) {
      log_.warning(Code::obj_materials_missing, {options_.file},
                   fmt::format("material \"{}\" is not in its material file, so it is plain grey", as_utf8(name)),
                   "export the OBJ and MTL files again, together");
    }
    found = entries_.emplace(as_utf8(name), Entry{{.name = std::string(name)}}).first;
    if (for_vertex_colors) found->second.stated.values["kd"] = vec3(1);
  }
  Entry& entry = found->second;
  if (entry.surface.material == none) entry.surface = add_surface(entry.stated, maker_, options_.profile);
  return entry.surface;
}

}  // namespace gg::obj
