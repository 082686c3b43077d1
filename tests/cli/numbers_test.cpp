#include "greengames/cli/command.hpp"
#include "support/environment.hpp"

namespace gg::cli {
namespace {

Arguments typed(const char* text) { return Arguments({{"n", {text}}}); }

TEST(Numbers, ALengthTakesEitherDecimalMark) {
  for (const auto& [text, value] : {std::pair{"1,8", 1.8},
                                    {"1.8", 1.8},
                                    {"1.800", 1.8},
                                    {"0,125", 0.125},
                                    {" +1,80 ", 1.8},
                                    {"-22,5", -22.5},
                                    {"1e-3", 0.001}}) {
    EXPECT_EQ(typed(text).number("n", -100, 100), value) << text;
  }
  EXPECT_TRUE(test::refusal_of([] { return typed("1,800").number("n", 0, 1e6); }).message.contains("ambiguous"));
  for (const char* text : {"", "1,8m", "1,2,3", "nan", "1.000,5"}) {
    EXPECT_EQ(test::refusal_of([&] { return typed(text).number("n", 0, 1e6); }).code, "GB803") << text;
  }
}

TEST(Numbers, ACountTakesAnyMarkBetweenItsThousands) {
  for (const char* text : {"20000", "20,000", "20.000", "20 000"})
    EXPECT_EQ(typed(text).integer("n", 0, 20'000), 20'000);
  EXPECT_EQ(typed("1.000.000").integer("n", 0, 1'000'000), 1'000'000);
  for (const char* text : {"2,5", "20,00", "1,000.000", "0.500", "2000,000", "20,"}) {
    EXPECT_EQ(test::refusal_of([&] { return typed(text).integer("n", 0, 9'000'000); }).code, "GB803") << text;
  }
}

TEST(Numbers, ASizeTakesDecimalAndBinaryUnits) {
  for (const auto& [text, value] : {std::pair{"500KB", 500'000},
                                    {"500KiB", 512'000},
                                    {"500 kb", 500'000},
                                    {"1,5MB", 1'500'000},
                                    {"2MiB", 2'097'152},
                                    {"500.000", 500'000},
                                    {"1,000 B", 1000}}) {
    EXPECT_EQ(typed(text).bytes("n", 0, 9'000'000), value) << text;
  }
  for (const char* text : {"1,500KB", "1.500KB", "KB", "5XB", "1e30GB", ""}) {
    EXPECT_EQ(test::refusal_of([&] { return typed(text).bytes("n", 0, 9'000'000); }).code, "GB803") << text;
  }
}

}  // namespace
}  // namespace gg::cli
