#include <gtest/gtest.h>

#include <numeric>

#include "bench/plain_kernels.h"
#include "core/reduction/dyad/network.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Floats = std::vector<float>;

Floats draw(Random& random, size_t count) {
  Floats values(count);
  for (float& value : values) value = static_cast<float>(2 * random.uniform() - 1);
  return values;
}

bool are_close(const Floats& a, const Floats& b, float tolerance = 1e-4F) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](float x, float y) { return std::abs(x - y) <= tolerance; });
}

void everywhere(const std::function<bool(Random&, uint32_t)>& property) {
  on_every_instruction_set([&] { for_all(property); });
}

TEST(Kernels, DenseRowsEqualTheirTwinsToTheBit) {
  everywhere([](Random& random, uint32_t size) {
    const size_t stride = 64 * (1 + random.below(4));
    const size_t count = size % 11;
    const Floats values = draw(random, stride * count);
    std::vector<uint16_t> pairs(stride * count);
    for (uint16_t& pair : pairs) pair = random.next();
    std::vector<kernels::ScaledRow> rows;
    std::vector<kernels::ByteRow> bytes;
    for (size_t row = 0; row < count; ++row) {
      rows.push_back({&values[row * stride], values[row]});
      bytes.push_back({&pairs[row * stride], static_cast<uint16_t>(random.below(65536 / count))});
    }
    Floats fast(2 * stride, 7), slow(2 * stride, 8);
    std::vector<uint16_t> sums(stride, 9);
    kernels::sum_rows(rows, std::span(fast).first(stride));
    plain::sum_rows(rows, std::span(slow).first(stride));
    kernels::sum_byte_rows(bytes, sums);
    kernels::scale_sums(sums, 0.3F, &fast[stride]);
    plain::sum_byte_rows(bytes, sums);
    plain::scale_sums(sums, 0.3F, &slow[stride]);
    return fast == slow;
  });
}

TEST(Kernels, FoldingEqualsItsTwin) {
  everywhere([](Random& random, uint32_t size) {
    std::vector<uint16_t> sums((1 + size % 3) * kernels::fold * kernels::fold_width);
    for (uint16_t& sum : sums) sum = random.next();
    std::vector<uint16_t> fast(sums.size() / kernels::fold, 7), slow(fast.size(), 8);
    kernels::fold_maxima(sums, fast.data());
    plain::fold_maxima(sums, slow.data());
    return fast == slow;
  });
}

TEST(Kernels, MatchingBitsEqualsItsTwin) {
  everywhere([](Random& random, uint32_t size) {
    std::vector<uint64_t> bitmap(1 + size % 5);
    for (uint64_t& word : bitmap) word = random.next();
    std::vector<uint32_t> sought, ranks(bitmap.size());
    for (uint32_t bit = random.below(3); bit < 64 * bitmap.size(); bit += 1 + random.below(3)) sought.push_back(bit);
    std::vector<Match> fast(sought.size() + 1), slow(fast.size());
    fast.resize(kernels::match_bits(bitmap, sought, ranks.data(), fast.data()));
    slow.resize(plain::match_bits(bitmap, sought, ranks.data(), slow.data()));
    return std::ranges::equal(fast, slow,
                              [](Match a, Match b) { return a.in_query == b.in_query && a.in_class == b.in_class; });
  });
}

TEST(Kernels, SelectionEqualsItsTwins) {
  everywhere([](Random& random, uint32_t size) {
    Floats scores(32 + 3 * size);
    for (float& score : scores) score = static_cast<float>(random.below(20));
    Floats fast(32), slow(32);
    kernels::group_maxima(scores, fast);
    plain::group_maxima(scores, slow);
    std::vector<uint32_t> found(scores.size()), expected(scores.size());
    found.resize(kernels::collect_at_least(scores, 17, size % 5, found.data()));
    expected.resize(plain::collect_at_least(scores, 17, size % 5, expected.data()));
    return fast == slow && found == expected;
  });
}

