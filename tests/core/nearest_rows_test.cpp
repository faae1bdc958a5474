#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/reduction/dyad/tuning.h"
#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/evidence.h"
#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

/// The most by which the rounding of the stored weights changes a cosine in these short rows.
constexpr double rounding = 0.004;

double dot(Row first, Row second) {
  double sum = 0;
  for (size_t entry = 0; entry < first.size(); ++entry) {
    const auto found = std::ranges::find(second.ids, first.ids[entry]);
    if (found != second.ids.end()) sum += double{first.values[entry]} * second.values[found - second.ids.begin()];
  }
  return sum;
}

TEST(NearestRows, AreThoseOfAPlainSearch) {
  for_all([](Random& random, uint32_t size) {
    const Dataset data = random_dataset(random, 3 + size, 5 + size, 3);
    const DyadParts parts = parts_of(data);
    const SparseRows weighted = parts.index.weighting.apply(data.rows);
    const uint32_t asked = random.below(data.size());
    std::vector<double> cosines;
    cosines.reserve(data.size());
    for (size_t row = 0; row < data.size(); ++row) cosines.push_back(dot(weighted[asked], weighted[row]));
    std::erase(cosines, 0);
    std::ranges::sort(cosines, std::greater());
    ShortlistMaker maker(parts);
    const std::span<const Neighbour> found = maker.find({data.rows[asked]}, 3).neighbours;
    EXPECT_EQ(found.size(), std::min(cosines.size(), tuning.rows.neighbours));
    EXPECT_TRUE(found.empty() || found[0].cosine > 0.9999) << "the row itself";
    for (size_t place = 0; place < found.size(); ++place) {
      EXPECT_NEAR(found[place].cosine, cosines.at(place), 2 * rounding);
      EXPECT_NEAR(found[place].word_cosine, dot(weighted[asked], weighted[found[place].row]), rounding);
      EXPECT_EQ(found[place].label, data.labels[found[place].row]);
    }
    return !::testing::Test::HasFailure();
  });
}

TEST(NearestRows, OfACommonWordAreThoseWhereItWeighsMost) {
  std::string rows;
  for (size_t row = 0; row < tuning.rows.most_reached_in_small_set + 100; ++row)
    rows += fmt::format("c{0}\tclerk a{1}{2}\n", row % 7, row,
                        row % 100 == 99 && row < 400 ? "" : fmt::format(" b{}", row));
  const Classifier classifier = train_on(rows, "dyad", {{"passes", "1"}});
  const std::vector<NearRow> found = classifier.model->nearest_rows(batch_for(classifier, "clerk\n")[0], 99);
  ASSERT_EQ(found.size(), tuning.rows.neighbours);
  EXPECT_EQ((std::set{found[0].text, found[1].text, found[2].text, found[3].text}),
            (std::set<std::string_view>{"clerk a99", "clerk a199", "clerk a299", "clerk a399"}));
}

/// Whether a row is found through a word of more rows than the short search reaches, in a set with so many others.
bool is_found_through_common_word(size_t other_rows) {
  std::string rows = "rare\tjunior aide to the board\nplain\tclerk\n";
  for (size_t row = 0; row < 2 * size_t{tuning.rows.most_reached}; ++row)
    rows += fmt::format("c{}\tclerk a{}\n", row % 7, row);
  for (size_t row = 0; row < other_rows; ++row) rows += fmt::format("c{}\tx{} y{}\n", row % 7, row % 997, row / 997);
  const Classifier classifier = train_on(rows, "dyad", {{"passes", "1"}});
  // At the end of the text the word would also be found through its pair with the end, which is rare.
  const std::vector<NearRow> found =
      classifier.model->nearest_rows(batch_for(classifier, "junior clerk aide\n")[0], 99);
  return std::ranges::count(found, "clerk", &NearRow::text) == 1;
}

TEST(NearestRows, OfASmallSetAreAlsoFoundThroughCommonerWords) { EXPECT_TRUE(is_found_through_common_word(0)); }

TEST(DISABLED_SlowNearestRows, OfAGreatSetAreAlsoFoundThroughCommonerWords) {
  EXPECT_FALSE(is_found_through_common_word(tuning.rows.most_terms_of_small_set / 2));
  EXPECT_TRUE(is_found_through_common_word(tuning.rows.fewest_rows_of_great_set));
}

TEST(NearestRows, ProposeAClassWhoseCentroidIsFar) {
  std::string rows = "wide\tred apple pie\nnarrow\tred apple juice bottle\n";
  for (int row = 0; row < 50; ++row) rows += fmt::format("wide\tother{0} thing{0}\n", row);
  const Classifier classifier = train_on(rows, "dyad", {{"candidates", "1"}});
  const Batch batch = batch_for(classifier, "red apple pies\n");
  EXPECT_EQ(classifier.model->nearest_rows(batch[0], 1).at(0).text, "red apple pie");
  const Predictions found = classifier.predict_batch(batch, 2);
  EXPECT_GT(found[0][0].score + found[0][1].score, 0.95) << "both are candidates";
}

TEST(NearestRows, FollowUpdates) {
  const Classifier old = train_on("tea\tgreen leaf\ncocoa\tsweet leaf\ncoffee\tdark leaf\n", "dyad");
  const Classifier updated = update_with(old, "ale\tdark leaf\nale\tpale leaf\n", {"cocoa"});
  std::multimap<std::string_view, std::string_view> rows;
  for (const NearRow& near : updated.model->nearest_rows(batch_for(updated, "leaf\n")[0], 9))
    rows.emplace(near.text, updated.label_of(near.label));
  EXPECT_EQ(rows, (decltype(rows){{"dark leaf", "ale"}, {"green leaf", "tea"}, {"pale leaf", "ale"}}));
}

TEST(Explain, ShowsTheUsersWordsAndTheNearestRows) {
  const Folder folder;
  folder.write("train", "baker\tBread Baker\nbaker\tPâtissier\nclerk\tknowledge clerks\n");
  folder.output_of("dyad train train -o model --stem english");
  const auto explained = [&](const std::string& text) {
    return Json::parse(folder.output_of(fmt::format("echo '{}' | dyad explain model --json --rows 1", text)));
  };
  const auto words_of = [](const Json& row) {
    std::map<std::string, double> shares;
    for (const Json& word : row["classes"][0]["words"]) shares[word["word"]] = word["share"];
    return shares;
  };
  EXPECT_EQ(words_of(explained("knowlege")), (std::map<std::string, double>{{"knowlege", 1}}));
  EXPECT_EQ(words_of(explained("pâtissiers")), (std::map<std::string, double>{{"pâtissiers", 1}}));
  const Json row = explained("top bread bakers");
  EXPECT_NEAR(words_of(row).at("bread") + words_of(row).at("bakers"), 1, 1e-9);
  EXPECT_EQ(row["nearest_rows"].size(), 1U);
  EXPECT_EQ(row["nearest_rows"][0]["text"], "Bread Baker");
  EXPECT_HAS(folder.output_of("echo baker | dyad explain model"), "baker  'Bread Baker'");
}

TEST(Accents, AreDroppedFromAlphabetsAndKeptInOtherScripts) {
  const Settings drop = {{"accents", "drop"}};
  EXPECT_EQ(read_text("a\tÉLÈVE łódź bæk cafe\u0301 άλφα\n", {}, drop).rows(),
            read_text("a\televe lodz baek cafe αλφα\n").rows());
  EXPECT_EQ(read_text("a\tがっこう हिंदी 한국\n", {}, drop).rows(), read_text("a\tがっこう हिंदी 한국\n").rows());
}

}  // namespace
}  // namespace dyad::testing
