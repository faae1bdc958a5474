#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/input/word_splitter.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Lines = std::vector<std::string>;

Lines words_of(std::string_view text) { return split(WordSplitter().split(text), '\0'); }

TEST(Words, FoldCaseAndAccentForms) {
  EXPECT_EQ(words_of("Café CAFÉ cafe\u0301 Straße ＡＢ"), (Lines{"café", "café", "café", "strasse", "ab"}));
  EXPECT_EQ(words_of("Don’t, don't; 3.14 (go-between)."), (Lines{"don't", "don't", "3.14", "go", "between"}));
}

TEST(Words, AreFoundInScriptsWithoutSpaces) {
  EXPECT_EQ(words_of("我们喜欢绿茶"), (Lines{"我们", "喜欢", "绿茶"}));
  EXPECT_EQ(words_of("ฉันชอบแมว"), (Lines{"ฉัน", "ชอบ", "แมว"}));
}

TEST(Words, TheAsciiPathAgreesWithIcu) {
  WordSplitter splitter;
  for_all([&](Random& random, uint32_t size) {
    std::string text;
    for (uint32_t index = 0; index < 20 * size; ++index) {
      text += random.below(3) > 0 ? "aZ7  "[random.below(5)] : static_cast<char>(' ' + random.below(95));
    }
    const std::string fast(splitter.split(text));
    return fast == splitter.split_slowly(text);
  });
}

TEST(Text, StopWordsAndStemmingAreOptions) {
  const std::string row = "a\tThe runners were running";
  EXPECT_EQ(read_text(row).rows(), Lines{"a runners:1 running:1 the:1 were:1"});
  EXPECT_EQ(read_text(row, {}, {{"stop_words", "english"}, {"stem", "english"}}).rows(), Lines{"a run:1 runner:1"});
}

TEST(Text, LabelsAreTrimmedAndQuotesAreText) {
  EXPECT_EQ(read_text(" tea \t\"green\nNA\tleaf\" x\nnull\tleaf\tleaf").rows(),
            (Lines{"tea green:1", "NA leaf:1 x:1", "null leaf:2"}));
}

TEST(Text, QuotesRoundEveryCellAreNoPartOfTheLabel) {
  EXPECT_EQ(read_text("\"tea\"\t\"green\"\n\"x\"\tleaf").rows(), (Lines{"tea green:1", "\"x\" leaf:1"}));
}

TEST(Text, SwappedColumnsGetAWarning) {
  EXPECT_HAS(read_text(topic_rows(20, 1, 1)).warnings, "is the label in the right column?");
  EXPECT_EQ(read_text(topic_rows(20, 2, 1)).warnings, "");
}

TEST(Text, ALineWithoutATabIsAnError) { EXPECT_ERROR(read_text("tea\tgreen leaf\n\nnotab\n"), "data: line 3: "); }

TEST(Text, FilesThatHoldNoRowsAreErrors) {
  EXPECT_ERROR(read_text(""), "has no rows");
  EXPECT_ERROR(read_text("\tgreen\n\tbean\n"), "no row has a label");
  EXPECT_ERROR(read_text(std::string("\177ELF\2\1\1\0\0", 9)), "not a text file");
}

TEST(Text, EveryEncodingLineEndAndCompressionGivesTheSameModel) {
  const Folder folder;
  folder.write("clean", "thé\tCafé vert œuf\nbean\tdark roast\n" + topic_rows(20, 200, 1));
  const std::string train = " | dyad train - -o model --method centroid && cat model";
  const std::string clean = folder.output_of("cat clean" + train);
  for (const char* variant :
       {"(printf '\\xef\\xbb\\xbf'; cat clean)", "sed 's/$/\\r/' clean", "tr '\\n' '\\r' <clean", "head -c -1 clean",
        "iconv -f UTF-8 -t UTF-16 clean", "iconv -f UTF-8 -t UTF-16BE clean", "iconv -f UTF-8 -t CP1252 clean",
        "gzip <clean", "bzip2 <clean", "xz <clean", "zstd <clean", "iconv -f UTF-8 -t UTF-16 clean | gzip"}) {
    EXPECT_TRUE(folder.output_of(variant + train) == clean) << variant;
  }
}

TEST(Text, ACutOffArchiveIsAnError) {
  const Folder folder;
  folder.write("rows", topic_rows(50, 200, 1));
  for (const std::string packer : {"gzip", "bzip2", "xz", "zstd"}) {
    for (const char* length : {"12", "5000", "-3"}) {
      const Output output =
          folder.run(packer + " <rows >whole; head -c " + length + " whole >cut; dyad train cut -o model");
      EXPECT_EQ(output.status, 1) << packer << length;
      EXPECT_HAS(output.err, "cut: the compressed file is damaged or cut short");
    }
  }
}

}  // namespace
}  // namespace dyad::testing