TEST(Kernels, OrderingEqualsItsTwins) {
  everywhere([](Random& random, uint32_t size) {
    Floats values(kernels::padded(1 + size));
    for (float& value : values) value = random.below(9) == 0 ? -INFINITY : static_cast<float>(random.below(30)) - 9;
    const size_t count = 1 + random.below(values.size());
    std::vector<uint64_t> keys(size), fast(size), slow(size);
    for (uint64_t& key : keys) key = random.next();
    kernels::sort_few(keys, fast.data());
    plain::sort_few(keys, slow.data());
    return kernels::nth_greatest(values, count) == plain::nth_greatest(values, count) && fast == slow;
  });
}

TEST(Kernels, FindingPlacesEqualsItsTwin) {
  everywhere([](Random& random, uint32_t size) {
    std::vector<uint32_t> ids(kernels::block + random.below(1 + size * size));
    // Across the bound where a signed comparison would turn round.
    const uint32_t first = (1U << 31) - ids.size();
    for (uint32_t at = 0; at < ids.size(); ++at) ids[at] = first + 2 * at + random.below(2);
    std::vector<uint32_t> sought(2 * ids.size() + 4), fast(sought.size()), slow(sought.size());
    std::iota(sought.begin(), sought.end(), first - 2);
    kernels::find_places(sought, ids, fast.data());
    plain::find_places(sought, ids, slow.data());
    return fast == slow;
  });
}

TEST(Kernels, FindingPostingsEqualsItsTwin) {
  everywhere([](Random& random, uint32_t size) {
    // Words of three to five bytes, with bits above the posting. The last list ends with the array.
    const uint32_t classes = 1 + random.below(size % 2 == 0 ? 40 : 8000);
    const int posting_bits = static_cast<int>(std::bit_width(classes)) + rounding::level_bits;
    const uint64_t greatest = (uint64_t{1} << 8 * (3 + size % 3)) - 1;
    std::vector<kernels::PostingList> lists;
    size_t count = 0;
    while (lists.size() <= size % 7) count += lists.emplace_back(count, random.below(2 * size + 1)).size;
    PackedNumbers::Builder builder(count, greatest);
    for (size_t place = 0; place < count; ++place)
      builder.set(place, (random.next() << posting_bits & greatest) | random.below(classes << rounding::level_bits));
    const PackedNumbers postings = std::move(builder).build().low_bits(posting_bits);
    std::vector<uint32_t> labels(random.below(1 + size * size / 4));
    std::vector<uint8_t> is_wanted(classes);
    for (uint32_t& label : labels) is_wanted[label = random.below(classes)] = 1;
    const auto found_by = [&](auto* kernel) {
      std::vector<uint32_t> in_lists(count + kernels::block), places(count + kernels::block);
      in_lists.resize(kernel(postings, lists, {labels, is_wanted.data()}, in_lists.data(), places.data()));
      places.resize(in_lists.size());
      return std::pair(in_lists, places);
    };
    return found_by(kernels::find_postings) == found_by(plain::find_postings);
  });
}

TEST(Kernels, DenseVectorsEqualTheirTwins) {
  everywhere([](Random& random, uint32_t size) {
    const size_t words = 1 + size % 8;
    const Floats left = draw(random, 64 * words), right = draw(random, 64 * words);
    std::vector<int8_t> bytes(left.size());
    for (int8_t& byte : bytes) byte = static_cast<int8_t>(random.next());
    std::vector<uint64_t> signs(words * (1 + size));
    for (uint64_t& word : signs) word = random.next();
    Floats fast(1 + size), slow(1 + size);
    kernels::count_agreements(std::span(signs).first(words), signs.data(), fast);
    plain::count_agreements(std::span(signs).first(words), signs.data(), slow);
    return fast == slow && std::abs(kernels::dot(left, right.data()) - plain::dot<float>(left, right.data())) < 1e-3 &&
           std::abs(kernels::dot_with_bytes(bytes, right.data()) - plain::dot<int8_t>(bytes, right.data())) < 0.05;
  });
}

