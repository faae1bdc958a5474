#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Lines = std::vector<std::string>;

const Lines clean = {"tea green:1 leaf:1", "ale malt:1"};

Settings numbered(const std::string& label, const std::string& text) {
  return {{"no_header", "true"}, {"label_column", label}, {"text_column", text}};
}

TEST(Layout, QuotedNewlinesInTabbedTablesAreOneCell) {
  for (const char* form : {"label\ttext\ntea\t\"green\nleaf\"\nale\tmalt", "tea\t\"green\r\n\r\nleaf\"\r\nale\tmalt",
                           "text\tlabel\n\"green\nleaf\"\ttea\nmalt\"\tale"}) {
    EXPECT_EQ(read_text(form).rows(), clean) << form;
  }
}

TEST(Layout, AQuoteThatMayJoinWholeRowsIsNeverSilent) {
  const std::string rows = "tea\t\"green leaf\nale\tmalt\"\n";
  EXPECT_ERROR(read_text("label\ttext\n" + rows), "line 2: a quote is text here, or opens a cell");
  EXPECT_EQ(read_text("label\ttext\n" + rows, {{"quotes", "none"}}).rows(), clean);
  EXPECT_EQ(read_text(rows, {{"quotes", "csv"}}).rows(), Lines{"tea ale:1 green:1 leaf:1 malt:1"});
  EXPECT_EQ(read_text(rows).rows(), clean);
  EXPECT_HAS(read_text(rows).warnings, "line 1: a quote was taken as text");
  // Other rows show whether the program that wrote the file quotes its cells.
  EXPECT_EQ(read_text("label\ttext\nnail\t5\" long\n" + rows).rows().size(), 3U);
  EXPECT_EQ(read_text("label\ttext\nnail\t\"5\"\" long\"\n" + rows).rows().size(), 2U);
}

