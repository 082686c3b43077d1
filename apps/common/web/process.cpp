#include "common/process.hpp"

#include "greengames/platform/programs.hpp"
#include "greengames/platform/web/outside.hpp"

namespace gg::app {

Path sibling(std::string_view name) { return Path(as_text(web::ask("programFolder").value_or(Bytes()))) / name; }

void become_sibling(std::string_view name, char** /*argv*/) { refuse_starting(name, 0); }

std::function<void(const Progress&)> begin_command() {
  return [](const Progress& progress) {
    const std::array<double, 3> numbers{static_cast<double>(progress.stage), static_cast<double>(progress.done),
                                        static_cast<double>(progress.total)};
    web::tell("progress", bytes_of(numbers), bytes_of(progress.file));
  };
}

bool errors_go_to_a_terminal() { return false; }

}  // namespace gg::app
