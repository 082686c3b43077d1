#include "support/reference.hpp"

#include <cstdlib>

#include "greengames/platform/files.hpp"
#include "support/environment.hpp"

namespace gg::test {

void expect_generated(const std::string& file, const std::string& text) {
  const Path path = source_path(file);
  if (std::getenv("GREENGAMES_WRITE_REFERENCE") != nullptr) write_file(path, bytes_of(text));
  EXPECT_EQ(read_text(path), text) << "run scripts/reference";
}

void expect_reference(const std::string& page, const std::string& text) {
  expect_generated("docs/reference/" + page, "<!-- Generated from the code by scripts/reference. -->\n" + text);
}

}  // namespace gg::test
