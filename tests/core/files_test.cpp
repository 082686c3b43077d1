#include "greengames/platform/files.hpp"

#include <sys/stat.h>

#include "greengames/core/memory_files.hpp"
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

TEST(Files, ThoseInMemoryBehaveAsThoseOnDisk) {
  test::Scratch scratch;
  MemoryFiles memory;
  const std::string content = "12345";
  for (const char* name : {"kit/b.obj", "kit/año/a.png"}) memory.add(scratch.write(name, content), bytes_of(content));
  for (const FileSource* files : {&system_files(), static_cast<const FileSource*>(&memory)}) {
    const std::vector<FolderEntry> entries = files->list(scratch / "kit/");
    ASSERT_EQ(entries.size(), 2U);
    EXPECT_TRUE(entries[0].name == "año" && entries[0].kind == FileKind::folder && entries[1].kind == FileKind::file);
    EXPECT_EQ(as_text(files->read(scratch / "kit/año/../b.obj")), content);
    EXPECT_TRUE(files->is_same(scratch / "kit/./b.obj", scratch / "kit/b.obj"));
    EXPECT_FALSE(files->is_same(scratch / "kit/b.obj", scratch / "kit/año/a.png"));
    EXPECT_FALSE(files->is_same(scratch / "absent", scratch / "absent"));
    EXPECT_EQ(test::refusal_of([&] { return files->read(scratch / "kit/b.obj", 4); }).code, "GB801");
    for (const char* bad : {"kit", "absent"}) {
      EXPECT_EQ(test::refusal_of([&] { return files->read(scratch / bad); }).code, "GB800");
    }
  }
}

TEST(Bytes, Base64RoundTrips) {
  const Bytes bytes{0, 255, 16, 32, 7};
  EXPECT_EQ(encode_base64(bytes), "AP8QIAc=");
  EXPECT_EQ(decode_base64("AP8Q\r\nIAc="), bytes);
  EXPECT_FALSE(decode_base64("AP8Q*"));
}

}  // namespace
}  // namespace gg
