#include "core/index/rounded_terms.h"

namespace dyad::rounding {
namespace {

template <class Table, class Value>
Table table_of(const Value& value) noexcept {
  Table table{};
  for (size_t place = 0; place < table.size(); ++place)
    table[place] = static_cast<typename Table::value_type>(value(static_cast<double>(place)));
  return table;
}

using Fractions = std::array<uint8_t, 1024>;
using Levels = std::array<float, level_mask + 1>;

}  // namespace

extern const Fractions logarithms_of_fractions = table_of<Fractions>(
    [](double place) { return std::round(levels_an_octave * std::log2(1 + (place + 0.5) / Fractions().size())); });
const Levels products =
    table_of<Levels>([](double level) { return std::exp2((level - level_of_one) / levels_an_octave); });
const Levels search_weights =
    table_of<Levels>([](double level) { return std::exp2(0.75 * (level - level_of_one) / levels_an_octave); });

float antilogarithm(int steps) { return static_cast<float>(std::exp2(static_cast<double>(steps) / levels_an_octave)); }

void Tallies::add(const Tallies& others) {
  for (const uint64_t key : others.codes_.keys()) codes_.number(key);
}

void Tallies::sort() {
  std::vector<uint64_t> keys = std::exchange(codes_, {}).keys();
  std::ranges::sort(keys);
  for (const uint64_t key : keys) codes_.number(key);
}

std::vector<ClassTerm> Tallies::table() const {
  std::vector<ClassTerm> tallies;
  tallies.reserve(codes_.size());
  for (const uint64_t key : codes_.keys()) {
    const auto [count, documents] = std::bit_cast<std::array<float, 2>>(key);
    tallies.push_back({count, documents, documents / antilogarithm(logarithm(documents))});
  }
  return tallies;
}

int8_t byte_of_svm(float weight) {
  const float root = std::sqrt(std::min(1.0F, std::abs(weight) / greatest_svm_weight));
  return static_cast<int8_t>(std::copysign(INT8_MAX * root + 0.5F, weight));
}

}  // namespace dyad::rounding
