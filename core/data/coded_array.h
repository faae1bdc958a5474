#pragma once

#include "core/base/hash.h"
#include "core/data/key_numbering.h"
#include "core/data/packed_numbers.h"

namespace dyad {

/// An immutable array of few distinct items, each kept once. The items must have no padding.
template <class Item>
class CodedArray {
 public:
  CodedArray() = default;
  explicit CodedArray(std::span<const Item> items) {
    KeyNumbering numbering;
    std::vector<Item> distinct;
    std::vector<uint32_t> codes(items.size());
    for (size_t place = 0; place < items.size(); ++place) {
      codes[place] = numbering.number(hash_items(items.subspan(place, 1)));
      if (codes[place] == distinct.size()) distinct.push_back(items[place]);
    }
    distinct_ = std::move(distinct);
    codes_ = PackedNumbers::of(codes);
  }

  const Item& operator[](size_t place) const { return distinct_[codes_[place]]; }
  void prefetch(size_t place) const { codes_.prefetch(place); }

  void save(ModelWriter& writer, const std::string& name) const {
    writer.put_array(name + ".distinct", distinct_);
    codes_.save(writer, name + ".codes");
  }

  /// Also reads a plain array.
  static CodedArray load(const ModelReader& reader, const std::string& name, size_t size) {
    if (reader.has(name)) return CodedArray(reader.array<Item>(name, size).span());
    CodedArray loaded;
    loaded.distinct_ = reader.array<Item>(name + ".distinct");
    loaded.codes_ = PackedNumbers::load(reader, name + ".codes");
    reader.require(loaded.codes_.size() == size && loaded.codes_.are_below(loaded.distinct_.size()), name);
    return loaded;
  }

 private:
  Array<Item> distinct_;
  PackedNumbers codes_;
};

}  // namespace dyad