TEST(Kernels, ProductsEqualTheirTwins) {
  everywhere([](Random& random, uint32_t size) {
    const size_t rows = 1 + size % 17, inner = 1 + random.below(9);
    const Floats left = draw(random, rows * inner), right = draw(random, inner * 64);
    const kernels::Strided matrix = size % 2 == 0 ? kernels::Strided{left.data(), rows, inner, inner, 1}
                                                  : kernels::Strided{left.data(), inner, rows, rows, 1}.transposed();
    Floats fast = draw(random, rows * 64), slow = fast;
    const size_t width = 16 * (1 + random.below(4));
    kernels::add_product(matrix, right.data(), width, fast.data());
    plain::add_product(matrix, right.data(), width, slow.data());
    const std::vector<uint32_t> chosen(inner, random.below(inner));
    kernels::sum_vectors(chosen, left.data(), right.data(), std::span(fast).first<64>());
    plain::sum_vectors(chosen, left.data(), right.data(), std::span(slow).first<64>());
    std::vector<int8_t> bytes(right.size());
    for (int8_t& byte : bytes) byte = static_cast<int8_t>(static_cast<int>(random.below(15)) - 7);
    kernels::sum_byte_vectors(chosen, left.data(), bytes.data(), std::span(fast).first<64>());
    plain::sum_vectors(chosen, left.data(), bytes.data(), std::span(slow).first<64>());
    Floats scaled(right.size()), expected(right.size());
    kernels::scale_byte_vectors(chosen, left.data(), bytes.data(), scaled.data());
    plain::scale_byte_vectors(chosen, left.data(), bytes.data(), expected.data());
    return are_close(fast, slow) && scaled == expected;
  });
}

TEST(Kernels, TheHiddenLayerEqualsItsTwins) {
  everywhere([](Random& random, uint32_t size) {
    const Floats weights = draw(random, 32);
    Floats fast = draw(random, size % 9 * weights.size()), slow = fast;
    Floats scores(size % 9), expected(size % 9), gradient(32), expected_gradient(32);
    kernels::activate_and_score(fast.data(), weights, scores);
    plain::activate_and_score(slow.data(), weights, expected);
    kernels::back_propagate(fast.data(), weights, expected, gradient.data());
    plain::back_propagate(slow.data(), weights, expected, expected_gradient.data());
    return are_close(scores, expected) && are_close(fast, slow) && are_close(gradient, expected_gradient);
  });
}

TEST(Kernels, SquashingAndHalvesKeepTheirPrecision) {
  everywhere([](Random& random, uint32_t size) {
    Floats fast = draw(random, 32);
    for (float& value : fast) value *= std::pow(1.3F, static_cast<float>(size) - 40);
    Floats slow = fast, restored(32);
    kernels::squash(fast);
    plain::squash(slow);
    std::vector<uint16_t> halves(32);
    kernels::to_halves(fast, halves.data());
    kernels::from_halves(halves, Floats(16, 1), Floats(16, 2).data(), restored.data());
    for (float& value : restored) value = value / 2 + 1;
    return are_close(fast, slow, 1e-5F) && are_close(restored, fast, 0.02F);
  });
}

TEST(Network, ItsGradientEqualsFiniteDifferences) {
  Random random(3);
  const Floats weights = draw(random, size_t{17} * 32);
  Network network{16, 32, {weights.begin(), weights.end()}};
  const Floats features = draw(random, size_t{16} * 3), errors = {0.5, -1, 0.25};
  AlignedVector<float> hidden;
  Floats scores(3), gradient(network.weights.size());
  const auto loss = [&] {
    network.score(features, hidden, scores);
    return scores[0] * errors[0] + scores[1] * errors[1] + scores[2] * errors[2];
  };
  const float start = loss();
  network.add_gradient(features, hidden, errors, gradient);
  for (size_t at = 0; at < gradient.size(); ++at) {
    const float kept = std::exchange(network.weights[at], network.weights[at] + 1e-3F);
    EXPECT_NEAR((loss() - start) / 1e-3F, gradient[at], 0.01) << at;
    network.weights[at] = kept;
  }
}

TEST(Network, HugeScoresGiveProbabilities) {
  Floats scores = {1000, -1000, -1000};
  EXPECT_NEAR(softmax_with_outside(scores, 0), 0, 1e-9);
  EXPECT_TRUE(are_close(scores, {1, 0, 0}, 1e-9F));
}

}  // namespace
}  // namespace dyad::testing
