#include "core/workbook/workbook.h"

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/workbook/escapes.h"
#include "tests/support/files.h"
#include "tests/support/workbooks.h"

namespace dyad::testing {
namespace {

/// A line for each row, with its cells as in "B=text".
std::string shown(const ReadSheet& read) {
  std::string text;
  for (const SheetRow& row : read.sheet.rows) {
    for (const SheetCell& cell : row.cells)
      text += fmt::format("{}={};", static_cast<char>('A' + cell.column), cell.text);
    text += "\n";
  }
  return text;
}

std::string zip_of_rows(const std::string& rows, const std::string& after = "") {
  const std::string strings =
      "<si><r><t>green</t></r><r><t xml:space='preserve'> tea</t></r><rPh><t>aid</t></rPh></si>"
      "<si><t>a_x000D_\nb &amp; &#233;&#x1F375; _x005F_x0041_</t></si>";
  return zip_of(workbook_parts({fmt::format("<sheetData>{}</sheetData>{}", rows, after)}, {"0000", "d/m/yy"}, strings));
}

TEST(Workbooks, GiveEachKindOfCellAsItIsShown) {
  const ReadSheet read = read_workbook(
      zip_of_rows(
          "<row r='2'><c r='B2' s='1'><v>110</v></c><c><v>7512.0</v></c><c r='E2' t='s'><v>0</v></c></row>"
          "<row><c t='s'><v>1</v></c><c t='b'><v>1</v></c><c t='str'><f>A1</f><v>0110</v></c></row>"
          "<x:row><x:c t='inlineStr'><x:is><x:t><![CDATA[a<b]]></x:t></x:is></x:c><c s='2'><v>45351</v></c></x:row>"
          "<row r='900'><c r='A900' s='1'/></row>"),
      "");
  EXPECT_EQ(shown(read), "\nB=0110;C=7512;E=green tea;\nA=a\nb & é🍵 _x0041_;B=TRUE;C=0110;\nA=a<b;B=2024-02-29;\n");
  EXPECT_TRUE(read.warnings.empty());
}

TEST(Workbooks, CountDatesFrom1904WhereTheySaySo) {
  ZipParts parts =
      workbook_parts({"<sheetData><row><c s='1'><v>1</v></c><c><v>1</v></c></row></sheetData>"}, {"d/m/yy"});
  parts["xl/workbook.xml"] = replace_all(parts["xl/workbook.xml"], "<workbookPr", "<workbookPr date1904='1'");
  EXPECT_EQ(shown(read_workbook(zip_of(parts), "")), "A=1904-01-02;B=1;\n");
}

TEST(Workbooks, RepeatAMergedCellOnEachOfItsRows) {
  const std::string rows =
      "<row><c><v>1</v></c><c><v>2</v></c></row><row><c/><c><v>3</v></c></row><row/><row><c/><c><v>4</v></c></row>";
  EXPECT_EQ(shown(read_workbook(zip_of_rows(rows, "<mergeCells><mergeCell ref='A1:A3'/></mergeCells>"), "")),
            "A=1;B=2;\nA=1;B=3;\n\nB=4;\n");
}

TEST(Workbooks, WarnOfFormulasWithoutResults) {
  const ReadSheet read = read_workbook(zip_of_rows("<row><c><f>1+1</f><v/></c><c t='e'><v>#N/A</v></c></row>"), "");
  EXPECT_HAS(join(read.warnings, "\n"), "1 formula with no stored result");
  EXPECT_HAS(join(read.warnings, "\n"), "1 cell with an error");
  const std::string zero = "<c><f>1+1</f><v>0</v></c>";
  EXPECT_HAS(read_workbook(zip_of_rows("<row>" + zero + "</row>"), "").warnings.at(0),
             "every formula's stored result is 0");
  EXPECT_TRUE(read_workbook(zip_of_rows("<row>" + zero + "<c><f>1</f><v>1</v></c></row>"), "").warnings.empty());
}

TEST(Workbooks, GiveTheFirstVisibleSheetWithCellsOrThatAskedFor) {
  ZipParts parts =
      workbook_parts({sheet_data({{"hidden"}}), "", sheet_data({{"third"}}), sheet_data({{"fourth"}}), ""});
  parts["xl/workbook.xml"] = replace_all(parts["xl/workbook.xml"], "name=\"Sheet1\"", "name='4' state='hidden'");
  const std::string zip = zip_of(parts);
  EXPECT_EQ(read_workbook(zip, "").warnings,
            std::vector<std::string>{"the sheet 'Sheet3' was read, and not 'Sheet4'; see --sheet"});
  EXPECT_EQ(shown(read_workbook(zip, "SHEET4")), "A=fourth;\n");
  EXPECT_EQ(shown(read_workbook(zip, "3")), "A=third;\n");
  EXPECT_EQ(shown(read_workbook(zip, "4")), "A=hidden;\n");
  EXPECT_ERROR(read_workbook(zip, "2"), "the sheet 'Sheet2' is empty");
  EXPECT_ERROR(read_workbook(zip, "6"), "no sheet is named '6'. The sheets are '4', 'Sheet2'");
}

TEST(Workbooks, KeepToTheirLimits) {
  const std::string wide = zip_of_rows("<row><c r='J1'><v>1</v></c></row><row><c r='J2'><v>1</v></c></row>");
  EXPECT_EQ(read_workbook(wide, "", {.cells = 20}).sheet.width, 10U);
  EXPECT_ERROR(read_workbook(wide, "", {.cells = 19}), "has over 19 cells");
  EXPECT_ERROR(read_workbook(wide, "", {.unpacked_bytes = 1024}), "unpacks to over 1.0K");

  std::string cells;
  for (int cell = 0; cell < 20; ++cell) cells += "<c t='s'><v>0</v></c>";
  const std::string sharing = zip_of(workbook_parts({fmt::format("<sheetData><row>{}</row></sheetData>", cells)}, {},
                                                    fmt::format("<si><t>{}</t></si>", std::string(1000, 'a'))));
  EXPECT_EQ(read_workbook(sharing, "", {.unpacked_bytes = 20'000}).sheet.width, 20U);
  EXPECT_ERROR(read_workbook(sharing, "", {.unpacked_bytes = 19'999}), "unpacks to over");
}

TEST(Workbooks, AreRefusedWhereDamaged) {
  for (const std::string rows : {"<row><c t='s'><v>2</v></c></row>", "<row r='2'/><row r='2'/>", "<row r='1048577'/>",
                                 "<row><c r='B1'/><c r='A1'/></row>", "<row><c r='XFE1'/></row>", "<row></c>",
                                 "&#1114112;", "&#xD800;", "&#-1;", "\xff"})
    EXPECT_ERROR(read_workbook(zip_of_rows(rows), ""), "the workbook is damaged") << rows;
  EXPECT_ERROR(read_workbook(zip_of({{"content.xml", "<a/>"}}), ""), "a zip archive but no xlsx workbook");

  const ZipParts whole =
      workbook_parts({sheet_data({{"a & b", "c"}}) + "<!-- d --><e a='&lt;b' c=\"&lt;d\"><![CDATA[f]]></e>"});
  for (size_t length = 0; length < whole.at("xl/sheets/1.xml").size(); ++length) {
    ZipParts parts = whole;
    parts["xl/sheets/1.xml"].resize(length);
    EXPECT_ERROR(read_workbook(zip_of(parts), ""), "the workbook is damaged") << length;
  }
  const std::string zip = zip_of(whole);
  EXPECT_ERROR(read_workbook(zip.substr(0, zip.size() / 2), ""), "damaged or cut short");
}

TEST(Workbooks, EscapeAnyTextSoThatItComesBack) {
  const std::vector<std::string> pieces = {"_", "_x", "_x0041_", "0041", "\r", "\n", {"\0", 1}, "\x01", "é", "\uFFFF"};
  Random random(1, 0);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text;
    for (int piece = 0; piece < 6; ++piece) text += pieces[random.below(pieces.size())];
    EXPECT_EQ(without_workbook_escapes(with_workbook_escapes(text)), text);
  }
}

}  // namespace
}  // namespace dyad::testing
