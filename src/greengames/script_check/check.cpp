#include "greengames/script_check/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/script_check/engine.hpp"
#include "greengames/script_check/internal/imports.hpp"
#include "greengames/text/json.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::script_check {
namespace {

constexpr std::size_t most_import_faults = 50;

struct Import {
  std::string importer;
  std::string specifier;
  std::string path;
};

std::string property_text(const Engine& engine, const Value& object, const char* key) {
  return text_of(engine.context(),
                 Value(engine.context(), JS_GetPropertyStr(engine.context(), object.get(), key)).get());
}

/// Parses each script on its own, so that one run reports them all, and returns what they import.
std::vector<Import> parse_each(const Sources& sources, Diagnostics& problems) {
  const Engine engine(sources);
  std::vector<Import> imports;
  JS_SetModuleLoaderFunc(
      engine.runtime(),
      [](JSContext* context, const char* importer, const char* specifier, void* found) {
        static_cast<std::vector<Import>*>(found)->push_back({importer, specifier});
        return js_strdup(context, "unread");
      },
      [](JSContext* context, const char* name, void*) { return JS_NewCModule(context, name, nullptr); }, &imports);

  for (const auto& [path, text] : sources) {
    if (is_data(path)) continue;
    const bool parses = !engine.compile(path, text).failed();
    if (engine.is_out_of_memory()) {
      problems.error(Code::script_memory, {path},
                     fmt::format("the scripts need over {} MB just to load", script_memory_bytes / limits::mebibyte),
                     "make them smaller");
      break;
    }
    if (parses) continue;
    const Value error = engine.take_exception();
    Place place = engine.place_in(property_text(engine, error, "stack"));
    place.file = path;
    problems.error(Code::script_syntax, place, "syntax error: " + property_text(engine, error, "message"),
                   "correct the JavaScript at or just before this place");
  }
  return imports;
}

/// Matches imports to exports. QuickJS does that only as the first part of running a module, so one that throws at once
/// is imported ahead of the scripts, which then never run.
class Linker {
 public:
  explicit Linker(Sources sources) : engine_(with_stop(std::move(sources))) {}

  /// QuickJS's words for the first fault, or nothing.
  [[nodiscard]] std::string link(const std::vector<std::string>& paths) const {
    std::string root = "import './stop';";
    for (const std::string& path : paths) root += fmt::format("import {};", JsonWriter().value("../" + path).text());
    JSContext* context = engine_.context();
    Value module = engine_.compile("root", root);
    if (!module.failed() && !Value(context, JS_EvalFunction(context, module.release())).failed()) return {};
    return property_text(engine_, engine_.take_exception(), "message");
  }

  [[nodiscard]] std::vector<std::string> exports_of(const std::string& path) const {
    const Value module = engine_.compile(path, engine_.sources().find(path)->second);
    if (module.failed() || !link({path}).empty()) return {};
    JSContext* context = engine_.context();
    const Value names(context,
                      JS_GetModuleNamespace(context, static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.get()))));
    return keys_of(context, names.get());
  }

 private:
  static Sources with_stop(Sources sources) {
    sources.emplace("scripts/stop", "throw 0");
    return sources;
  }

  Engine engine_;
};

void check_links(const Sources& sources, const std::vector<Import>& imports, Diagnostics& problems) {
  std::vector<std::string> paths;
  for (const auto& [path, text] : sources) {
    if (!is_data(path)) paths.push_back(path);
  }
  const std::string fault = Linker(sources).link(paths);
  if (fault.empty()) return;

  // The fault reads "Could not find export 'name' in module 'path'".
  const std::size_t name_at = fault.find('\'') + 1;
  const std::string name = fault.substr(name_at, fault.find('\'', name_at) - name_at);
  const auto wants_module = [&](const Import& import) { return fault.ends_with("'" + import.path + "'"); };
  auto culprit = std::ranges::find_if(imports, [&](const Import& import) {
    return wants_module(import) && sources.find(import.importer)->second.contains(name);
  });
  if (culprit == imports.end()) culprit = std::ranges::find_if(imports, wants_module);
  if (culprit == imports.end()) {
    problems.error(Code::bad_script_import, {paths.front()}, "the scripts cannot be linked: " + fault,
                   "check their imports and exports");
    return;
  }
  const std::vector<std::string> exports = Linker(sources).exports_of(culprit->path);
  problems.error(Code::bad_script_import, place_of_import(sources, culprit->importer, culprit->specifier),
                 fmt::format("{} has no export \"{}\"{}", culprit->path, name,
                             exports.empty() ? "" : "; it exports " + listed(exports)),
                 suggestion(name, exports, "export that name there, or import another"));
}

}  // namespace

void check_scripts(const Sources& sources, Diagnostics& diagnostics) {
  if (sources.empty()) return;
  Diagnostics problems;
  std::vector<Import> imports = parse_each(sources, problems);
  std::set<std::string> data;
  for (Import& import : imports) {
    try {
      import.path = resolve_import(sources, import.importer, import.specifier);
      // JSON that nothing imports may be an editor's, with comments.
      if (is_data(import.path) && data.insert(import.path).second) {
        (void)JsonDocument(sources.find(import.path)->second, import.path, Code::script_syntax);
      }
    } catch (const Refusal& refusal) {
      problems.add(refusal.diagnostic);
      if (problems.items().size() >= most_import_faults) break;
    }
  }
  if (!problems.has_errors() && !imports.empty()) check_links(sources, imports, problems);
  if (!sources.contains(entry_path)) {
    problems.warning(Code::no_main_script, {sources.begin()->first},
                     fmt::format("no script runs, since there is no {}", entry_path),
                     fmt::format("name the main script {}", entry_path));
  }
  diagnostics.add(problems);
}

}  // namespace gg::script_check
