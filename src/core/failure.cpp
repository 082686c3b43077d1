#include "greengames/core/failure.hpp"

#include <filesystem>

namespace gg {

Diagnostic current_failure(const std::string& file) {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal.diagnostic;
  } catch (const std::filesystem::filesystem_error& error) {
    return {Severity::error,
            "GB800",
            {error.path1().string()},
            error.code().message(),
            "check the path and its permissions"};
  } catch (const std::bad_alloc&) {
    return {
        Severity::error, "GB805", {file}, "out of memory", "close other programs, or use fewer threads with --hilos"};
  } catch (const std::exception& error) {
    return {Severity::error,
            "GB806",
            {file},
            std::string("internal error: ") + error.what(),
            "report it, with the command line and its input"};
  }
}

}  // namespace gg
