#include "core/data/packed_numbers.h"

#include <bit>

namespace dyad {
namespace {

/// A number is read as a whole word, so a word follows the last one. Its first byte holds the width.
constexpr size_t word_bytes = sizeof(uint64_t);

}  // namespace

PackedNumbers::Builder::Builder(size_t count, uint64_t greatest)
    : count_(count), width_((std::bit_width(greatest | 1U) + 7) / 8), bytes_(count * width_ + word_bytes) {
  bytes_[count * width_] = static_cast<uint8_t>(width_);
}

PackedNumbers::PackedNumbers(Array<uint8_t> bytes, size_t count, size_t width)
    : bytes_(std::move(bytes)), all_{bytes_.data(), count, width, ~uint64_t{0} >> 8 * (word_bytes - width)} {}

PackedNumbers PackedNumbers::low_bits(int count) const {
  PackedNumbers low = *this;
  low.all_.mask &= (uint64_t{1} << count) - 1;
  return low;
}

bool PackedNumbers::are_below(uint64_t bound) const {
  for (size_t place = 0; place < size(); ++place) {
    if (all_[place] >= bound) return false;
  }
  return true;
}

bool PackedNumbers::are_offsets(size_t rows, size_t entries) const {
  if (size() != rows + 1 || all_[0] != 0 || all_[rows] != entries) return false;
  for (size_t place = 1; place < size(); ++place) {
    if (all_[place] < all_[place - 1]) return false;
  }
  return true;
}

void PackedNumbers::save(ModelWriter& writer, const std::string& name) const { writer.put_array(name, bytes_); }

PackedNumbers PackedNumbers::load(const ModelReader& reader, const std::string& name) {
  const Array<uint8_t> bytes = reader.array<uint8_t>(name);
  reader.require(bytes.size() >= word_bytes, name);
  const size_t used = bytes.size() - word_bytes;
  const size_t width = bytes[used];
  reader.require(width >= 1 && width <= word_bytes && used % width == 0, name);
  return {bytes, used / width, width};
}

}  // namespace dyad
