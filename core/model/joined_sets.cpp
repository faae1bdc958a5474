#include "core/model/joined_sets.h"

#include <algorithm>
#include <numeric>

namespace dyad {
namespace {

/// Of two rows that disagree both are believed, and one against three is a slip.
constexpr double least_share = 0.5;

struct Text {
  uint32_t row;
  std::vector<uint32_t> labels = {};
  std::vector<uint32_t> outvoted = {};
};

Text text_of(const Batch& batch, std::span<const uint32_t> rows) {
  std::vector<std::pair<uint32_t, double>> given;
  for (const uint32_t row : rows) {
    for (const uint32_t label : batch.labels[row])
      given.emplace_back(label, batch.weights.empty() ? 1 : batch.weights[row]);
  }
  std::ranges::sort(given);
  std::vector<std::pair<uint32_t, double>> sums;
  double most = 0;
  for (const auto& [label, weight] : given) {
    if (sums.empty() || sums.back().first != label) sums.emplace_back(label, 0);
    sums.back().second += weight;
    most = std::max(most, sums.back().second);
  }
  Text text{rows[0]};
  for (const auto& [label, weight] : sums)
    (weight >= least_share * most ? text.labels : text.outvoted).push_back(label);
  return text;
}

void keep_every_class(std::vector<Text>& texts, uint32_t class_count) {
  std::vector<bool> has_row(class_count);
  for (const Text& text : texts) {
    for (const uint32_t label : text.labels) has_row[label] = true;
  }
  for (Text& text : texts) {
    std::ranges::copy_if(text.outvoted, std::back_inserter(text.labels),
                         [&](uint32_t label) { return !has_row[label]; });
    std::ranges::sort(text.labels);
  }
}

}  // namespace

Batch joined_sets(const Batch& batch, std::span<const TextKey> keys, uint32_t class_count) {
  std::vector<uint32_t> order(batch.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](uint32_t a, uint32_t b) {
    return keys[a].terms != keys[b].terms ? keys[a].terms < keys[b].terms : batch[a].text < batch[b].text;
  });
  std::vector<Text> texts;
  for (auto first = order.begin(); first != order.end();) {
    const auto end =
        std::find_if(first, order.end(), [&](uint32_t row) { return keys[row].terms != keys[*first].terms; });
    texts.push_back(text_of(batch, {first, end}));
    first = end;
  }
  keep_every_class(texts, class_count);
  std::ranges::stable_sort(texts, {}, &Text::labels);

  order.clear();
  LabelSetsBuilder sets;
  for (const Text& text : texts) {
    order.push_back(text.row);
    sets.add(text.labels);
  }
  Batch joined = batch.select(order);
  joined.labels = std::move(sets).build();
  joined.weights = {};
  return joined;
}

}  // namespace dyad
