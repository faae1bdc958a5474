#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>

#include "core/base/prefetch.h"
#include "core/index/kernels.h"

namespace dyad::lp {

/// One term's weight in each class: a hash table, until an array over all classes would be the faster.
class TermWeights {
 public:
  /// Free slots have so many labels past the last class. With one, each addition to it would wait for the last.
  static constexpr uint32_t spare_labels = 16;

  /// Null while it is a hash table.
  float* dense() const { return dense_.get(); }

  /// These two are for the hash table; call reserve_one() before add().
  float get(uint32_t label) const { return slots_ ? find(label).weight : 0; }
  void add(uint32_t label, float step) {
    Slot& slot = find(label);
    used_ += slot.label >= free_label_ ? 1 : 0;
    slot = {label, slot.weight + step};
  }

  void prefetch(std::span<const uint32_t> labels) const {
    for (const uint32_t label : labels) prefetch_line(slots_.get() + first_place(label));
  }

  /// Makes room for one more class. False if it is an array, or has now become one.
  bool reserve_one(uint32_t classes) {
    if (!dense_ && 4 * size_t{used_} >= 3 * size_t{capacity_}) grow(classes);
    return !dense_;
  }

  /// `products` has spare elements at the end, which take the free slots so that the loop needs no branch.
  void add_scaled_to(float* products, float scale) const {
    for (size_t place = 0; place < capacity_; ++place) products[slots_[place].label] += scale * slots_[place].weight;
  }

  template <class Visit>
  void for_each(uint32_t classes, const Visit& visit) const {
    for (uint32_t label = 0; dense_ && label < classes; ++label) {
      if (dense_[label] != 0) visit(label, dense_[label]);
    }
    for (size_t place = 0; place < capacity_; ++place) {
      if (slots_[place].weight != 0) visit(slots_[place].label, slots_[place].weight);
    }
  }

 private:
  /// SIMD adds so many weights of an array in the time that one slot takes.
  static constexpr size_t classes_a_slot = 8;

  struct Slot {
    uint32_t label;
    float weight;
  };

  size_t first_place(uint32_t label) const { return (uint64_t{label * 0x9e3779b9U} * capacity_) >> 32; }

  Slot& find(uint32_t label) const {
    size_t place = first_place(label);
    while (slots_[place].label != label && slots_[place].label < free_label_) place = (place + 1) & (capacity_ - 1);
    return slots_[place];
  }

  void grow(uint32_t classes) {
    const TermWeights old = std::move(*this);
    size_t needed = 1;
    old.for_each(classes, [&](uint32_t /*label*/, float /*weight*/) { ++needed; });
    const size_t capacity = std::bit_ceil(std::max<size_t>(16, needed * 3 / 2));
    used_ = capacity_ = 0;
    if (capacity * classes_a_slot >= classes) {
      dense_ = std::make_unique<float[]>(kernels::padded(classes));
      old.for_each(classes, [&](uint32_t label, float weight) { dense_[label] = weight; });
      return;
    }
    capacity_ = static_cast<uint32_t>(capacity);
    free_label_ = classes;
    slots_ = std::make_unique<Slot[]>(capacity);
    for (uint32_t place = 0; place < capacity_; ++place) slots_[place] = {classes + place % spare_labels, 0};
    old.for_each(classes, [&](uint32_t label, float weight) { add(label, weight); });
  }

  std::unique_ptr<float[]> dense_;
  std::unique_ptr<Slot[]> slots_;
  uint32_t capacity_ = 0;
  uint32_t used_ = 0;
  uint32_t free_label_ = 0;  // the number of classes
};

}  // namespace dyad::lp
