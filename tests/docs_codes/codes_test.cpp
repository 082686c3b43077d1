#include <map>

#include "support/environment.hpp"

namespace gg::test {
namespace {

/// Each code that stands between `before` and `after` in the files under a folder, with one file that has it.
std::map<std::string, Path> codes_under(const Path& folder, const std::string& before, std::string_view after) {
  std::map<std::string, Path> codes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
    if (!entry.is_regular_file()) continue;
    const std::string text = read_text(entry.path());
    for (const std::string& start : {before + "GB", before + "FO"}) {
      for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
        const std::string_view rest = std::string_view(text).substr(at + start.size());
        if (rest.find_first_not_of("0123456789") == 3 && rest.substr(3).starts_with(after)) {
          codes.emplace(text.substr(at + before.size(), 5), entry.path());
        }
      }
    }
  }
  return codes;
}

std::map<std::string, Path> codes_in_source() {
  std::map<std::string, Path> codes = codes_under("src", "\"", "\"");
  for (const char* folder : {"apps", "bench"}) codes.merge(codes_under(folder, "\"", "\""));
  return codes;
}

TEST(Codes, EachOneInTheSourceHasARowInTheManual) {
  const std::map<std::string, Path> documented = codes_under("docs", "| ", " |");
  const std::map<std::string, Path> used = codes_in_source();
  ASSERT_TRUE(used.contains("GB712"));
  for (const auto& [code, file] : used) EXPECT_TRUE(documented.contains(code)) << code << " in " << file;
}

TEST(Codes, EachRowInTheManualIsInTheSource) {
  const std::map<std::string, Path> used = codes_in_source();
  for (const auto& [code, file] : codes_under("docs", "| ", " |"))
    EXPECT_TRUE(used.contains(code)) << code << " in " << file;
}

}  // namespace
}  // namespace gg::test
