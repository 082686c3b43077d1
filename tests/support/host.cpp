#include "support/host.hpp"

#include "greengames/platform/programs.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "support/environment.hpp"

namespace gg::test {

const Host& host() {
  static ThreadPool pool(3);
  static const HelperPrograms helpers(built_program(""));
  static const Host shared{.executor = &pool, .helpers = &helpers};
  return shared;
}

}  // namespace gg::test
