#include <gtest/gtest.h>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"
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
  for_all([&](Random& random, uint32_t size) {
    WordSplitter splitter(true, size % 2 == 0);
    std::string text;
    for (uint32_t index = 0; index < 20 * size; ++index) {
      text += random.below(3) > 0 ? "aZ7  "[random.below(5)] : static_cast<char>(' ' + random.below(95));
    }
    const std::string fast(splitter.split(text));
    return fast == splitter.split_slowly(text);
  });
}

TEST(Words, DoNotDependOnTheVersionOfIcu) {
  EXPECT_EQ(words_of("joe@example.com @ann a:b"), (Lines{"joe@example.com", "@ann", "a", "b"}));
}

TEST(Words, SymbolsAreTermsUnlessDropped) {
  const std::string rows = "cpp\tC++\ncs\tC#\nc\tC.\nfun\t🎉🎉 $€";
  EXPECT_EQ(read_text(rows).rows(), (Lines{"cpp +:2 c:1", "cs #:1 c:1", "c c:1", "fun $:1 €:1 🎉:2"}));
  EXPECT_EQ(read_text(rows, {}, {{"symbols", "drop"}}).rows(), (Lines{"cpp c:1", "cs c:1", "c c:1", "fun"}));
  EXPECT_EQ(Classifier::load(source_file("tests/stored/model-1/dyad.dyad"), all_methods()).schema.terms.text("symbols"),
            "drop");
}

TEST(Words, AVeryLongRunOfMarksIsOrderedInPieces) {
  std::string text = "e";
  for (int pair = 0; pair < 1000; ++pair) text += "\u0301\u0323";
  const std::string ordered = in_form(text, UnicodeForm::decomposed);
  EXPECT_EQ(ordered.size(), text.size());
  EXPECT_HAS(ordered, "\u0301\u0323") << "ordering the whole run takes quadratic time";
  const std::string long_text(1000, 'a');
  EXPECT_EQ(in_form(long_text + "e\u0301\u0323", UnicodeForm::decomposed), long_text + "e\u0323\u0301");
}

TEST(Text, AnotherEncodingIsReadByName) {
  const std::string row = "code,text\n\xEF\xEE\xE2\xE0\xF0,\xF1\xF3\xEF";
  EXPECT_EQ(read_text(row, {{"encoding", "windows-1251"}}).rows(), Lines{"повар суп:1"});
  EXPECT_HAS(read_text(row).warnings, "1 line not in UTF-8 read as Windows-1252; if that is wrong, give --encoding");
  EXPECT_ERROR(read_text(row, {{"encoding", "utf-8"}}), "line 2: this is not utf-8 text");
  EXPECT_ERROR(read_text(row, {{"encoding", "cyrilic"}}), "unknown encoding 'cyrilic'");
  EXPECT_EQ(read_text("\x92\x83\ttea", {{"encoding", "shift_jis"}}).rows(), Lines{"茶 tea:1"});
  EXPECT_EQ(read_text("\xEF\xBB\xBFthé\ttea", {{"encoding", "windows-1251"}}).rows(), Lines{"thé tea:1"});
}

TEST(Text, TheCommonerLineEndWins) {
  for (const char* form : {"label,text\ra,\"x\n\n\n\ny\"\rb,z\r", "a\tx\ry\nb\tz\n", "a\tx y\r\r\nb\tz\r\r\n"})
    EXPECT_EQ(read_text(form).rows(), (Lines{"a x:1 y:1", "b z:1"})) << form;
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
        "gzip <clean", "bzip2 <clean", "xz <clean", "zstd <clean", "iconv -f UTF-8 -t UTF-16 clean | gzip",
        "gzip <clean | xz", "(head -9 clean | gzip; tail -n +10 clean | gzip; head -c 9 /dev/zero)"}) {
    EXPECT_TRUE(folder.output_of(variant + train) == clean) << variant;
  }
}

TEST(Text, AGzipFileWithAnyBitChangedIsRightOrAnError) {
  const Folder folder;
  const Lines rows = read_text(topic_rows(5, 4, 1)).rows();
  folder.write("rows", topic_rows(5, 4, 1));
  const std::string packed = folder.output_of("gzip <rows");
  constexpr size_t signature_bytes = 2;
  for (size_t at = signature_bytes; at < packed.size(); ++at) {
    std::string changed = packed;
    changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
    error_of([&] { EXPECT_EQ(read_text(changed).rows(), rows) << at; });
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
