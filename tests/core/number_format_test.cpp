#include "core/workbook/number_format.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/files.h"
#include "tests/support/workbooks.h"

namespace dyad::testing {
namespace {

struct Case {
  std::string code;
  double number;
  std::string shown;
};

const std::vector<Case> as_sheets_show = {
    {"General", 7512, "7512"},
    {"General", -0.25, "-0.25"},
    {"General", 0.1 + 0.2, "0.3"},
    {"@", 110, "110"},
    {"0000", 110, "0110"},
    {"0000", 75120, "75120"},
    {"0000", 0, "0000"},
    {"00\\-0000", 112011, "11-2011"},
    {"00-0000.00", 112011.01, "11-2011.01"},
    {R"(00"."00"."00)", 10203, "01.02.03"},
    {R"("A"000)", 7, "A007"},
    {R"("No; "0)", 7, "No; 7"},
    {"0.00", 1.1, "1.10"},
    {"00.00", 1.1, "01.10"},
    {"0.00", 2.675, "2.68"},
    {"0.00", 0.05, "0.05"},
    {"0.0#", 3, "3.0"},
    {"#.##", 0.5, ".5"},
    {"0", 2.5, "3"},
    {"0", -3, "-3"},
    {"0%", 0.256, "26%"},
    {"#,##0", 1234567, "1,234,567"},
    {"#,##0", 123, "123"},
    {"#,##0.00;[Red](#,##0.00)", -1234.5, "(1,234.50)"},
    {R"(0;-0;"none")", 0, "none"},
    {"0.0,", 12345, "12.3"},
    {"[$€-407]0.00", 5, "€5.00"},
    {"[<=9999]0000;00000\\-0000", 110, "0110"},
    {"[<=9999]0000;00000\\-0000", 12345678, "01234-5678"},
    {R"(General" kg")", 1.5, "1.5 kg"},
    {"yyyy-mm-dd", 45351, "2024-02-29"},
    {"yyyy-mm-dd hh:mm:ss", 45351.75, "2024-02-29 18:00:00"},
    {"[hh]:mm:ss", 1.5, "36:00:00"},
};

TEST(NumberFormats, ShowWhatASheetShows) {
  for (const Case& each : as_sheets_show) EXPECT_EQ(NumberFormat(each.code).show(each.number), each.shown) << each.code;
}

TEST(NumberFormats, LoseNothingWhereASheetWouldShortenOrHideANumber) {
  for (const Case& each : std::vector<Case>{{"General", 123456789012345, "123456789012345"},
                                            {"0.00E+00", 123456, "123456"},
                                            {"# ?/?", 1.25, "1.25"},
                                            {";;;", 5, "5"},
                                            {"G/標準", 110, "110"},
                                            {"0.00", 1e300, "1e+300"},
                                            {"0.00%", 1e308, "1e+308"},
                                            {"d-mmm", 45351, "2024-02-29"},
                                            {"mmm", 59, "1900-02-28"},
                                            {"mm:ss", 0.5, "12:00:00"},
                                            {"h:mm AM/PM", 0.75, "18:00:00"},
                                            {"yyyy", -1, "-1"}})
    EXPECT_EQ(NumberFormat(each.code).show(each.number), each.shown) << each.code;
}

TEST(NumberFormats, CanBeKeptFromRounding) {
  for (const Case& each : std::vector<Case>{{"0000", 110, "0110"},
                                            {"0%", 0.07, "7%"},
                                            {"0%", 0.125, "0.125"},
                                            {"#,##0;(#,##0)", -1234.56, "-1234.56"},
                                            {"#,##0;(#,##0)", -1234, "(1,234)"},
                                            {"#,##0.00;[Red]#,##0.00", -1234.5, "-1234.5"},
                                            {"0;[Red]-0", -3, "-3"},
                                            {R"(General" kg")", 1.5, "1.5 kg"},
                                            {"d/m/y", 45351, "2024-02-29"},
                                            {"d/m/y", 45351.75, "2024-02-29 18:00:00"},
                                            {"h:mm", 1.5, "36:00:00"}})
    EXPECT_EQ(NumberFormat(each.code).show_unrounded(each.number), each.shown) << each.code;
}

TEST(DISABLED_SlowNumberFormats, LibreOfficeShowsTheSame) {
  std::vector<std::string> codes;
  std::string rows;
  for (const Case& each : as_sheets_show) {
    codes.push_back(each.code);
    rows += fmt::format(R"(<row><c s="{}"><v>{}</v></c></row>)", codes.size(), each.number);
  }
  const Folder folder;
  folder.write("numbers.xlsx", zip_of(workbook_parts({fmt::format("<sheetData>{}</sheetData>", rows)}, codes)));
  folder.output_of(
      "HOME=$PWD LC_ALL=C.UTF-8 soffice --headless --convert-to 'csv:Text - txt - csv (StarCalc):9,,76' numbers.xlsx");
  const auto shown = parse_tsv(folder.read("numbers.csv"));
  ASSERT_EQ(shown.size(), codes.size());
  for (size_t row = 0; row < shown.size(); ++row) EXPECT_EQ(shown[row][0], as_sheets_show[row].shown) << codes[row];
}

}  // namespace
}  // namespace dyad::testing
