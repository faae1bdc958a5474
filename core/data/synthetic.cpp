#include "core/data/synthetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

constexpr uint32_t classes_a_group = 25;
constexpr uint32_t group_words = 400;
constexpr uint32_t class_words = 80;

/// A rank below `count`, with a chance in proportion to 1 / (rank + offset).
uint32_t zipf(double uniform, uint32_t count, double offset) {
  return std::min(count - 1, static_cast<uint32_t>(offset * std::pow(1 + count / offset, uniform) - offset));
}

std::vector<uint32_t> permutation(uint32_t size, Random random) {
  std::vector<uint32_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(numbers);
  return numbers;
}

}  // namespace

Shape Shape::preset(std::string_view name) {
  const std::map<std::string, Shape, std::less<>> presets = {
      {"lshtc1", {12'294, 126'871, 31'718, 409'774, 120}},
      {"dmoz", {27'875, 381'149, 95'288, 594'158, 120}},
      {"wiki-small", {36'504, 796'617, 199'155, 380'078, 45}},
      {"wiki-50k", {50'000, 1'102'754, 276'939, 951'558, 45}},
      {"wiki-100k", {100'000, 2'195'530, 550'133, 1'271'710, 45}}};
  if (const auto found = presets.find(name); found != presets.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(presets.size());
  for (const auto& entry : presets) names.push_back(entry.first);
  throw Error(unknown_name("preset", name, names));
}

Shape Shape::scaled(double share) const {
  const auto scale = [&](uint64_t count) {
    return static_cast<uint32_t>(std::max(1.0, std::round(share * static_cast<double>(count))));
  };
  return {scale(classes), scale(rows), scale(test_rows), scale(terms), row_terms};
}

SyntheticRows::SyntheticRows(const Shape& shape, uint64_t seed) : shape_(shape), seed_(mix_bits(seed)) {
  if (shape.classes == 0 || shape.rows < shape.classes)
    fail("{} cannot fill {}", count_of(shape.rows, "row"), count_of(shape.classes, "class", "classes"));
  if (shape.row_terms == 0 || shape.terms / 8 < shape.row_terms)
    fail("there must be at least 8 times as many terms as a row has");
  term_of_rank_ = permutation(shape.terms, Random(seed, 0));
  class_of_rank_ = permutation(shape.classes, Random(seed, 1));
}

// Topical words are rarer than words at large, yet mostly ones that other topics use too.
uint32_t SyntheticRows::topic_term(uint64_t topic, uint32_t slot) const {
  return zipf(Random(~seed_ + topic, slot).uniform(), shape_.terms, 100);
}

uint32_t SyntheticRows::add_row(uint64_t row, SparseBuilder<float>& builder) const {
  Random random(seed_, row);
  const uint32_t label =
      class_of_rank_[row < shape_.classes ? row : zipf(random.uniform(), shape_.classes, 1 + shape_.classes / 300.0)];
  const uint64_t group = uint64_t{shape_.classes} + label / classes_a_group;
  const auto length = static_cast<size_t>(1 + (shape_.row_terms - 0.5) * (0.25 + 2.25 * std::pow(random.uniform(), 2)));
  // Some rows say much about their class and some nothing. The constant puts the nearest centroid near 40%.
  const double own_share = std::min(0.5, 0.9 * random.uniform() / std::sqrt(shape_.row_terms));
  const auto draw = [&] {
    const double source = random.uniform();
    if (source > 0.2 + own_share) return zipf(random.uniform(), shape_.terms, 2);
    if (source > own_share) return topic_term(group, zipf(random.uniform(), group_words, 5));
    // Half of a class's words are its group's, which it merely favours.
    const uint32_t slot = zipf(random.uniform(), class_words, 3);
    return slot % 2 == 0 ? topic_term(label, slot)
                         : topic_term(group, Random(seed_ + label + 1, slot).below(group_words));
  };
  const auto start = std::ssize(builder.ids);
  while (builder.ids.size() - start < length) {
    const uint32_t term = term_of_rank_[draw()];
    const auto place = std::lower_bound(builder.ids.begin() + start, builder.ids.end(), term) - builder.ids.begin();
    if (place == std::ssize(builder.ids) || builder.ids[place] != term) {
      builder.ids.insert(builder.ids.begin() + place, term);
      builder.values.insert(builder.values.begin() + place, 0);
    }
    ++builder.values[place];
  }
  return label;
}

Dataset SyntheticRows::training_rows() const {
  std::vector<uint32_t> labels(shape_.rows);
  SparseRows rows = build_rows<float>(shape_.rows, shape_.terms, 1024,
                                      [&](size_t row, auto& builder) { labels[row] = add_row(row, builder); });
  return {std::move(rows), std::move(labels), shape_.classes};
}

std::string SyntheticRows::lines(uint64_t begin, uint64_t end) const {
  std::string text;
  const auto append = [&](char before, uint32_t number) { (text += before) += fmt::format_int(number).c_str(); };
  SparseBuilder<float> builder;
  for (uint64_t row = begin; row < end; ++row) {
    builder.ids.clear();
    builder.values.clear();
    text += fmt::format_int(add_row(row, builder)).c_str();
    for (size_t entry = 0; entry < builder.ids.size(); ++entry) {
      append(' ', builder.ids[entry] + 1);
      append(':', static_cast<uint32_t>(builder.values[entry]));
    }
    text += '\n';
  }
  return text;
}

}  // namespace dyad
