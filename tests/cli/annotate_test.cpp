#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <map>

#include "core/base/strings.h"
#include "core/workbook/workbook.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"
#include "tests/support/workbooks.h"

namespace dyad::testing {
namespace {

class Spreadsheets : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("codes.csv", "code,name,parent\n01,Tea,\n011,Green tea,01\n012,Black tea,01\n02,=Sorbet,\n");
    folder.output_of("dyad train --taxonomy codes.csv -o model");
  }

  void write_workbook(const std::string& name, const std::vector<std::string>& sheets) const {
    folder.write(name, zip_of(workbook_parts(sheets)));
  }

  /// The annotated table, with one guess and with P for each probability.
  std::string annotated(const std::string& content, const std::string& flags = "",
                        const std::string& out = "out.csv") const {
    folder.write("in", content);
    return folder.output_of(
        fmt::format("dyad predict model in --top-k 1 --annotate {0} {1} && sed -E 's/0[.][0-9]+/P/g' {0}", out, flags));
  }

  std::string label_of(const std::string& text) const {
    return parse_tsv(folder.output_of(fmt::format("echo '{}' | dyad predict model", text)))[0][0];
  }

  const std::string added =
      "dyad_label,dyad_name,dyad_probability,dyad_status,dyad_guess_1,dyad_guess_1_name,dyad_guess_1_probability";
  const std::string green = "011,Green tea,P,ok,011,Green tea,P";
  Folder folder;
};

using DISABLED_SlowSpreadsheets = Spreadsheets;

TEST_F(Spreadsheets, EveryCommandReadsAWorkbookAsItReadsTheSameCsv) {
  std::vector<std::vector<std::string>> rows = {{"Our survey"}, {}, {"", "Code", "Text"}};
  for (int row = 0; row < 40; ++row)
    rows.push_back({"", row % 2 == 0 ? "011" : "012", fmt::format("{} w{}", row % 2 == 0 ? "green" : "black", row)});
  rows.insert(rows.begin() + 9, std::vector<std::string>());
  std::string csv;
  for (const std::vector<std::string>& row : rows) csv += join(row, ",") + "\n";
  folder.write("rows.csv", csv);
  write_workbook("rows.xlsx", {sheet_data({{"notes"}}), sheet_data(rows)});
  for (const std::string command :
       {"train {} -o new && cat new", "update model {} -o new && cat new", "calibrate model {} -o new && cat new",
        "test model {} --json", "predict model {}", "explain model {}", "audit {}", "convert {} -o svm && cat svm/*"}) {
    const std::string of_csv = folder.output_of(fmt::format(fmt::runtime("dyad " + command), "rows.csv"));
    EXPECT_FALSE(of_csv.empty());
    EXPECT_EQ(folder.output_of(fmt::format(fmt::runtime("dyad " + command), "rows.xlsx --sheet 2")), of_csv) << command;
  }
  EXPECT_EQ(folder.output_of("gzip -c rows.xlsx | dyad predict model --sheet sheet2"),
            folder.output_of("dyad predict model rows.csv"));
  EXPECT_HAS(folder.run("dyad train rows.xlsx -o new").err, "(on the sheet 'Sheet1'; see --sheet)");
  EXPECT_HAS(folder.run("dyad train rows.csv --sheet 2 -o new").err, "--sheet does nothing");
}

TEST_F(Spreadsheets, ATaxonomyMayBeASheetAndErrorsNameItsRow) {
  write_workbook("codes.xlsx", {sheet_data({{"code", "name"}, {"1", "tea"}, {}, {"1", "cocoa"}}),
                                sheet_data({{"code", "name"}, {"1", "tea"}, {"2", "cocoa"}})});
  const Output first = folder.run("dyad train --taxonomy codes.xlsx -o model");
  EXPECT_HAS(first.err, "and not 'Sheet2'; see --taxonomy-sheet");
  EXPECT_HAS(first.err, "codes.xlsx: line 4");
  for (const std::string flag : {"--sheet", "--taxonomy-sheet"}) {
    folder.output_of(fmt::format("rm model; dyad train --taxonomy codes.xlsx {} Sheet2 -o model", flag));
    EXPECT_EQ(label_of("cocoa"), "2");
  }
}

TEST_F(Spreadsheets, AWorkbookThatUnpacksBeyondAllMeasureIsRefused) {
  write_workbook("bomb.xlsx", {std::string(size_t{150} << 20, ' ')});
  EXPECT_HAS(folder.run("dyad predict model bomb.xlsx").err, "bomb.xlsx: the workbook unpacks to over");
}

