#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "core/base/array_builder.h"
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
    std::span<const uint8_t> bytes() const { return {first, count * width}; }
  };

  /// Zeros at first. Threads may set different places at once.
  class Builder {
   public:
    Builder(size_t count, uint64_t greatest);

    void set(size_t place, uint64_t number) {
      for (uint8_t& byte : bytes_.span().subspan(place * width_, width_)) {
        byte = static_cast<uint8_t>(number);
        number >>= 8;
      }
    }
    PackedNumbers build() && { return {std::move(bytes_).build(), count_, width_}; }

   private:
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
  View between(size_t begin, size_t end) const {
    return {all_.first + begin * all_.width, end - begin, all_.width, all_.mask};
  }
  bool are_below(uint64_t bound) const;
  bool are_sorted() const;

  void save(ModelWriter& writer, const std::string& name) const;
  static PackedNumbers load(const ModelReader& reader, const std::string& name);

 private:
  PackedNumbers(Array<uint8_t> bytes, size_t count, size_t width);

  Array<uint8_t> bytes_;
  View all_ = {};
};

}  // namespace dyad
