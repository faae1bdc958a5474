#include "core/index/coarse_rows.h"

#include <algorithm>
#include <cmath>

namespace dyad {
namespace {

/// So that a query of common words alone still finds classes.
constexpr size_t fewest_rows = 4;

}  // namespace

void CoarseRows::set(std::span<uint16_t> row, uint32_t label, float weight, float step) {
  const auto units = static_cast<uint16_t>(std::lrint(std::clamp(weight / step, 1.0F, 255.0F)));
  const bool is_high = label >= row.size();
  row[is_high ? label - row.size() : label] |= is_high ? units << 8 : units;
}

void CoarseRows::sum(float error, Scratch& scratch, std::span<float> scores) const {
  auto& [uses, skipped, rows, sums] = scratch;
  const auto variance = [&](const Use& use) { return use.weight * use.weight * scales_[use.row].variance; };
  skipped.clear();
  float allowed = error * error;
  const auto doubtful =
      std::partition(uses.begin(), uses.end(), [&](const Use& use) { return !(variance(use) < allowed); });
  std::sort(doubtful, uses.end(),
            [&](const Use& a, const Use& b) { return std::pair(variance(a), a.row) > std::pair(variance(b), b.row); });
  for (; uses.size() > fewest_rows && variance(uses.back()) < allowed; uses.pop_back()) {
    allowed -= variance(uses.back());
    skipped.push_back(uses.back().in_query);
  }

  // The factors sum to under 2^16, so no sum can overflow. Integers add up alike in any order.
  float greatest = 0;
  for (const Use& use : uses) greatest = std::max(greatest, use.weight * scales_[use.row].step);
  if (!(greatest > 0 && std::isfinite(greatest))) return std::fill(scores.begin(), scores.end(), 0.0F);
  const auto share_of = [&](const Use& use) { return std::max(0.0F, use.weight * scales_[use.row].step / greatest); };
  uint64_t parts = 0;
  for (const Use& use : uses) parts += static_cast<uint32_t>(share_of(use) * 1024) + 1;
  const float unit = 65000.0F * 1024 / static_cast<float>(parts);
  rows.clear();
  for (const Use& use : uses)
    rows.push_back({&pairs_[use.row * (scores.size() / 2)], static_cast<uint16_t>(share_of(use) * unit)});
  sums.resize(scores.size());
  kernels::sum_byte_rows(rows, sums, 256 * greatest / unit, scores.data());
}

float CoarseRows::weight(uint32_t row, uint32_t label) const {
  const size_t half = pairs_.size() / size();
  const uint16_t pair = pairs_[row * half + label % half];
  return scales_[row].step * static_cast<float>(label < half ? pair & 0xFF : pair >> 8);
}

void CoarseRows::save(ModelWriter& writer, const std::string& name) const {
  writer.put_array(name + ".scales", scales_);
  writer.put_array(name + ".pairs", pairs_);
}

CoarseRows CoarseRows::load(const ModelReader& reader, const std::string& name, uint32_t classes) {
  const auto scales = reader.array<Scale>(name + ".scales");
  return {scales, reader.array<uint16_t>(name + ".pairs", scales.size() * stride_for(classes) / 2)};
}

}  // namespace dyad