TEST_F(Spreadsheets, ATableComesBackAsItWasSaved) {
  EXPECT_EQ(annotated("\xEF\xBB\xBFOur \"survey\r\nid;text;note\r\n\"007\"; green ;\"a;\nb\"\r\n;;\r\n8;zzz\r\n"),
            "\xEF\xBB\xBF\"Our \"\"survey\"\r\nid;text;note;" + replace_all(added, ",", ";") +
                "\r\n\"007\"; green ;\"a;\nb\";" + replace_all(green, ",", ";") +
                "\r\n;;\r\n8;zzz;;;;;no_known_term;;;\r\n");
  EXPECT_EQ(annotated("text,note\ngreen,5\" cup\n", "", "out.tsv"),
            replace_all("text,note," + added + "\ngreen,5\" cup," + green + "\n", ",", "\t"));
  EXPECT_EQ(annotated("text\tnote\ngreen\tth\xE9, 1\n"),
            "\xEF\xBB\xBFtext,note," + added + "\ngreen,\"thé, 1\"," + green + "\n");
}

TEST_F(Spreadsheets, ATableWithoutAHeaderGetsOne) {
  EXPECT_EQ(annotated("green\n\n"), "text," + added + "\ngreen," + green + "\n\n");
  EXPECT_EQ(annotated("012\tgreen\n"), "label,text," + added + "\n012,green," + green + "\n");
  EXPECT_EQ(annotated("7,green\n", "--no-header --text-column 2"),
            "column 1,column 2," + added + ",dyad_text_from: column 2\n7,green," + green + ",\n");
}

TEST_F(Spreadsheets, TextStaysText) {
  EXPECT_HAS(annotated("text,sum\n=sorbet,-5\n"), "\n'=sorbet,-5,02,'=Sorbet,P");
  folder.output_of("dyad update model out.csv -o model");
  EXPECT_LACKS(folder.output_of("echo sorbet | dyad explain model"), "'=sorbet");
  folder.output_of("dyad predict model out.csv --annotate again.xlsx");
  EXPECT_EQ(read_workbook(folder.read("again.xlsx"), "").sheet.rows[1].cells[0].text, "=sorbet");
}

TEST_F(Spreadsheets, AmountsStayAsTheyAre) {
  EXPECT_HAS(annotated("text;a;b;c;d\ngreen;-1.234,50 €;-5%;-;-1-2\n"), "\ngreen;-1.234,50 €;-5%;-;'-1-2;");
  const std::string rows = replace_all(sheet_data({{"text", "sum"}, {"green", "?"}, {"black"}}),
                                       R"(<c t="inlineStr"><is><t>?</t></is></c>)", "<c s='1'><v>1234.56</v></c>");
  const std::string table = annotated(zip_of(workbook_parts({rows + "<mergeCell ref='B2:B3'/>"}, {"#,##0"})));
  EXPECT_HAS(table, "\ngreen,1234.56,011");
  EXPECT_HAS(table, "\nblack,,012");
}

TEST_F(Spreadsheets, AMergedCellStandsInEachRowUnlessItIsANumber) {
  const std::string rows = replace_all(sheet_data({{"text", "shop", "sum"}, {"green", "Oslo", "?"}, {"black"}}),
                                       R"(<c t="inlineStr"><is><t>?</t></is></c>)", "<c><v>5</v></c>");
  folder.write("in.xlsx", zip_of(workbook_parts({rows + "<mergeCell ref='B2:B3'/><mergeCell ref='C2:C3'/>"}, {})));
  EXPECT_HAS(folder.run("dyad predict model in.xlsx --annotate out.csv").err,
             "1 cell under a merged number left empty");
  EXPECT_HAS(folder.read("out.csv"), "\nblack,Oslo,,012");
}

TEST_F(Spreadsheets, UpdateFindsTheTextThatWasAnsweredOrStops) {
  for (const auto& [header, columns, found] :
       std::vector<std::array<std::string, 3>>{{"title,\"a, b\"", "1,2", "title,a, b"},
                                               {",text", "1", ""},
                                               {"text,text", "2", "text"},
                                               {"2024,1", "2", "1"}}) {
    annotated(header + "\ngreen,tea\n", "--header --text-column " + columns);
    EXPECT_HAS(folder.run("dyad update model out.csv -o new").err, fmt::format("text in '{}'\n", found));
  }
  folder.write("out.csv", "text,dyad_label,dyad_text_from: Item\ngreen,011,\n");
  EXPECT_HAS(folder.run("dyad update model out.csv -o new").err, "cannot tell which column holds the text");
}

TEST_F(Spreadsheets, ACodeThatBecameANumberGetsItsSpellingBack) {
  folder.write("codes.csv", "code,name,parent\n0110,Tea,\n1.10,Cocoa,\n7512,Milk,\n11,Ice,\n011,Sorbet,11\n");
  folder.write("out.csv", "text,dyad_label\nmatcha,110.0\ncriollo,1.1\ncream,7512.0\ncubes,11\nlemon,011\n");
  folder.output_of("dyad train --taxonomy codes.csv -o model");
  const std::string warnings = folder.run("dyad update model out.csv -o model").err;
  EXPECT_HAS(warnings, "line 2 (and 2 more lines): a code had become a number");
  EXPECT_HAS(warnings, "line 5: a code was taken as it stands, but Dyad knows it with more zeros too");
  EXPECT_HAS(folder.output_of("dyad audit out.csv --taxonomy codes.csv"), ",0110,Tea,");
  EXPECT_EQ(folder.output_of("printf 'matcha\\ncriollo\\ncream\\ncubes\\n' | dyad predict model | cut -f 1"),
            "0110\n1.10\n7512\n11\n");
}

