#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "core/base/array_builder.h"
#include "core/base/prefetch.h"
#include "core/storage/model_file.h"

namespace dyad {

/// Immutable whole numbers, each in as few bytes as the greatest needs. Copies share them.
class PackedNumbers {
 public:
  /// A stretch of them. It does not keep them alive.
  struct View {
    const uint8_t* first;
    size_t count;
    size_t width;
    uint64_t mask;

    uint64_t operator[](size_t place) const {
      uint64_t word = 0;
      std::memcpy(&word, first + place * width, sizeof word);
      return word & mask;
    }
    size_t size() const { return count; }
    /// Empty unless each takes four bytes. They are not masked.
    std::span<const uint32_t> words() const {
      if (width != sizeof(uint32_t)) return {};
      return {reinterpret_cast<const uint32_t*>(first), count};
    }
    std::span<const uint8_t> bytes() const { return {first, count * width}; }
  };

  /// Zeros at first. Threads may set different places at once.
  class Builder {
   public:
    Builder(size_t count, uint64_t greatest);

    void set(size_t place, uint64_t number) {
      uint8_t* bytes = &bytes_[place * width_];
      const size_t width = width_;
      if (width == 1) return put<1>(bytes, number);
      // Two stores, which may overlap, cover any other width.
      if (width < 4) return put_ends<2>(bytes, width, number);
      put_ends<4>(bytes, width, number);
    }
    PackedNumbers build() && { return {std::move(bytes_).build(), count_, width_}; }

   private:
    template <size_t size>
    static void put(uint8_t* bytes, uint64_t number) {
      std::memcpy(bytes, &number, size);
    }
    template <size_t size>
    static void put_ends(uint8_t* bytes, size_t width, uint64_t number) {
      put<size>(bytes, number);
      put<size>(bytes + width - size, number >> 8 * (width - size));
    }

    size_t count_;
    size_t width_;
    ArrayBuilder<uint8_t> bytes_;
  };

  PackedNumbers() = default;

  template <class Numbers>
  static PackedNumbers of(const Numbers& numbers) {
    Builder builder(numbers.size(), numbers.empty() ? 0 : *std::max_element(numbers.begin(), numbers.end()));
    for (size_t place = 0; place < numbers.size(); ++place) builder.set(place, numbers[place]);
    return std::move(builder).build();
  }

  size_t size() const { return all_.count; }
  uint64_t operator[](size_t place) const { return all_[place]; }
  void prefetch(size_t place) const { prefetch_line(all_.first + place * all_.width); }
  View between(size_t begin, size_t end) const {
    return {all_.first + begin * all_.width, end - begin, all_.width, all_.mask};
  }
  /// The same numbers without their other bits.
  PackedNumbers low_bits(int count) const;
  bool are_below(uint64_t bound) const;
  /// Whether they cut so many entries into so many rows.
  bool are_offsets(size_t rows, size_t entries) const;

  void save(ModelWriter& writer, const std::string& name) const;
  static PackedNumbers load(const ModelReader& reader, const std::string& name);

 private:
  PackedNumbers(Array<uint8_t> bytes, size_t count, size_t width);

  Array<uint8_t> bytes_;
  View all_ = {};
};

}  // namespace dyad
