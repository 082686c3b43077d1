#pragma once

#include <string>

namespace gg::test {

/// Expects a file of the repository to hold exactly `text`. With GREENGAMES_WRITE_REFERENCE set, it writes it instead.
void expect_generated(const std::string& file, const std::string& text);

/// The same for docs/reference/`page`, below a line that says that it is generated.
void expect_reference(const std::string& page, const std::string& text);

}  // namespace gg::test
