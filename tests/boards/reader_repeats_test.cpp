// The short cut through long listings.

#include <gmock/gmock.h>

#include <regex>
#include <string>

#include "reading.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

TEST(Reader, ReadsALineThatNearlyRepeatsTheLastAsItIs) {
    EXPECT_EQ(reading_of("1E+00,3,0,2\n3E+00,3,2,0\n"), reading_of("1,3,0,2\n3,3,2,0"));
    for (const std::string layout :
         {"&\n", "[&]\r\n", "Solution 7: &\n", "7) [&] ok\n", "[&] cost 1\n", "[2,0,3,1] [&]\n",
          "{\"n\":4,\"columns\":[&]}\n", "{\"columns\":[&],\"blocks\":[[0,0]]}\n"}) {
        std::string text, expected;
        for (const char* columns : {"1,3,0,2", "2,0,3,1", "2,4,1,3", "1,3,0,0", "3,3,2,0",
                                    "3,3,2,2", "0,2, 3,1", "1,3,0,2,4", "3,1,4,2"}) {
            text += replaced(layout, '&', columns);
            expected += reading_of(replaced(layout, '&', columns));
        }
        EXPECT_EQ(std::regex_replace(reading_of(text), std::regex("f:[0-9]"), "f:1"), expected)
            << layout;
    }
}

// `reading_of` holds the short cut for repeated lines to the long way.
TEST(Reader, TakesNoShortCutPastAnything) {
    for (const std::string text :
         {"1 3 0 2\n1 3 0 2 /*\n2 0 3 1 /*\n*/", "2,0 3,1\n2,0 3,1\n2,0 3,3\n",
          "1 3 0 2\n1 3 0 2 init = [[\n2 0 3 1 init = [[\n",
          "1 [1, 3, 0, 2]\n2 [2, 0, 3,\n4 [3, 3, 2, 0]\n5 [2, 4, 1, 3]\n6 [1, 3, 0, 2]\n"}) {
        EXPECT_THAT(reading_of(text), testing::Not(HasSubstr("but a byte"))) << text;
    }
    for (const std::string layout :
         {"&\n", "Board @\n&\n\n", "@: [&]\n", "# @\n&\n", "[&] [&]\n", "& /*\n",
          "Board @ /*\n*/\n&\n", "@E+00 &\n", "{\"n\":@,\"columns\":[&]}\n",
          "{\"columns\":[&]} {\"columns\":[&]}\n"}) {
        std::string text;
        for (const char* serial : {"1", "2", "3", "4", "5"})
            text += replaced(replaced(layout, '@', serial), '&', "1, 3, 0, 2");
        for (const std::string twist : {"", "*/\n", "Board 2413\n", "n = 5\n", "/*\n",
                                        "0, 1, 2, 3\n", "0, 1, 0, 0\n0, 0, 0, 1\n"}) {
            const std::string all = replaced("@&@*/\n", '&', twist);
            EXPECT_THAT(reading_of(replaced(all, '@', text)), testing::Not(HasSubstr("but a byte")))
                << layout << twist;
        }
    }
}

}  // namespace
}  // namespace nqueens::test
