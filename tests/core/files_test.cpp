#include "greengames/platform/files.hpp"

#include <sys/stat.h>

#include "greengames/text/base64.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

TEST(Files, StagedContentAppearsOnlyOnCommit) {
  test::Scratch scratch;
  const Path path = scratch.write("año nuevo/a.txt", "old");
  std::filesystem::permissions(path, std::filesystem::perms(0600));
  {
    const StagedFile abandoned(path, bytes_of(std::string("lost")));
  }
  StagedFile staged(path, bytes_of(std::string("new")));
  EXPECT_EQ(test::read_text(path), "old");
  staged.commit();
  EXPECT_EQ(as_text(read_file(path)), "new");
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms(0600));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
}

TEST(Files, RefusesWhatIsNotAReadableFileOfTheRightSize) {
  test::Scratch scratch;
  const Path path = scratch.write("a", "12345");
  ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(read_file(path, 5).size(), 5U);
  EXPECT_EQ(test::refusal_of([&] { return read_file(path, 4); }).code, "GB801");
  for (const Path& bad : {scratch / "absent", scratch / "pipe", scratch.path()}) {
    EXPECT_EQ(test::refusal_of([&] { return read_file(bad); }).code, "GB800") << bad;
  }
  EXPECT_EQ(test::refusal_of([&] { write_file(path / "below-a-file", {}); }).code, "GB802");
}

TEST(Bytes, Base64RoundTrips) {
  const Bytes bytes{0, 255, 16, 32, 7};
  EXPECT_EQ(encode_base64(bytes), "AP8QIAc=");
  EXPECT_EQ(decode_base64("AP8Q\r\nIAc="), bytes);
  EXPECT_FALSE(decode_base64("AP8Q*"));
}

}  // namespace
}  // namespace gg
