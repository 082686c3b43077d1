#include "support/reference.hpp"

#include <cstdlib>

#include "greengames/platform/files.hpp"
#include "support/environment.hpp"

namespace gg::test {

void expect_reference(const std::string& page, const std::string& text) {
  const Path path = source_path("docs/reference") / page;
  const std::string whole = "<!-- Generated from the code by scripts/reference. -->\n" + text;
  if (std::getenv("GREENGAMES_WRITE_REFERENCE") != nullptr) write_file(path, bytes_of(whole));
  EXPECT_EQ(read_text(path), whole) << "run scripts/reference";
}

}  // namespace gg::test
