#include <algorithm>

#include "support/environment.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages_with(std::string_view text) {
  std::vector<std::string> names{"README.md"};
  for (const auto& entry : fs::recursive_directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") names.push_back(entry.path().lexically_relative(source_path("")));
  }
  std::erase_if(names, [&](const std::string& name) { return !read_text(source_path(name)).contains(text); });
  std::ranges::sort(names);
  return names;
}

/// Every piece of `text` that lies between `open` and `close`.
std::vector<std::string> pieces(std::string_view text, std::string_view open, std::string_view close) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(open); at != std::string_view::npos; at = text.find(open, at)) {
    at += open.size();
    found.emplace_back(text.substr(at, text.find(close, at) - at));
  }
  return found;
}

class Page : public testing::TestWithParam<std::string> {
 protected:
  std::string text = read_text(source_path(GetParam()));
};

class PageWithCommands : public Page {};
class PageWithCode : public Page {};

TEST_P(Page, LinksLeadToFiles) {
  for (const std::string& link : pieces(text, "](", ")")) {
    if (link.starts_with("http") || link.starts_with('#') || link.contains(' ')) continue;  // The last is a lambda.
    EXPECT_TRUE(fs::exists(source_path(GetParam()).parent_path() / link.substr(0, link.find('#')))) << link;
  }
  EXPECT_TRUE(GetParam() == "README.md" || read_text(source_path("README.md")).contains(GetParam()))
      << "the README does not list it";
}

/// Runs the page's `sh` blocks in order, in a folder that stands for a fresh checkout.
TEST_P(PageWithCommands, TheyRun) {
  std::string script;
  for (const std::string& block : pieces(text, "```sh\n", "```")) script += block;
  Scratch checkout;
  fs::create_directories(checkout / "build/release");
  fs::create_directory_symlink(test::built_program(""), checkout / "build/release/bin");
  fs::create_symlink(test::built_program("greengames"), checkout / "greengames");
  fs::copy(source_path("examples"), checkout / "examples", fs::copy_options::recursive);
  const Outcome outcome = run({"env", "--chdir", checkout.path(), "bash", "-eux", checkout.write("commands", script)});
  if (outcome.out.contains("GB900")) GTEST_SKIP() << "needs OpenGL";
  EXPECT_EQ(outcome.status, 0) << outcome.err << outcome.out;
}

TEST_P(PageWithCode, ItCompiles) {
  std::string code;
  for (const std::string& block : pieces(text, "```cpp\n", "```")) code += block;
  Scratch scratch;
  const Outcome outcome = run({GG_COMPILER, "-std=c++23", "-fsyntax-only", "-I", source_path("src"), "-isystem",
                               GG_PACKAGE_HEADERS, scratch.write("page.cpp", code)});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

std::string name_of_page(const testing::TestParamInfo<std::string>& page) {
  std::string name = Path(page.param).stem();
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Page, testing::ValuesIn(pages_with("")), name_of_page);
INSTANTIATE_TEST_SUITE_P(, PageWithCommands, testing::ValuesIn(pages_with("```sh\n")), name_of_page);
INSTANTIATE_TEST_SUITE_P(, PageWithCode, testing::ValuesIn(pages_with("```cpp\n")), name_of_page);

}  // namespace
}  // namespace gg::test
