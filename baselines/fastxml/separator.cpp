#include "baselines/fastxml/separator.h"

#include <algorithm>
#include <cmath>

#include "core/data/dataset.h"

namespace dyad::fastxml {
namespace {

constexpr int most_steps = 10;
constexpr int passes_a_step = 2;
constexpr double tolerance = 0.02;

}  // namespace

void SeparatorFitter::gather_columns(std::span<const uint32_t> members) {
  columns_.clear();
  for (size_t member = 0; member < members.size(); ++member) {
    const Row row = rows_[members[member]];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      uint32_t& place = column_of_[row.ids[entry]];
      if (place == 0) columns_.push_back({row.ids[entry], 0, 0});
      if (place == 0) place = columns_.size();
      ++columns_[place - 1].end;
      columns_[place - 1].gradient += costs_[member] * std::abs(row.values[entry]);
    }
  }
  for (const Column& column : columns_) column_of_[column.term] = 0;
  // A term whose gradient can never pass the penalty keeps the weight 0.
  std::erase_if(columns_, [](const Column& column) { return column.gradient <= 1; });
  std::sort(columns_.begin(), columns_.end(), [](const Column& a, const Column& b) { return a.term < b.term; });
  size_t size = 0;
  for (uint32_t place = 0; place < columns_.size(); ++place) {
    Column& column = columns_[place];
    column_of_[column.term] = place + 1;
    column.begin = size;
    size += std::exchange(column.end, size);
  }
  entries_.resize(size + members.size());
  for (uint32_t member = 0; member < members.size(); ++member) {
    const Row row = rows_[members[member]];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint32_t place = column_of_[row.ids[entry]];
      if (place > 0) entries_[columns_[place - 1].end++] = {member, row.values[entry]};
    }
    entries_[size + member] = {member, 1};
  }
  for (const Column& column : columns_) column_of_[column.term] = 0;
  columns_.push_back({no_id, size, entries_.size()});
}

// Finds the gradient, the curvature and the columns that may move. Returns how far they are from their optimum.
double SeparatorFitter::expand(std::span<const float> sides) {
  for (size_t member = 0; member < sides.size(); ++member) {
    const float wrong = 1 / (1 + std::exp(std::min(sides[member] * scores_[member], 30.0F)));
    slopes_[member] = -costs_[member] * sides[member] * wrong;
    curvatures_[member] = costs_[member] * wrong * (1 - wrong);
  }
  active_.clear();
  double violation = 0;
  for (uint32_t place = 0; place < columns_.size(); ++place) {
    Column& column = columns_[place];
    float gradient = 0;
    float curvature = 1e-6F;
    for (const auto [member, value] : entries_of(column)) {
      gradient += slopes_[member] * value;
      curvature += curvatures_[member] * value * value;
    }
    column = {column.term, column.begin, column.end, column.weight, 0, gradient, curvature};
    if (column.weight == 0 && std::abs(gradient) <= 1) continue;
    violation += column.weight == 0 ? std::abs(gradient) - 1 : std::abs(gradient + std::copysign(1.0F, column.weight));
    active_.push_back(place);
  }
  return violation;
}

void SeparatorFitter::find_step(Random& random) {
  shifts_.assign(scores_.size(), 0);
  for (int pass = 0; pass < passes_a_step; ++pass) {
    random.shuffle(active_);
    for (const uint32_t place : active_) {
      Column& column = columns_[place];
      float gradient = column.gradient;
      for (const auto [member, value] : entries_of(column)) gradient += curvatures_[member] * shifts_[member] * value;
      const float free = column.weight + column.step - gradient / column.curvature;
      const float step = std::copysign(std::max(0.0F, std::abs(free) - 1 / column.curvature), free) - column.weight;
      const float change = step - std::exchange(column.step, step);
      if (change == 0) continue;
      for (const auto [member, value] : entries_of(column)) shifts_[member] += change * value;
    }
  }
}

double SeparatorFitter::objective(std::span<const float> sides, float length) const {
  double sum = 0;
  for (const uint32_t place : active_) sum += std::abs(columns_[place].weight + length * columns_[place].step);
  for (size_t member = 0; member < sides.size(); ++member) {
    const float margin = sides[member] * (scores_[member] + length * shifts_[member]);
    sum += costs_[member] * (std::log(1 + std::exp(-std::abs(margin))) - std::min(margin, 0.0F));
  }
  return sum;
}

std::span<const float> SeparatorFitter::fit(std::span<const uint32_t> members, std::span<const float> sides,
                                            Random& random) {
  const auto size = static_cast<double>(members.size());
  const auto positives = static_cast<double>(std::count(sides.begin(), sides.end(), 1.0F));
  costs_.clear();
  for (const float side : sides)
    costs_.push_back(static_cast<float>(cost_ * size / (side > 0 ? positives : size - positives)));
  for (auto* values : {&scores_, &slopes_, &curvatures_}) values->assign(members.size(), 0);
  gather_columns(members);

  double lowest = 2 * cost_ * size * std::log(2.0);
  double violation = expand(sides);
  const double enough = tolerance * violation;
  for (int step = 0; step < most_steps && violation > enough; ++step, violation = expand(sides)) {
    find_step(random);
    float length = 1;
    double reached = objective(sides, length);
    while (!(reached < lowest) && length > 0.01F) reached = objective(sides, length /= 2);
    if (!(reached < lowest)) break;
    lowest = reached;
    for (const uint32_t place : active_) columns_[place].weight += length * columns_[place].step;
    for (size_t member = 0; member < scores_.size(); ++member) scores_[member] += length * shifts_[member];
  }
  return scores_;
}

float SeparatorFitter::add_weights(SparseBuilder<float>& weights) const {
  for (const Column& column : columns_) {
    if (column.term != no_id && column.weight != 0) weights.add(column.term, column.weight);
  }
  return columns_.back().weight;
}

}  // namespace dyad::fastxml
