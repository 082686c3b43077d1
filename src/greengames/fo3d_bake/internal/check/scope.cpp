#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/check/project.hpp"

namespace gg::fo3d_bake {

bool Scope::require_file(const std::string& name, fo3d::Origin at, std::string_view what) {
  const bool exists = look_for(name);
  if (!exists) report.missing(at, what, name);
  return exists;
}

const Model* Scope::peek_model(const std::string& name) {
  if (name.empty() || !look_for(name)) return nullptr;
  const ModelFile& file = project.cache.model(project.model_key(name));
  unit.files.insert_range(file.files);
  return file.model.get();
}

const Model* Scope::require_model(const fo3d::Word& file, std::string_view what) {
  if (!require_file(file.text, file.origin, what)) return nullptr;
  const ModelFile& read = project.cache.model(project.model_key(file.text));
  for (const Diagnostic& warning : read.warnings) unit.log.emplace_back(warning).blame = report.blame;
  if (!read.model) {
    report.of_resource().error(Code::resource_unreadable, file.origin,
                               fmt::format("the {} \"{}\" is refused ({}): {}", what, file.text,
                                           name_of(read.refusal.code), read.refusal.message),
                               read.refusal.fix, read.refusal.remedies);
  }
  return peek_model(file.text);
}

}  // namespace gg::fo3d_bake
