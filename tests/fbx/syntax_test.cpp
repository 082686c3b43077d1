#include <random>

#include "reading.hpp"

namespace gg::test {
namespace {

std::string ascii_of(const Sketch& sketch) { return std::string(as_text(sketch.bytes({.ascii = true}))); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

Sketch one_triangle() {
  Sketch sketch;
  sketch.triangle(sketch.node("shape"));
  return sketch;
}

TEST(FbxSyntax, EveryEncodingAndThreadCountGivesTheSameModel) {
  const Sketch sketch = waving_sheet(4, 3, 2);
  const Model expected = read_bytes(sketch.bytes());
  ASSERT_EQ(count_triangles(expected), 32U);
  for (const Format format : {Format{.version = 7500}, Format{.version = 7700, .compressed = true},
                              Format{.compressed = true, .big_endian = true}, Format{.ascii = true, .version = 7300}}) {
    const Bytes bytes = sketch.bytes(format);
    EXPECT_TRUE(fbx::is_fbx(bytes));
    const Model model = read_bytes(bytes, {}, format.compressed ? Host() : host());
    EXPECT_TRUE(model.meshes.at(0).primitives == expected.meshes[0].primitives);
    EXPECT_EQ(model.images.at(0).bytes, (Bytes{1, 2, 3}));
    EXPECT_TRUE(world_pose(model, &model.clips.at(1), 0.7F) == world_pose(expected, &expected.clips[1], 0.7F));
  }
}

TEST(FbxSyntax, TextAsPeopleSaveItReadsTheSame) {
  const std::string clean = ascii_of(one_triangle());
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, ",", " ,\n\t"), replaced(clean, "\n", " ; a remark\n"), clean.substr(clean.find('\n')),
        replaced(clean, "1,0,0", "+1.0E+00,.0,-0"), replaced(clean, "*3 {\n a: 0,1,-3\n}", "0,1,-3")}) {
    EXPECT_TRUE(drawn(read_bytes(bytes_of(text))) == drawn(read(one_triangle()))) << text;
  }
}

TEST(FbxSyntax, NamesLoseTheirClassAndEscapes) {
  Sketch sketch;
  sketch.node("rig:UpperFBXASC032armFBXASC046L");
  sketch.node("say &quot;ñ&quot;\xFF");
  const Model model = read_bytes(sketch.bytes({.ascii = true}));
  EXPECT_EQ(model.nodes.at(0).name, "rig:Upper arm.L");
  EXPECT_EQ(model.nodes.at(1).name, "say \"ñ\"ÿ");
}

TEST(FbxSyntax, OlderVersionsSayHowToExportAgain) {
  for (const bool ascii : {false, true}) {
    const Diagnostic refusal = refusal_for(one_triangle().bytes({.ascii = ascii, .version = 6100}));
    EXPECT_EQ(refusal.code, "GB821");
    EXPECT_EQ(refusal.place.file, "a.fbx");
    EXPECT_TRUE(refusal.message.contains("FBX 6.1"));
    EXPECT_TRUE(refusal.fix.contains("FBX 2014"));
  }
}

TEST(FbxSyntax, WhatIsNotFbxIsRefused) {
  for (const std::string_view text : {"", "glTF", "v 1 2 3\n"}) {
    EXPECT_FALSE(fbx::is_fbx(bytes_of(text)));
    EXPECT_EQ(refusal_for(bytes_of(text)).code, "GB820");
  }
}

TEST(FbxSyntax, AnAsciiFaultNamesItsLine) {
  const std::string clean = ascii_of(one_triangle());
  const auto line = 1 + std::count(clean.begin(), clean.begin() + clean.find("0,1,-3"), '\n');
  const Diagnostic refusal = refusal_for(bytes_of(replaced(clean, "0,1,-3", "0,one,-3")));
  EXPECT_EQ(refusal.code, "GB820");
  EXPECT_EQ(refusal.place.line, line);
}

TEST(FbxSyntax, EveryTruncationIsRefused) {
  const Sketch sketch = waving_sheet(1, 1, 1);
  for (const Format format : {Format{.compressed = true}, Format{.version = 7500}, Format{.ascii = true}}) {
    const Bytes whole = sketch.bytes(format);
    // The last byte of a text is a line end, and a binary file is complete before its closing empty record.
    const std::size_t needed = whole.size() - (format.ascii ? 1 : 25);
    for (std::size_t size = 0; size < needed; ++size) {
      const Bytes part(whole.begin(), whole.begin() + size);
      ASSERT_EQ(refusal_for(part).code, "GB820") << size << " of " << whole.size();
    }
  }
}

TEST(FbxSyntax, DamagedBytesGiveAModelOrARefusal) {
  std::mt19937 random(4);
  int refused = 0;
  for (const bool ascii : {false, true}) {
    const Bytes whole = waving_sheet(2, 2, 1).bytes({.ascii = ascii});
    for (int round = 0; round < 1500; ++round) {
      Bytes bytes = whole;
      for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = ascii ? "09-e,{}\":*"[random() % 10] : random();
      refused += refusal_for(bytes).code == Code{} ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 300);
  EXPECT_LT(refused, 3000);
}

TEST(FbxSyntax, ClaimedSizesAreCheckedBeforeAllocating) {
  EXPECT_EQ(refusal_for(bytes_of(replaced(ascii_of(one_triangle()), "*9", "*900000000000"))).code, "GB820");
  for (const bool compressed : {false, true}) {
    Bytes bytes = one_triangle().bytes({.compressed = compressed});
    bytes[as_text(bytes).find("Verticesd") + 12] = 0x7F;  // The count's highest byte.
    EXPECT_TRUE(refusal_for(bytes).message.contains("claims 2,130,706,441 numbers"));
  }
}

TEST(FbxSyntax, NestingIsLimited) {
  std::string text = ascii_of(one_triangle());
  for (int level = 0; level < 100'000; ++level) text += "A: {";
  EXPECT_EQ(refusal_for(bytes_of(text)).code, "GB811");

  Sketch chain;
  Id parent = 0;
  for (int level = 0; level < 1001; ++level) parent = chain.node("link", {}, parent);
  EXPECT_EQ(refusal_for(chain.bytes()).code, "GB811");
}

TEST(FbxSyntax, InconsistentScenesAreRefused) {
  Sketch loop;
  const Id first = loop.object("Model", "first", "Null");
  loop.connect(first, loop.node("second", {}, first));
  EXPECT_TRUE(refusal_for(loop.bytes()).message.contains("its own ancestor"));

  Sketch stray;
  stray.geometry(stray.node("shape"), {0, 0, 0}, {0, 0, ~7});
  EXPECT_TRUE(refusal_for(stray.bytes()).message.contains("uses vertex 7"));

  Sketch flat;
  flat.settings = {{"UpAxis", 2}};
  EXPECT_EQ(refusal_for(flat.bytes()).code, "GB820");
}

}  // namespace
}  // namespace gg::test
