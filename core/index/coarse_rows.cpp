#include "core/index/coarse_rows.h"

#include <bit>

#include "core/data/dataset.h"
#include "core/index/ordering.h"

namespace dyad {

CoarseRows::Scale CoarseRows::Summary::scale(uint32_t class_count) const {
  const auto all = static_cast<float>(class_count);
  return {std::max(greatest / 255, 1e-20F), std::max(0.0F, squares / all - (sum / all) * (sum / all))};
}

void CoarseRows::leave_out(float error, Scratch& scratch) const {
  auto& [uses, skipped, rows, sums, order] = scratch;
  const auto variance = [&](const Use& use) { return use.weight * use.weight * scales_[use.row].variance; };
  float allowed = error * error;
  order.resize(uses.size() + 1);
  size_t doubtful = 0;
  for (size_t place = 0; place < uses.size(); ++place) {
    order[doubtful] = uint64_t{std::bit_cast<uint32_t>(variance(uses[place]))} << 32 | place;
    doubtful += variance(uses[place]) < allowed ? 1 : 0;
  }
  order.resize(doubtful);
  sort_least(order, doubtful);
  skipped.clear();
  for (const uint64_t key : order) {
    Use& use = uses[static_cast<uint32_t>(key)];
    if (uses.size() - skipped.size() <= fewest_rows || !(variance(use) < allowed)) break;
    allowed -= variance(use);
    skipped.push_back(use.in_query);
    use.row = no_id;
  }
  std::erase_if(uses, [](const Use& use) { return use.row == no_id; });
}

void CoarseRows::sum(Scratch& scratch, float units, std::span<uint16_t> sums) const {
  scratch.rows.clear();
  for (const Use& use : scratch.uses) {
    const float factor = std::min(65535.0F, std::max(0.0F, 256 * units * use.weight * scales_[use.row].step + 0.5F));
    scratch.rows.push_back({&pairs_[use.row * (sums.size() / 2)], static_cast<uint16_t>(factor)});
  }
  kernels::sum_byte_rows(scratch.rows, sums);
}

void CoarseRows::sum(Scratch& scratch, std::span<float> scores) const {
  auto& [uses, skipped, rows, sums, order] = scratch;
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
  kernels::sum_byte_rows(rows, sums);
  kernels::scale_sums(sums, 256 * greatest / unit, scores.data());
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
