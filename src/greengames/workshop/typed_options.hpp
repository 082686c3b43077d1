#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "greengames/import/options.hpp"

namespace gg::workshop {

/// The import options that are typed as text. The application lists and reads them, so that they are written as on its
/// command line.
struct TypedOptions {
  struct Field {
    std::string label;
    std::string hint;  ///< Shown while it is empty.
    std::string help;
    bool folded = false;  ///< Whether it is hidden until the user asks for more.
  };

  std::vector<Field> fields;
  /// Sets in `options` each field whose text is not empty, or throws a `Refusal`.
  std::function<void(std::span<const std::string> texts, import::Options& options)> apply;
};

}  // namespace gg::workshop
