#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace dyad {

/// The least multiple of `step` that is at least `size`.
constexpr size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }

/// An immutable array that is cheap to copy. It owns a vector, or keeps alive the mapped file that it points into.
template <class T>
class Array {
 public:
  Array() = default;
  Array(std::vector<T>&& items) {
    auto owned = std::make_shared<const std::vector<T>>(std::move(items));
    items_ = *owned;
    owner_ = std::move(owned);
  }
  Array(std::span<const T> items, std::shared_ptr<const void> owner) : items_(items), owner_(std::move(owner)) {}

  const T& operator[](size_t index) const {
    assert(index < size());
    return items_[index];
  }
  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const T* data() const { return items_.data(); }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + items_.size(); }
  std::span<const T> span() const { return items_; }
  /// It keeps the whole alive.
  Array part(size_t first, size_t count) const { return {items_.subspan(first, count), owner_}; }
  std::vector<T> to_vector() const { return {begin(), end()}; }

 private:
  std::span<const T> items_;
  std::shared_ptr<const void> owner_;
};

}  // namespace dyad
