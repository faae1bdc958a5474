#include <memory>

#include "bench/plain_kernels.h"
#include "bench/workloads.h"
#include "core/base/random.h"

namespace dyad::bench {
namespace {

constexpr size_t row_count = 16;
/// About the groups of scores from which a search picks its bar.
constexpr size_t few = 64;

/// Enough input for any kernel at one size.
struct Buffers {
  size_t size;
  std::vector<float> values;
  std::vector<float> output;
  std::vector<uint16_t> pairs;
  std::vector<uint32_t> places;
  /// Distinct, and then room for a few.
  std::vector<uint64_t> keys;
  /// Ascending, and then in no order.
  std::vector<uint32_t> ids;
  std::vector<int8_t> bytes = std::vector<int8_t>(size, 3);
  std::vector<Match> matches = std::vector<Match>(size + 1);
  std::vector<kernels::ScaledRow> rows;
  std::vector<kernels::ByteRow> byte_rows;

  explicit Buffers(size_t count)
      : size(count), values(row_count * size), output(size), pairs(row_count * size), places(size) {
    Random random(1);
    for (float& value : values) value = static_cast<float>(random.uniform());
    for (uint32_t& place : places) place = random.below(size / 64);
    for (size_t at = 0; at < size + few; ++at) keys.push_back(mix_bits(at));
    for (size_t at = 0; at < 2 * size; ++at) ids.push_back(at < size ? 8 * at : random.below(size));
    for (size_t row = 0; row < row_count; ++row) {
      rows.push_back({&values[row * size], 0.5F});
      byte_rows.push_back({&pairs[row * size / 2], 1000});
    }
  }

  std::span<float> scores() { return std::span(values).first(size); }
  std::span<float> fresh_output() {
    std::copy_n(values.begin(), size, output.begin());
    return output;
  }
};

/// The rare terms of a query, and a shortlist to look for.
struct Postings {
  static constexpr uint32_t classes = 16'000;
  static constexpr uint32_t list_size = 128;
  static constexpr uint32_t candidates = 28;

  PackedNumbers postings;
  std::vector<kernels::PostingList> lists;
  std::vector<uint32_t> labels;
  std::vector<uint8_t> is_wanted = std::vector<uint8_t>(classes);
  std::vector<uint32_t> found_lists;
  std::vector<uint32_t> found_places;

