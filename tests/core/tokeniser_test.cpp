#include "core/input/tokeniser.h"

#include <gtest/gtest.h>

#include <map>

#include "core/base/strings.h"
#include "core/input/read_options.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Counts = std::map<std::string, float>;

std::string draw_text(Random& random, size_t parts) {
  constexpr std::array choices = {"a", "B", "c", "é", "don't", "$", "^", "(", ",", " ", " ", " ", "\t", "\n  "};
  std::string text;
  for (size_t part = 0; part < parts; ++part) text += choices[random.below(choices.size())];
  return text;
}

Counts plain_words_and_pairs(const std::string& text, size_t pair_words) {
  const std::vector<std::string> words = split(WordSplitter(true, true).split(text), '\0');
  Counts counts;
  for (size_t place = 0; place < words.size(); ++place) {
    ++counts[words[place]];
    if (place < pair_words) ++counts[(place == 0 ? "^" : words[place - 1]) + " " + words[place]];
  }
  if (!words.empty() && words.size() <= pair_words) ++counts[words.back() + " $"];
  return counts;
}

TEST(Tokeniser, CountsWhatAPlainOneCountsWhateverItHasSeen) {
  Tokeniser tokeniser(Options(term_option_specs(), {{"word_pairs", "9"}, {"symbols", "keep"}}));
  std::vector<TermEntry> entries;
  std::string names;
  for_all([&](Random& random, uint32_t size) {
    const std::string text = draw_text(random, size);
    const size_t first = entries.size();
    tokeniser.add_terms(text, entries, &names);
    Counts found;
    for (const TermEntry& entry : std::span(entries).subspan(first)) found[spelling_of(entry, names)] += entry.value;
    return found == plain_words_and_pairs(text, 9);
  });
}

TEST(Tokeniser, FindsTheBoundsOfTheTokensThatAreTakenOneByOne) {
  std::vector<uint32_t> found;
  for_all([&](Random& random, uint32_t size) {
    const std::string text = draw_text(random, size_t{size} * size);
    std::vector<uint32_t> expected;
    std::string_view rest = text;
    for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest)) {
      expected.push_back(token.data() - text.data());
      expected.push_back(expected.back() + token.size());
    }
    find_token_bounds(text, found);
    return found == expected;
  });
}

TEST(Tokeniser, EndsATokenOnlyAtABlankAmongAllBytes) {
  for (int byte = 0; byte < 256; ++byte) {
    for (size_t place = 1; place < 20; ++place) {
      std::string text = std::string(20, 'a') + " and more words";
      text[place] = static_cast<char>(byte);
      std::string_view rest = text;
      ASSERT_EQ(take_token(rest).size(), is_blank(text[place]) ? place : 20) << byte;
    }
  }
}

}  // namespace
}  // namespace dyad::testing