TEST_F(Spreadsheets, TheCorrectedTableGoesStraightIntoUpdate) {
  folder.write("in.csv", "code,Item,description\n012,matcha,black\n,zzz,\n");
  folder.output_of("dyad predict model in.csv --text-column item --annotate out.csv");
  folder.output_of("sed -i 's/matcha,black,,/matcha,black,011,/' out.csv");
  const Output update = folder.run("cp model old && dyad update model out.csv -o model");
  EXPECT_HAS(update.err, "labels in 'dyad_label' and text in 'Item'");
  EXPECT_HAS(update.err, "the labels are those in 'dyad_label', and not in 'code'");
  EXPECT_EQ(label_of("matcha"), "011");
  EXPECT_HAS(folder.run("dyad test model out.csv").err, "cannot tell which column holds the label");

  const Output again = folder.run("dyad predict old out.csv --annotate again.csv");
  EXPECT_HAS(again.err, "with any corrections in them, are not in the new table");
  EXPECT_EQ(folder.output_of("head -1 again.csv"), folder.output_of("head -1 out.csv"));
}

TEST_F(Spreadsheets, ThresholdsFromAnAnnotatedTableComeWithAWarning) {
  const std::string warning = "take every 'dyad_label' for the truth";
  const std::string rows = topic_rows(20, 40, 1);
  folder.write("own.tsv", "label\ttext\n" + rows);
  folder.write("annotated.tsv", "dyad_label\ttext\n" + rows);
  folder.output_of("(echo code,name; tail -n +2 own.tsv | cut -f 1 | sort -u | sed 's/.*/&,&/') >topics.csv");
  folder.output_of("dyad train --taxonomy topics.csv -o named && dyad train own.tsv -o plain");
  for (const char* command : {"train", "update named"}) {
    const std::string from_own = folder.run(fmt::format("dyad {} own.tsv -o new", command)).err;
    EXPECT_HAS(from_own, "held-out accuracy");
    EXPECT_LACKS(from_own, warning);
    EXPECT_HAS(folder.run(fmt::format("dyad {} annotated.tsv -o new", command)).err, warning);
  }
  // That update keeps the thresholds.
  EXPECT_LACKS(folder.run("dyad update plain annotated.tsv -o new").err, warning);
}

TEST_F(Spreadsheets, ACoarseAnswerIsLearnedOnlyOnceAPersonHasChangedIt) {
  folder.write("out.csv", "text,dyad_label,dyad_coarse\nleaves,01,01\nleaves,01,1.0\nmatcha,011,01\n");
  EXPECT_HAS(folder.run("dyad update model out.csv -o model").err,
             "line 2 (and 1 more line): a coarse answer is no label");
  EXPECT_EQ(label_of("matcha"), "011");
  EXPECT_NE(label_of("leaves"), "01");
  folder.write("out.csv", "Text,Dyad Label,DYAD_COARSE\nleaves,01,01\nmatcha,011,01\n");
  EXPECT_HAS(folder.run("dyad update model out.csv -o model").err, "line 2: a coarse answer is no label");
}

TEST_F(Spreadsheets, NothingIsWrittenWhereItCannotBeWhole) {
  folder.write("in.csv", "text\ngreen " + std::string(40'000, 'a') + "\n");
  folder.write("in.jsonl", "{\"text\": \"green\"}\n");
  folder.write("out.xlsx", "old");
  for (const auto& [words, error] :
       std::map<std::string, std::string>{{"in.csv --annotate in.csv", "would replace the input"},
                                          {"in.csv --annotate out.xls", "must end in .xlsx, .csv or .tsv"},
                                          {"in.csv --annotate out.xlsx --json", "leave out --json"},
                                          {"in.csv --annotate out.xlsx", "cannot hold line 2"},
                                          {"in.jsonl --annotate out.xlsx", "needs a table or lines of text"}}) {
    const Output output = folder.run("dyad predict model " + words);
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.err, error);
  }
  EXPECT_EQ(folder.read("out.xlsx"), "old");
}

TEST_F(DISABLED_SlowSpreadsheets, AWorkbookSurvivesLibreOffice) {
  folder.write("in.csv", "id,text\n0110,=1+1 green\n");
  const std::string convert = "HOME=$PWD soffice --headless --convert-to ";
  folder.output_of("dyad predict model in.csv --annotate out.xlsx && " + convert + "csv --outdir saved out.xlsx && " +
                   convert + "xlsx --outdir saved out.xlsx");
  EXPECT_HAS(folder.read("saved/out.csv"), "\n0110,=1+1 green,011,Green tea,0.");
  EXPECT_EQ(folder.output_of("dyad update model saved/out.xlsx -o new && cat new"),
            folder.output_of("dyad update model out.xlsx -o new && cat new"));
}

}  // namespace
}  // namespace dyad::testing