  explicit Postings(size_t count) : found_lists(count + kernels::block), found_places(found_lists.size()) {
    Random random(1);
    PackedNumbers::Builder builder(count, UINT32_MAX);
    for (size_t place = 0; place < count; ++place) builder.set(place, random.below(classes << rounding::level_bits));
    postings = std::move(builder).build();
    for (size_t first = 0; first < count; first += list_size) lists.push_back({first, list_size});
    while (labels.size() < candidates) is_wanted[labels.emplace_back(random.below(classes))] = 1;
  }
};

/// `call(kernel, input)` returns the items that it went through.
template <class Input = Buffers, class Kernel, class Call>
void add_twins(std::vector<Workload>& all, const std::string& name, Kernel* simd, Kernel* scalar, Call call) {
  for (Kernel* kernel : {simd, scalar}) {
    all.push_back({name + (kernel == simd ? "/simd" : "/scalar"), {4096, 131'072}, [=](size_t size) -> Run {
                     return [=, input = std::make_shared<Input>(size)] { return Done{call(kernel, *input)}; };
                   }});
  }
}

Run read_memory(size_t bytes) {
  return [words = std::vector<uint64_t>(bytes / sizeof(uint64_t), 1)] {
    // Four streams, as the search reads four rows at once.
    const size_t quarter = words.size() / 4;
    uint64_t sum = 0;
    for (size_t at = 0; at < quarter; ++at)
      sum += words[at] + words[quarter + at] + words[2 * quarter + at] + words[3 * quarter + at];
    keep(sum);
    return Done{words.size(), words.size() * sizeof(uint64_t)};
  };
}

void add_search_kernels(std::vector<Workload>& all) {
  add_twins(all, "sum_rows", kernels::sum_rows, plain::sum_rows,
            [](auto* kernel, Buffers& b) { return kernel(b.rows, b.output), b.size * row_count; });
  add_twins(all, "sum_byte_rows", kernels::sum_byte_rows, plain::sum_byte_rows, [](auto* kernel, Buffers& b) {
    return kernel(b.byte_rows, std::span(b.pairs).last(b.size)), b.size * row_count;
  });
  add_twins(all, "scale_sums", kernels::scale_sums, plain::scale_sums, [](auto* kernel, Buffers& b) {
    return kernel(std::span(b.pairs).first(b.size), 1, b.output.data()), b.size;
  });
  add_twins(all, "fold_maxima", kernels::fold_maxima, plain::fold_maxima, [](auto* kernel, Buffers& b) {
    return kernel(std::span(b.pairs).first(b.size), &b.pairs[b.size]), b.size;
  });
  add_twins(all, "match_bits", kernels::match_bits, plain::match_bits, [](auto* kernel, Buffers& b) {
    return keep(kernel(std::span(b.keys).first(b.size / 8), std::span(b.ids).first(b.size), b.places.data(),
                       b.matches.data())),
           b.size;
  });
  add_twins(all, "group_maxima", kernels::group_maxima, plain::group_maxima,
            [](auto* kernel, Buffers& b) { return kernel(b.scores(), std::span(b.output).first(96)), b.size; });
  add_twins(all, "nth_greatest", kernels::nth_greatest, plain::nth_greatest, [](auto* kernel, Buffers& b) {
    for (size_t at = 0; at < b.size; at += few) b.output[at] = kernel(b.scores().subspan(at, few), few / 3);
    return b.size;
  });
  add_twins(all, "sort_few", kernels::sort_few, plain::sort_few, [](auto* kernel, Buffers& b) {
    for (size_t at = 0; at < b.size; at += few / 2) kernel(std::span(b.keys).subspan(at, few / 2), &b.keys[b.size]);
    return b.size;
  });
  add_twins(all, "find_places", kernels::find_places, plain::find_places, [](auto* kernel, Buffers& b) {
    return kernel(std::span(b.ids).last(b.size), std::span(b.ids).first(b.size / 8), b.places.data()), b.size;
  });
  add_twins(all, "collect_at_least", kernels::collect_at_least, plain::collect_at_least,
            [](auto* kernel, Buffers& b) { return keep(kernel(b.scores(), 0.999F, 32, b.places.data())), b.size; });
  add_twins<Postings>(
      all, "find_postings", kernels::find_postings, plain::find_postings, [](auto* kernel, Postings& p) {
        keep(kernel(p.postings, p.lists, {p.labels, p.is_wanted.data()}, p.found_lists.data(), p.found_places.data()));
        return p.postings.size();
      });
}

void add_vector_kernels(std::vector<Workload>& all) {
  add_twins(all, "dot", kernels::dot, plain::dot<float>,
            [](auto* kernel, Buffers& b) { return keep(kernel(b.scores(), &b.values[b.size])), b.size; });
  add_twins(all, "dot_with_bytes", kernels::dot_with_bytes, plain::dot<int8_t>,
            [](auto* kernel, Buffers& b) { return keep(kernel(b.bytes, b.values.data())), b.size; });
  add_twins(all, "count_agreements", kernels::count_agreements, plain::count_agreements, [](auto* kernel, Buffers& b) {
    // The 384 signs of a small encoder.
    constexpr size_t words = 6;
    return kernel(std::span(b.keys).last(words), b.keys.data(), std::span(b.output).first(b.size / words)), b.size;
  });
}

void add_scorer_kernels(std::vector<Workload>& all) {
  add_twins(all, "add_product", kernels::add_product, plain::add_product, [](auto* kernel, Buffers& b) {
    return kernel({b.values.data(), b.size / 64, 64, 64, 1}, b.values.data(), 64, b.output.data()), b.size * 64;
  });
  add_twins(all, "sum_vectors", kernels::sum_vectors, plain::sum_vectors<float>, [](auto* kernel, Buffers& b) {
    return kernel(b.places, b.values.data(), b.values.data(), b.fresh_output().first<64>()), b.size * 64;
  });
  add_twins(all, "sum_byte_vectors", kernels::sum_byte_vectors, plain::sum_vectors<int8_t>,
            [](auto* kernel, Buffers& b) {
              return kernel(b.places, b.values.data(), b.bytes.data(), b.fresh_output().first<64>()), b.size * 64;
            });
  add_twins(
      all, "scale_byte_vectors", kernels::scale_byte_vectors, plain::scale_byte_vectors, [](auto* kernel, Buffers& b) {
        return kernel(std::span(b.places).first(b.size / 64), b.values.data(), b.bytes.data(), b.output.data()), b.size;
      });
  add_twins(all, "activate_and_score", kernels::activate_and_score, plain::activate_and_score,
            [](auto* kernel, Buffers& b) {
              return kernel(b.values.data(), b.scores().first(64), std::span(b.output).first(b.size / 64)), b.size;
            });
  add_twins(all, "back_propagate", kernels::back_propagate, plain::back_propagate, [](auto* kernel, Buffers& b) {
    return kernel(b.fresh_output().data(), b.scores().first(64), b.scores().first(b.size / 64), &b.values[b.size]),
           b.size;
  });
  add_twins(all, "squash", kernels::squash, plain::squash,
            [](auto* kernel, Buffers& b) { return kernel(b.fresh_output()), b.size; });
}

}  // namespace

std::vector<Workload> kernel_workloads() {
  std::vector<Workload> all = {{"read_memory", {size_t{1} << 18, size_t{1} << 23, size_t{1} << 29}, read_memory}};
  add_search_kernels(all);
  add_vector_kernels(all);
  add_scorer_kernels(all);
  return all;
}

}  // namespace dyad::bench
