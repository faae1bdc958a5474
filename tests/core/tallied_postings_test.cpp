#include "core/index/tallied_postings.h"

#include <gtest/gtest.h>

#include "core/index/rounded_terms.h"
#include "core/storage/atomic_file.h"
#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

/// Random postings, whose tallies have their code as their count.
struct Plain {
  uint32_t classes;
  std::vector<uint64_t> postings;
  std::vector<uint32_t> codes;
  std::vector<ClassTerm> tallies;

  Plain(Random& random, uint32_t class_count, size_t count, size_t tally_count) : classes(class_count) {
    while (tallies.size() < tally_count) tallies.push_back({static_cast<float>(tallies.size())});
    while (postings.size() < count) {
      postings.push_back(random.below(uint64_t{classes} << rounding::level_bits));
      codes.push_back(random.below(tally_count));
    }
  }

  TalliedPostings packed() const { return {PackedNumbers::of(postings), PackedNumbers::of(codes), tallies, classes}; }

  bool equals(const TalliedPostings& found) const {
    for (size_t place = 0; place < postings.size(); ++place) {
      if (found.postings()[place] != postings[place] || found.tally(place).count != tallies[codes[place]].count)
        return false;
    }
    return found.postings().size() == postings.size();
  }
};

TalliedPostings load_after(uint32_t classes, const std::function<void(ModelWriter&)>& write) {
  const Folder folder;
  AtomicFile file(folder / "model");
  ModelWriter writer(file);
  write(writer);
  writer.commit();
  return TalliedPostings::load(ModelReader(folder / "model"), "rare", classes);
}

TEST(TalliedPostings, KeepEveryTallyHoweverFewBitsAreFree) {
  Random random(1);
  // From 21 free bits down to one, and then words of five bytes.
  for (const uint32_t classes : {1, 100'000, 2'000'000, 2'097'152, 5'000'000}) {
    for (const size_t count : {0, 1, 32, 33, 2000}) {
      const Plain plain(random, classes, count, 1 + count / 3);
      EXPECT_TRUE(plain.equals(plain.packed())) << classes << ' ' << count;
      EXPECT_TRUE(plain.equals(load_after(classes, [&](ModelWriter& writer) { plain.packed().save(writer, "rare"); })));
    }
  }
}

TEST(TalliedPostings, ReadCodesThatLieApart) {
  Random random(2);
  const Plain plain(random, 100'000, 500, 90);
  EXPECT_TRUE(plain.equals(load_after(plain.classes, [&](ModelWriter& writer) {
    PackedNumbers::of(plain.postings).save(writer, "rare.postings");
    PackedNumbers::of(plain.codes).save(writer, "rare.codes");
    writer.put_array("rare.tallies", plain.tallies);
  })));
}

TEST(TalliedPostings, RefuseCodesThatLeadNowhere) {
  using Numbers = std::vector<uint64_t>;
  // With so many classes, a posting has 30 bits and the escape is 3.
  constexpr uint32_t classes = 1'000'000;
  const auto error_of_parts = [](uint64_t word, const Numbers& long_codes, const Numbers& starts, size_t tallies) {
    return error_of([&] {
      load_after(classes, [&](ModelWriter& writer) {
        PackedNumbers::of(Numbers{word}).save(writer, "rare.words");
        PackedNumbers::of(long_codes).save(writer, "rare.long_codes");
        PackedNumbers::of(starts).save(writer, "rare.block_starts");
        writer.put_array("rare.tallies", std::vector<ClassTerm>(tallies));
      });
    });
  };
  constexpr uint64_t escaped = uint64_t{3} << 30;
  EXPECT_EQ(error_of_parts(escaped, {4}, {0}, 5), "no error");
  EXPECT_HAS(error_of_parts(escaped, {5}, {0}, 5), "damaged");
  EXPECT_HAS(error_of_parts(escaped, {}, {0}, 5), "damaged");
  EXPECT_HAS(error_of_parts(escaped, {4}, {1}, 5), "damaged");
  EXPECT_HAS(error_of_parts(escaped, {4}, {}, 5), "damaged");
  EXPECT_HAS(error_of_parts(uint64_t{2} << 30, {}, {0}, 2), "damaged");
  EXPECT_HAS(error_of_parts(uint64_t{classes} << rounding::level_bits, {}, {0}, 2), "damaged");
}

}  // namespace
}  // namespace dyad::testing
