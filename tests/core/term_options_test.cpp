#include <gtest/gtest.h>

#include "core/input/normaliser.h"
#include "tests/support/corpora.h"

namespace dyad::testing {
namespace {

std::string terms_of(const std::string& text, const Settings& terms) {
  return read_text("x\t" + text + "\n", {}, terms).rows().at(0).substr(2);
}

TEST(TermOptions, GramsTakeARangeOfLengths) {
  const Settings range = {{"gram_words", "1"}, {"shortest_gram", "2"}, {"gram_length", "3"}};
  EXPECT_EQ(terms_of("Aé b", range), "[<a]:1 [<aé]:1 [aé>]:1 [aé]:1 [é>]:1 aé:1 b:1");
  EXPECT_EQ(terms_of("a", {{"gram_words", "1"}, {"shortest_gram", "3"}, {"gram_length", "2"}}), "[<a]:1 [a>]:1 a:1");
}

TEST(TermOptions, WithoutWordsGramsRunAcrossSpaces) {
  EXPECT_EQ(terms_of("A   a,", {{"words", "none"}, {"shortest_gram", "1"}, {"gram_length", "2"}}),
            "[ ]:1 [ a]:1 [,]:1 [a ]:1 [a,]:1 [a]:2");
}

TEST(TermOptions, RunsAreTwoOrMoreLettersOrDigits) {
  EXPECT_EQ(terms_of("l'eau 3.14 a_b я да", {{"words", "runs"}}), "14:1 a_b:1 eau:1 да:1");
}

TEST(TermOptions, AsciiIsNormalisedAsIcuDoesIt) {
  for (const Normalisation form : {Normalisation::fold, Normalisation::lower, Normalisation::ascii}) {
    for (int code = 0; code < 128; ++code) {
      const std::string text = std::string("A").append(2, static_cast<char>(code)).append(" b");
      // The accent sends the text through ICU.
      EXPECT_EQ(normalised(text, form) + normalised("é", form), normalised(text + "é", form)) << code;
    }
  }
}

TEST(TermOptions, EachNormalisationWorksWithEachKindOfWord) {
  for (const std::string words : {"unicode", "runs"}) {
    const auto terms = [&](const std::string& form) {
      return terms_of("Straße Øl-ﬁn ÉTÉ", {{"words", words}, {"normalise", form}});
    };
    EXPECT_EQ(terms("fold"), "fin:1 strasse:1 été:1 øl:1");
    EXPECT_EQ(terms("lower"), "straße:1 été:1 øl:1 ﬁn:1");
    EXPECT_EQ(terms("ascii"), words == "runs" ? "ete:1 fin:1 strae:1" : "ete:1 fin:1 l:1 strae:1");
  }
  EXPECT_EQ(terms_of("ЙО", {{"words", "none"}, {"normalise", "lower"}, {"gram_length", "2"}}), "[йо]:1");
}

}  // namespace
}  // namespace dyad::testing
