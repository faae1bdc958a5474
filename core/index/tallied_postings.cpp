#include "core/index/tallied_postings.h"

#include <climits>

#include "core/index/rounded_terms.h"

namespace dyad {
namespace {

/// For each code, its place among them all when the commonest are first.
std::vector<uint32_t> ranks_of(const PackedNumbers& codes, size_t code_count) {
  std::vector<uint64_t> uses(code_count);
  for (size_t place = 0; place < codes.size(); ++place) ++uses[codes[place]];
  std::vector<uint32_t> order(code_count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t code) { return uses[code]; });
  std::vector<uint32_t> ranks(code_count);
  for (uint32_t rank = 0; rank < code_count; ++rank) ranks[order[rank]] = rank;
  return ranks;
}

}  // namespace

// SIMD reads words of four bytes the fastest. Only millions of classes need more.
TalliedPostings::TalliedPostings(uint32_t classes)
    : posting_bits_(static_cast<int>(std::bit_width(classes)) + rounding::level_bits) {
  const size_t word_bits = round_up(std::max<size_t>(posting_bits_ + 1, sizeof(uint32_t) * CHAR_BIT), CHAR_BIT);
  escape_ = (uint64_t{1} << (word_bits - posting_bits_)) - 1;
}

TalliedPostings::TalliedPostings(const PackedNumbers& postings, const PackedNumbers& codes,
                                 std::span<const ClassTerm> tallies, uint32_t classes)
    : TalliedPostings(classes) {
  const std::vector<uint32_t> ranks = ranks_of(codes, tallies.size());
  std::vector<ClassTerm> ranked(tallies.size());
  for (size_t code = 0; code < tallies.size(); ++code) ranked[ranks[code]] = tallies[code];
  tallies_ = std::move(ranked);

  PackedNumbers::Builder words(postings.size(), escape_ << posting_bits_);
  std::vector<uint32_t> long_codes;
  std::vector<uint64_t> block_starts;
  for (size_t place = 0; place < postings.size(); ++place) {
    if (place % block_size == 0) block_starts.push_back(long_codes.size());
    const uint32_t code = ranks[codes[place]];
    words.set(place, std::min<uint64_t>(code, escape_) << posting_bits_ | postings[place]);
    if (code >= escape_) long_codes.push_back(code);
  }
  set_words(std::move(words).build());
  long_codes_ = PackedNumbers::of(long_codes);
  block_starts_ = PackedNumbers::of(block_starts);
}

void TalliedPostings::set_words(PackedNumbers words) {
  words_ = std::move(words);
  postings_ = words_.low_bits(posting_bits_);
}

uint64_t TalliedPostings::long_code(size_t place) const {
  size_t number = block_starts_[place / block_size];
  for (size_t before = place - place % block_size; before < place; ++before)
    number += short_code(before) == escape_ ? 1 : 0;
  return long_codes_[number];
}

bool TalliedPostings::are_codes_sane() const {
  if (block_starts_.size() != round_up(words_.size(), block_size) / block_size) return false;
  size_t escapes = 0;
  uint64_t greatest = 0;
  for (size_t block = 0; block < block_starts_.size(); ++block) {
    if (block_starts_[block] != escapes) return false;
    for (size_t place = block * block_size; place < std::min((block + 1) * block_size, words_.size()); ++place) {
      escapes += short_code(place) == escape_ ? 1 : 0;
      greatest = std::max(greatest, short_code(place));
    }
  }
  return escapes == long_codes_.size() && long_codes_.are_below(tallies_.size()) &&
         (words_.size() == 0 || greatest < tallies_.size());
}

void TalliedPostings::save(ModelWriter& writer, const std::string& name) const {
  words_.save(writer, name + ".words");
  long_codes_.save(writer, name + ".long_codes");
  block_starts_.save(writer, name + ".block_starts");
  writer.put_array(name + ".tallies", tallies_);
}

TalliedPostings TalliedPostings::load(const ModelReader& reader, const std::string& name, uint32_t classes) {
  const uint64_t posting_bound = uint64_t{classes} << rounding::level_bits;
  const auto tallies = reader.array<ClassTerm>(name + ".tallies");
  if (!reader.has(name + ".words")) {
    const PackedNumbers postings = PackedNumbers::load(reader, name + ".postings");
    const PackedNumbers codes = PackedNumbers::load(reader, name + ".codes");
    reader.require(
        codes.size() == postings.size() && postings.are_below(posting_bound) && codes.are_below(tallies.size()), name);
    return {postings, codes, tallies.span(), classes};
  }
  TalliedPostings loaded(classes);
  loaded.set_words(PackedNumbers::load(reader, name + ".words"));
  loaded.long_codes_ = PackedNumbers::load(reader, name + ".long_codes");
  loaded.block_starts_ = PackedNumbers::load(reader, name + ".block_starts");
  loaded.tallies_ = tallies;
  reader.require(loaded.postings_.are_below(posting_bound) && loaded.are_codes_sane(), name);
  return loaded;
}

}  // namespace dyad