TEST(Layout, AQuotedNewlineAmongTabsSurvivesEveryBlockBoundary) {
  std::string table;
  for (int row = 0; row < 40'000; ++row) table += "a\t\"x\ny\"\n";
  EXPECT_EQ(read_text(table).rows(), Lines(40'000, "a x:1 y:1"));
}

TEST(Layout, LinesThatMayBeRowsAreNotJoinedSilently) {
  const std::string rows = "label,text\ntea,\"green leaf\nale,malt\"\n";
  EXPECT_HAS(read_text(rows).warnings, "line 2: quotes joined several lines into one row");
  EXPECT_EQ(read_text(rows, {{"quotes", "none"}}).rows(), clean);
  EXPECT_EQ(read_text(rows, {{"quotes", "csv"}}).warnings, "");
  EXPECT_EQ(read_text("label,text\r\ntea,\"green, or\r\nblack, leaf\"\r\nale,malt\r\n").warnings, "");
  EXPECT_HAS(read_text("tea\tgreen\nale\tmalt\rale\thops\r").warnings, "line 2: a carriage return");
  EXPECT_HAS(read_text("label,text\ntea,green\nale\rgin,malt\rdry\n").warnings, "line 3: a carriage return");
  EXPECT_HAS(read_text("nail\t\"5\"\" long\"\ntea\t\"green\nale\tmalt\"\n").warnings, "line 2: quotes joined");
}

TEST(Layout, ADelimiterInsideQuotedCellsIsText) {
  for (const char* form : {"tea;\"green,\nleaf,\"\nale;\"malt,\"", "tea,\"green;\nleaf;\"\nale,\"malt;\"",
                           "tea,\"green; leaf\"\nale,\"malt;\""}) {
    EXPECT_EQ(read_text(form, numbered("1", "2")).rows(), clean) << form;
  }
}

TEST(Layout, JsonKeysMatchInAnyCaseOnEveryRow) {
  const std::string first = "{\"label\": \"tea\", \"text\": \"green leaf\"}\n";
  EXPECT_EQ(read_text(first + R"({"Label": "ale", "TEXT": "malt"})").rows(), clean);
  EXPECT_EQ(read_text(R"({"label": "tea", "text ": "green leaf"})"
                      "\n"
                      R"({"label": "ale", "text": "malt"})")
                .rows(),
            clean);
  EXPECT_HAS(read_text(first + R"({"label": "ale", "body": "malt"})", {{"text_column", "text,body"}}).warnings,
             "line 1 (and 1 more line): a row lacks the key");
  const std::string spelt = "{\"label\": \"tea\", \"job_title\": \"green leaf\"}\n";
  EXPECT_EQ(read_text(spelt + R"({"label": "ale", "Job-Title": "malt"})", {{"text_column", "job_title"}}).rows(),
            clean);
  EXPECT_ERROR(read_text(first + R"({"label": "ale", "text": "malt", "Text": "hops"})"), "--text-column");
  EXPECT_HAS(read_text(first + R"({"label": "ale", "body": "malt"})").warnings,
             "line 2: a row with a label and no text");
  EXPECT_ERROR(read_text(first + R"({"label": "ale", "text": "malt \ud83d"})"), "half of a surrogate pair");
}

TEST(Layout, AHeaderOrTitleThatIsKeptAsARowIsNamed) {
  const Read late = read_text("Occ,Job\ntea,green\nale,malt\ntag,title\ngin,dry",
                              {{"header", "true"}, {"label_column", "1"}, {"text_column", "2"}});
  EXPECT_EQ(late.rows().size(), 4U);
  EXPECT_HAS(late.warnings, "line 4: a line that looks like a header");
  for (const char* rows :
       {"Section\tSummary\ntea\tgreen\nale\tmalt\ngin\tdry\nrum\tdark", "kind\tabout\ntea\ta\nale\tb\ntea\tc\nale\td"})
    EXPECT_HAS(read_text(rows).warnings, "is unlike all others; if its line is a header, give --header") << rows;
  EXPECT_ERROR(read_text("0\t1\n0\tgreen\n1\tmalt"), "line 1: this line may be a header or a row");
  const std::string warnings = read_text("label,text\ntea,green\nMy export\nCategory,Description\nale,malt").warnings;
  EXPECT_HAS(warnings, "line 3: a row with a label and no text");
  EXPECT_HAS(warnings, "line 4: a line that looks like a header");
}

TEST(Layout, AHeaderNeverBecomesAClass) {
  for (const char* form : {"intent\tutterance\ntea\tgreen leaf\nale\tmalt", "label\ttext_a\ntea\tgreen leaf\nale\tmalt",
                           "sentence\tlabel\ngreen leaf\ttea\nmalt\tale"}) {
    EXPECT_EQ(read_text(form).rows(), clean) << form;
  }
  EXPECT_ERROR(read_text("label\tphrase\ntea\tgreen\nale\tmalt"), "The columns are 'label', 'phrase'");
  EXPECT_ERROR(read_text("Made\tin May\nlabel\ttext\ntea\tgreen"), "line 2: this line may be a header or a row");
  EXPECT_EQ(read_text("Made\tin May\nlabel\ttext\ntea\tgreen leaf\nale\tmalt", {{"header", "true"}}).rows(), clean);
  EXPECT_HAS(read_text("soc\tjob\n11\tchief\n12\tclerk").warnings, "the first label, 'soc', is unlike all others");
  EXPECT_EQ(read_text("code\tlisting\ncode\tprogram").rows(), (Lines{"code listing:1", "code program:1"}));
}

TEST(Layout, IdsNeverBecomeClasses) {
  for (const char* second : {"2\t\tthree\n", "2\tb\tthree\n"}) {
    const std::string rows = std::string("1\ta\tone\n") + second + "3\ta\tfour\n4\tb\tfive";
    EXPECT_ERROR(read_text(rows), "the first may as well be an id as a label. The columns are '1', 'a', 'one'");
    EXPECT_EQ(read_text(rows, numbered("2", "3")).rows()[0], "a one:1");
  }
}

TEST(Layout, ColumnsGoByNumber) {
  EXPECT_EQ(read_text("green leaf\ttea\nmalt\tale", numbered("2", "1")).rows(), clean);
  EXPECT_EQ(read_text("2;3;green;tea;leaf\n3;4;malt;ale;", numbered("4", "3,5")).rows(), clean);
  EXPECT_EQ(read_text("tea,\"green, leaf\"\nale,malt", {{"header", "false"}}).rows(), clean);
  EXPECT_EQ(read_text("tea;green, leaf\nale;malt,", {{"header", "false"}}).rows(), clean);
  const Settings reversed = {{"label_column", "2"}, {"text_column", "1"}};
  EXPECT_EQ(read_text("phrase,class\ngreen leaf,tea\nmalt,ale", reversed).rows(), clean);
  EXPECT_ERROR(read_text("job,soc\ngreen leaf,tea\nmalt,ale", reversed), "Give --header or --no-header");
  EXPECT_EQ(read_text("job,soc\ngreen leaf,tea\nmalt,ale",
                      {{"header", "true"}, {"label_column", "2"}, {"text_column", "job"}})
                .rows(),
            clean);
  EXPECT_EQ(read_text("0,1,2\n7,green leaf,tea\n8,malt,ale", reversed).rows(), clean) << "pandas' own names";
  EXPECT_ERROR(read_text("a,b", numbered("1", "3")), "no column is named '3'");
  EXPECT_ERROR(read_text("a,b", numbered("1", "1")), "must differ");
}

TEST(Layout, AFileWithNoHeaderIsToldHowToSaySo) {
  EXPECT_ERROR(read_text("A00,\"Cholera\""), "--no-header, with --label-column and --text-column by name or by number");
  EXPECT_ERROR(read_text("green leaf\ttea\nblack leaf\ttea\ndark malt\tale"), "the labels seem to be in column 2");
  EXPECT_EQ(read_text("green leaf\ttea\nblack leaf\ttea", {{"format", "tsv"}}).rows()[0], "green leaf tea:1");
}

TEST(Layout, DelimitersAndLabelSeparatorsCanBeGiven) {
  EXPECT_EQ(read_text("label:text\ntea:green, leaf\nale:malt", {{"delimiter", ":"}}).rows(), clean);
  EXPECT_EQ(read_text("label text\ntea \"green leaf\"\nale malt", {{"delimiter", "space"}}).rows(), clean);
  EXPECT_ERROR(read_text("a,b", {{"delimiter", "::"}}), "--delimiter is one ASCII character");
  for (const auto& [cell, separator] : Settings{{"<u1> <u2>", "space"}, {"<u1>;<u2>", ";"}, {"<u1>||<u2>", "||"}}) {
    EXPECT_HAS(read_text(cell + "\tx").warnings, "--label-separator");
    EXPECT_EQ(read_text(cell + "\tx", {{"label_separator", separator}}).rows(), (Lines{"<u1> x:1", "<u2> x:1"}));
  }
  EXPECT_EQ(read_text("Chemists, all other\tx\ngreen tea\ty\ntea\tz").warnings, "");
}

TEST(Layout, ARepeatedHeaderIsSkippedAndCounted) {
  const Read read = read_text("label,text\ntea,green leaf\n\xEF\xBB\xBFLabel,\"TEXT\"\nale,malt\nlabel,text");
  EXPECT_EQ(read.rows(), clean);
  EXPECT_HAS(read.warnings, "line 3 (and 1 more line): a repeated header was skipped");
  EXPECT_ERROR(read_text("label,text\na,one\ntext,label\ntwo,b"), "line 3: the header comes again");
}

TEST(Layout, OtherFormatsAreNamed) {
  EXPECT_ERROR(read_text("% Iris\n@RELATION iris\n@attribute a {b,c}\n"), "ARFF");
  EXPECT_ERROR(read_text(std::string("PAR1\x15\x04\0", 7)), "Parquet");
  EXPECT_ERROR(read_text("version https://git-lfs.example/spec/v1\noid sha256:00\nsize 1\n"), "Git LFS pointer");
  EXPECT_EQ(read_text("PAR1\tgene").rows(), Lines{"PAR1 gene:1"});
}

TEST(Layout, BlocksShrinkAsMoreAnswersAreAskedFor) {
  const Folder folder;
  const std::string rows = topic_rows(1000, 2, 1);
  size_t most_rows = 0;
  const auto measure = [&](const RecordBlock& block, const Batch& /*batch*/) {
    return [&] { most_rows = std::max(most_rows, block.records.size()); };
  };
  train_on(rows, "centroid")
      .read_batches(folder.write("rows", rows), Options(layout_option_specs()), Purpose::predict, {}, measure, 100'000);
  EXPECT_LT(most_rows, 300U);
}

class Predicting : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("train", "tea\tgreen leaf\nbean\tdark roast\nbaker\tbakes bread\nlaw\ttitle deeds\n");
    folder.output_of("dyad train train -o m --method centroid");
  }

  /// The answers with commas between them, or the error; a file and a pipe must agree.
  std::string answers(const std::string& rows, const std::string& flags = "") {
    folder.write("new.csv", rows);
    const Output from_file = folder.run("dyad predict m new.csv " + flags);
    const Output from_pipe = folder.run("cat new.csv | dyad predict m " + flags);
    EXPECT_EQ(from_file.out, from_pipe.out) << rows;
    EXPECT_EQ(from_file.status, from_pipe.status) << rows;
    said = from_pipe.err;
    Lines labels;
    for (const Lines& cells : parse_tsv(from_file.out)) labels.push_back(cells[0]);
    return from_file.status == 0 ? join(labels, ",") : from_file.err;
  }

  Folder folder;
  std::string said;
};

TEST_F(Predicting, NeverDropsALine) {
  EXPECT_EQ(answers("title, deeds\nbakes bread"), "law,baker");
  EXPECT_EQ(answers("title, deeds"), "law");
  EXPECT_EQ(answers("law\ttitle\ntea\tgreen"), "law,tea");
  for (const char* rows : {"title, deeds\nbakes, bread", "green\ntext\ndark", "job,soc\ngreen,17\ndark,18"}) {
    EXPECT_HAS(answers(rows), "--format lines") << rows;
    answers(rows, "--format lines");
    EXPECT_HAS(said, "reading standard input as one text a line");
  }
  EXPECT_EQ(answers("text\ngreen\tdark roast\n\n\"bakes\nleaf\"", "--format lines"), ",bean,,baker,tea");
  EXPECT_EQ(answers("job\ngreen", "--header"), "tea");
}

TEST_F(Predicting, FindsTheTextInAnyTable) {
  for (const char* rows :
       {"text\tid\ndark roast\t1\ngreen\t2", "Ref\ttext\n1\t\"dark\nroast\"\n2\tgreen", "text\ndark, roast\ngreen",
        "\"TEXT\"\r\n\"dark\r\nroast\"\r\ngreen\r\n", "Export, final\n\nid,text\n1,dark\nid,text\n2,green"}) {
    EXPECT_EQ(answers(rows), "bean,tea") << rows;
    EXPECT_HAS(said, "with a header");
  }
  EXPECT_EQ(answers("dark,1\ngreen,2", "--no-header --text-column 1"), "bean,tea");
  EXPECT_EQ(answers("tea,dark\nbean,green", "--no-header"), "bean,tea");
}

TEST_F(Predicting, StopsWhereALineWithOneNameMayBeATitleOrARow) {
  for (const char* rows :
       {"Title,My survey\nid,text\n1,dark\n", "Title,My survey\n,text\n0,dark\n", "1041,text\n1042,dark\n",
        "dark roast,question\ngreen leaf,image\n", "\"text\"\n\"1\"\t\"dark\"\n\"2\"\t\"green\"\n",
        "Name,Job,Kind\na,dark,video\nb,leaf,text\nc,green,image\n"})
    EXPECT_HAS(answers(rows), "may be a header or a row") << rows;
  for (const char* rows : {"sentence\ndark\ntext\ngreen\n", "My report\ndescription\ndark\n"})
    EXPECT_HAS(answers(rows, "--header"), "may be a header or a row") << rows;
  EXPECT_EQ(answers("Title,My survey\nid,text\n1,dark\n", "--text-column text"), "bean");
  for (const char* rows : {"Title,\nRef,description\n1,dark\n", "Query,\n,text\n0,dark\n",
                           "Query,All,\nRef,text,a\n1,dark,b\n", "text,\"How good is it, in all?\"\ndark,5\n"})
    EXPECT_EQ(answers(rows), "bean") << rows;
  EXPECT_EQ(answers("title,id\ndark,1\nText,2\n"), "bean,");
  EXPECT_EQ(answers("Report,2024\nAuthor,Me\nRef,text\n1,dark\n"), "bean");
  EXPECT_EQ(answers("1041\ttext\n1042\tdark\n"), ",bean");
  EXPECT_EQ(answers("Job\ndark\nleaf,text\ngreen\n", "--header --text-column 1"), "bean,tea,tea");
}

TEST_F(Predicting, TakesNoRowForTheHeader) {
  const std::string rows = "Ref,Summary\n1,dark\n2,text\n3,green\n";
  EXPECT_EQ(answers(rows + "4", "--header --text-column 2"), "bean,,tea,");
  EXPECT_HAS(said, "line 5: a row with nothing to read");
  EXPECT_HAS(answers(rows), "line 3: this line may be a header or a row");
  EXPECT_LACKS(answers(rows, "--header"), "--no-header");
  EXPECT_EQ(answers("Report,2024\nQ1,text\n1,dark", "--text-column text"), "bean");
  EXPECT_EQ(answers("Report,2024\nRef,text\n1,dark"), "bean");
  EXPECT_HAS(said, "1 line above the header skipped");
  EXPECT_EQ(answers("text\n\"dark\nroast 5\"\ngreen"), "bean,tea");
  EXPECT_HAS(said, "line 2: quotes joined several lines");
}

TEST_F(Predicting, TakesAnUnknownLabelNamedTextForARow) {
  const std::string rows = "games\tgreen\ntext\tdark\nmail\tbakes\n";
  EXPECT_HAS(answers(rows), "--format tsv");
  EXPECT_EQ(answers(rows, "--format tsv"), "tea,bean,baker");
  EXPECT_EQ(answers(rows + "text\tleaf\n"), "tea,bean,baker,tea");
  const std::string refusal = answers("1\tgreen\n2\tdark\n", "--format tsv --text-column 2");
  EXPECT_HAS(refusal, "--no-header");
  EXPECT_LACKS(refusal, "--format tsv");
}

TEST_F(Predicting, SkipsNoLabelledRowOfACsvAsATitle) {
  for (const char* rows : {"tea,green\ntext,dark\nmail,bakes\n", "games,green\ntext,dark\nmail,bakes\ntext,leaf\n"}) {
    EXPECT_HAS(answers(rows), "this line may be a header or a row");
    EXPECT_HAS(answers(rows, "--no-header --text-column 2"), "tea,bean,baker");
  }
}

TEST_F(Predicting, SaysWhenItIgnoresWhatIsNoLabel) {
  EXPECT_EQ(answers("tea\tgreen\ngreen leaf\t\nbakes\tdark"), "tea,,bean");
  EXPECT_HAS(said, "line 2 (and 1 more line): what stands before the tab is no label of the model");
  EXPECT_EQ(answers("My export\n\ntea\tgreen\nbean\tdark"), ",,tea,bean");
  EXPECT_HAS(said, "line 1: a line with no tab");
  EXPECT_HAS(said, "line 2: a row with nothing to read got an empty answer");
  answers("tea\tgreen\n\tdark");
  EXPECT_LACKS(said, "warning");
  EXPECT_HAS(answers("green\ttea\ndark\tbean"), "the labels seem to be in column 2");
}

TEST_F(Predicting, UsesTheColumnsThatTheModelWasTrainedOn) {
  folder.write("rows", "1,green leaf,tea\n2,dark roast,bean\n");
  folder.output_of("dyad train rows -o m --method centroid --no-header --label-column 3 --text-column 2");
  EXPECT_EQ(answers("7,dark,tea\n8,green,bean"), "bean,tea");
  EXPECT_HAS(folder.output_of("dyad test m rows"), "100.00%");
}

TEST_F(Predicting, StopsAPipeWhoseLaterLinesShowAnotherLayout) {
  const Output output = folder.run(
      "coproc dyad predict m; pid=$COPROC_PID; echo Export >&${COPROC[1]}; read -t 20 <&${COPROC[0]}\n"
      "printf 'id,text\\n1,dark\\n' >&${COPROC[1]}; exec {COPROC[1]}>&-; wait $pid");
  EXPECT_EQ(output.status, 1);
  EXPECT_HAS(output.err, "before the next showed it to be CSV");
}

}  // namespace
}  // namespace dyad::testing
