#include "core/model/families.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/model/filler_copies.h"
#include "core/model/near_copies.h"
#include "core/model/seen_texts.h"

namespace dyad {
namespace {

struct Member {
  uint32_t label;
  uint64_t terms;
  uint32_t row;

  std::pair<uint32_t, uint64_t> identity() const { return {label, terms}; }
};

/// One for each label and set of terms, in that order.
std::vector<Member> distinct_members(const Batch& batch, std::span<const TextKey> keys) {
  std::vector<Member> members;
  for (uint32_t row = 0; row < batch.size(); ++row) {
    for (const uint32_t label : batch.labels[row]) members.push_back({label, keys[row].terms, row});
  }
  std::ranges::sort(members, {}, &Member::identity);
  const auto are_same = [](const Member& a, const Member& b) { return a.identity() == b.identity(); };
  members.erase(std::unique(members.begin(), members.end(), are_same), members.end());
  return members;
}

/// Disjoint sets, each named by its first item.
class Groups {
 public:
  explicit Groups(size_t size) : earlier_(size) { std::iota(earlier_.begin(), earlier_.end(), 0); }

  uint32_t first_of(uint32_t item) {
    while (earlier_[item] != item) {
      earlier_[item] = earlier_[earlier_[item]];
      item = earlier_[item];
    }
    return item;
  }

  void join(uint32_t a, uint32_t b) {
    const auto [first, second] = std::minmax({first_of(a), first_of(b)});
    earlier_[second] = first;
  }

 private:
  std::vector<uint32_t> earlier_;
};

/// Joins each row to its original, but for a pattern that has many of a class's texts, or most of them: that is how
/// the class is written, and without it there would be nothing to judge by.
void join_copies(std::span<const ClassRow> rows, const Vocabulary& vocabulary, Groups& groups) {
  constexpr size_t most_copies = 20;
  Groups patterns(rows.size());
  for (const auto& originals : {filler_copies(rows, vocabulary.word_count()), near_copies(rows, vocabulary)}) {
    for (uint32_t place = 0; place < rows.size(); ++place) {
      if (originals[place] != no_id) patterns.join(place, originals[place]);
    }
  }
  std::vector<size_t> in_pattern(rows.size());
  std::vector<size_t> in_class(rows.empty() ? 0 : rows.back().label + 1);
  for (uint32_t place = 0; place < rows.size(); ++place) {
    ++in_pattern[patterns.first_of(place)];
    ++in_class[rows[place].label];
  }
  for (uint32_t place = 0; place < rows.size(); ++place) {
    const uint32_t first = patterns.first_of(place);
    if (in_pattern[first] <= std::min(most_copies, in_class[rows[place].label] / 2)) groups.join(place, first);
  }
}

}  // namespace

Families families_of(const Batch& batch, const Vocabulary& vocabulary) {
  const std::vector<TextKey> keys = keys_of(batch, vocabulary);
  const std::vector<Member> members = distinct_members(batch, keys);
  Groups groups(members.size());
  std::unordered_map<uint64_t, uint32_t> member_with;
  std::vector<ClassRow> rows;
  for (uint32_t place = 0; place < members.size(); ++place) {
    groups.join(place, member_with.try_emplace(members[place].terms, place).first->second);
    rows.push_back({members[place].label, batch.terms[members[place].row]});
  }
  if (!batch.vectors.are_given()) join_copies(rows, vocabulary, groups);
  Families families;
  std::vector<uint32_t> of_member;
  for (uint32_t place = 0; place < members.size(); ++place) {
    const uint32_t first = groups.first_of(place);
    of_member.push_back(first == place ? static_cast<uint32_t>(families.labels.size()) : of_member[first]);
    if (first == place) families.labels.push_back(members[place].label);
  }
  for (const TextKey& key : keys) families.of_row.push_back(of_member[member_with.at(key.terms)]);
  return families;
}

}  // namespace dyad
