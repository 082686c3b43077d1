#include "greengames/core/failure.hpp"

#include <filesystem>

#include "greengames/core/codes.hpp"
#include "greengames/core/host.hpp"

namespace gg {

Diagnostic current_failure(const std::string& file) {
  try {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const Refusal& refusal) {
    return refusal.diagnostic;
  } catch (const std::filesystem::filesystem_error& error) {
    return {Severity::error,
            Code::unreadable,
            {error.path1().string()},
            error.code().message(),
            "check the path and its permissions"};
  } catch (const std::bad_alloc&) {
    return {
        Severity::error,  Code::out_of_memory, {file}, "out of memory", "close other programs, or use fewer threads",
        {Remedy::threads}};
  } catch (const std::exception& error) {
    return {Severity::error,
            Code::internal_error,
            {file},
            std::string("internal error: ") + error.what(),
            "report it, with the command line and its input"};
  }
}

}  // namespace gg
