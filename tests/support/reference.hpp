#pragma once

#include <string>

namespace gg::test {

/// Expects docs/reference/`page` to hold exactly `text`, below a line that says that it is generated.
/// With GREENGAMES_WRITE_REFERENCE set, it writes the page instead.
void expect_reference(const std::string& page, const std::string& text);

}  // namespace gg::test
