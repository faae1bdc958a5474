#include <gtest/gtest.h>

#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Lines = std::vector<std::string>;

TEST(Table, SpreadsheetFormsGiveTheSameRows) {
  for (const char* form : {
           "label,text\ntea,green leaf\nbean,dark roast\n",
           "Text,CATEGORY\r\n\"green, \"\"leaf\"\"\",tea\r\n\"dark\r\nroast\", bean \r\n",
           "id;code;description\n1;tea;green, leaf\n;;\n2;\"bean\" ;dark roast;\n",
           "Export of 1 May, final\n\n,class,title\n0,tea,green leaf\n1,bean,dark roast",
           "sep=;\nlabel;text\ntea;green leaf\nlabel;text\nbean;dark roast",
           "text\tlabel\n\"green leaf\ttea\n\"dark roast\"\t\"bean\"\n",
       }) {
    EXPECT_EQ(read_text(form).rows(), (Lines{"tea green:1 leaf:1", "bean dark:1 roast:1"})) << form;
  }
}

TEST(Table, ColumnsCanBeNamedAndJoined) {
  EXPECT_EQ(read_text("SOC code,Job title,Duties\n17,drafter,draws hulls\n",
                      {{"label_column", "soc_code"}, {"text_column", "Job title,Duties"}})
                .rows(),
            Lines{"17 drafter:1 draws:1 hulls:1"});
}

TEST(Table, ADoubtListsTheColumns) {
  EXPECT_ERROR(read_text("code,title,description\n1,a,b\n"),
               "--text-column. The columns are 'code', 'title', 'description'");
  EXPECT_ERROR(read_text("job,soc\na,1\n"), "--label-column");
  EXPECT_ERROR(read_text("id\tjob\tsoc\n1\ta\t7\n"), "'id', 'job', 'soc'");
  EXPECT_ERROR(read_text("label,text\na,b\n", {{"text_column", "body"}}), "no column is named 'body'");
}

TEST(Table, BrokenRowsNameTheirLine) {
  const std::string start = "label,text\na,\"two\nlines\"\n";
  EXPECT_ERROR(read_text(start + "b,one, two\n"), "line 4: the row has 3 cells but the header has 2");
  EXPECT_ERROR(read_text(start + "b,\"open\nc,more\n"), "line 4: a quote opens here");
  EXPECT_ERROR(read_text(start + "b,\"open\nc,\"more\"\n"), "line 4: text follows a closing quote");
}

TEST(Table, AQuotedNewlineSurvivesEveryBlockBoundary) {
  std::string table = "label,text\n";
  for (int row = 0; row < 20'000; ++row) table += "a,\"x\n\"\"y\"\",\nz\"\n";
  EXPECT_EQ(read_text(table).rows(), Lines(20'000, "a x:1 y:1 z:1"));
}

TEST(Table, PredictionFindsTheTextColumnOrTakesPlainLines) {
  const Classifier classifier = train_on("tea\tgreen leaf\nbean\tdark roast\n", "centroid");
  EXPECT_EQ(answers_for(classifier, "id,text\ngreen,dark\n2,\n3,leaf\n"), (Lines{"bean", "", "tea"}));
  EXPECT_EQ(answers_for(classifier, "green, leaf\ndark, roast\n"), (Lines{"tea", "bean"}));
  EXPECT_EQ(answers_for(classifier, "title\ndark\n"), Lines{"bean"});
}

}  // namespace
}  // namespace dyad::testing
