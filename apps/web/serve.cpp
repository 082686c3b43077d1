#include "serve.hpp"

#include "common/program.hpp"
#include "greengames/core/failure.hpp"
#include "greengames/platform/web/outside.hpp"

/// The one way into a module.
extern "C" void gg_serve() {
  using namespace gg;
  try {
    const Bytes name = web::ask("requestName").value();
    web::tell("reply", app::answer(as_text(name), web::ask("request").value()));
  } catch (const std::exception&) {
    web::tell("refuse", bytes_of(describe(app::with_flags(current_failure()))));
  }
}
