#include "core/reduction/dyad/evidence/topics/topic_space.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "core/base/random.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

using Vectors = std::vector<TopicVector>;

RankedBits commonest_terms(const ClassIndex& index) {
  const auto rows_with = [&](size_t term) { return index.statistics.of_term[term].documents; };
  std::vector<uint32_t> frequencies(index.term_count());
  for (size_t term = 0; term < frequencies.size(); ++term) frequencies[term] = rows_with(term);
  constexpr size_t most_terms = tuning.topics.most_terms;
  uint32_t too_rare = tuning.topics.too_few_rows;
  if (frequencies.size() > most_terms) {
    std::ranges::nth_element(frequencies, frequencies.begin() + most_terms, std::greater());
    too_rare = std::max(too_rare, frequencies[most_terms]);
  }
  return RankedBits::of(frequencies.size(), [&](size_t term) { return rows_with(term) > too_rare; });
}

/// Gives the space the terms that have a row of `vectors`.
void place_terms(std::span<const uint32_t> row_of_term, const TopicTable& vectors, TopicSpace& topics) {
  topics.row_of_term = RankedBits::of(row_of_term.size(), [&](size_t term) { return row_of_term[term] != no_id; });
  Vectors kept;
  for (const uint32_t term : topics.row_of_term.ids()) kept.push_back(vectors[row_of_term[term]]);
  topics.of_term = {std::move(kept), vectors.is_rounded()};
}

Vectors multiply(const SparseRows& rows, const Vectors& vectors) {
  Vectors products(rows.size());
  parallel_for(rows.size(), 256, [&](size_t index) {
    kernels::sum_vectors(rows[index].ids, rows[index].values.data(), vectors[0].data(), products[index]);
  });
  return products;
}

/// Makes the topics orthonormal, and zeroes those that the data is too small to fill.
void orthonormalise(Vectors& vectors) {
  using Square = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic>;
  constexpr size_t grain = 256;
  const auto rows_of = [&](size_t begin, size_t end) {
    return kernels::Strided{vectors[begin].data(), end - begin, topic_width, topic_width, 1};
  };
  std::vector<Square> parts((vectors.size() + grain - 1) / grain, Square::Zero(topic_width, topic_width));
  parallel_ranges(vectors.size(), grain, [&](size_t begin, size_t end) {
    kernels::add_product(rows_of(begin, end).transposed(), vectors[begin].data(), topic_width,
                         parts[begin / grain].data());
  });
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(topic_width, topic_width);
  for (const Square& part : parts) gram += part.cast<double>();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(gram);
  const Eigen::ArrayXd values = solver.eigenvalues();
  const Eigen::VectorXd scales = (values > 1e-6 * values.maxCoeff()).select(values.rsqrt(), 0);
  const Square change = (scales.asDiagonal() * solver.eigenvectors().transpose()).cast<float>();
  Vectors changed(vectors.size());
  parallel_ranges(vectors.size(), grain, [&](size_t begin, size_t end) {
    kernels::add_product(rows_of(begin, end), change.data(), topic_width, changed[begin].data());
  });
  vectors = std::move(changed);
}

}  // namespace

float dot(const TopicVector& a, const TopicVector& b) {
  using Lanes = Eigen::Matrix<float, topic_width, 1>;
  return Lanes::Map(a.data()).dot(Lanes::Map(b.data()));
}

void normalise(TopicVector& vector) {
  const float squared = dot(vector, vector);
  const float scale = squared > 1e-20F ? 1 / std::sqrt(squared) : 0;
  for (float& value : vector) value *= scale;
}

TopicSpace TopicSpace::learn(const Dataset& data, const ClassIndex& classes, const ClassMembers& members,
                             uint64_t seed) {
  TopicSpace topics;
  const Weighting& weighting = classes.weighting;
  topics.row_of_term = commonest_terms(classes);
  const uint32_t terms = topics.row_of_term.count();
  const size_t stride = data.rows.ids.size() / tuning.topics.most_entries + 1;
  PerThread<std::vector<float>> buffers;

  const SparseRows sample = build_rows<float>(data.size() / stride, terms, 1024, [&](size_t index, auto& builder) {
    const Row row = weighting.apply(data.rows[index * stride], buffers.local());
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint32_t placed = topics.row_of_term.find(row.ids[entry]);
      if (placed != no_id) builder.add(placed, row.values[entry]);
    }
  });
  const SparseRows by_term = transpose(sample);
  Vectors vectors(terms);
  Random random(seed);
  for (TopicVector& vector : vectors)
    std::generate(vector.begin(), vector.end(), [&] { return random.uniform() - 0.5; });
  for (int step = 0; step < tuning.topics.steps && !sample.ids.empty(); ++step) {
    vectors = multiply(by_term, multiply(sample, vectors));
    orthonormalise(vectors);
  }
  for (TopicVector& vector : vectors) normalise(vector);
  topics.of_term = {std::move(vectors), classes.packed.has_value()};
  topics.of_class = {topics.sum_classes(data, weighting, members), classes.packed.has_value()};
  return topics;
}

Vectors TopicSpace::sum_classes(const Dataset& data, const Weighting& weighting, const ClassMembers& members) const {
  Vectors sums = large_vector<TopicVector>(members.class_count());
  PerThread<std::vector<float>> buffers;
  PerThread<Placed> scratch;
  parallel_for(sums.size(), 64, [&](size_t label) {
    data.rows.for_each(members[label], [&](Row row) {
      add_scaled(sums[label], of_document(weighting.apply(row, buffers.local()), scratch.local()), 1);
    });
  });
  return sums;
}

TopicVector TopicSpace::of_document(Row weighted, Placed& placed) const {
  row_of_term.find_all(weighted.ids, placed.in_document, placed.rows);
  placed.weights.resize(placed.rows.size());
  for (size_t place = 0; place < placed.rows.size(); ++place) {
    of_term.prefetch(placed.rows[place]);
    placed.weights[place] = weighted.values[placed.in_document[place]];
  }
  TopicVector sum{};
  of_term.add_to(sum, placed.rows, placed.weights);
  normalise(sum);
  return sum;
}

void TopicSpace::save(ModelWriter& writer) const {
  row_of_term.save(writer, "topics.placed");
  of_term.save(writer, "topics.of_term");
  of_class.save(writer, "topics.of_class");
}

TopicSpace TopicSpace::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  TopicSpace topics;
  topics.of_class = TopicTable::load(reader, "topics.of_class");
  const TopicTable vectors = TopicTable::load(reader, "topics.of_term");
  if (reader.has("topics.row_of_term")) {
    const Array<uint32_t> rows = reader.array<uint32_t>("topics.row_of_term", stored.term_count);
    const auto is_valid = [&](uint32_t row) { return row == no_id || row < vectors.size(); };
    reader.require(std::ranges::all_of(rows, is_valid), "topics");
    place_terms(rows.span(), vectors, topics);
  } else {
    topics.row_of_term = RankedBits::load(reader, "topics.placed", stored.term_count);
    topics.of_term = vectors;
  }
  reader.require(topics.of_class.size() == stored.class_count && topics.of_term.size() == topics.row_of_term.count(),
                 "topics");
  return topics;
}

std::shared_ptr<const Learned> TopicSpace::updated(const UpdateJob& job, const ClassIndex& index) const {
  const auto topics = std::make_shared<TopicSpace>();
  std::vector<uint32_t> rows(job.column_of_old.size());
  for (uint32_t term = 0; term < rows.size(); ++term) rows[term] = row_of_term.find(term);
  place_terms(job.in_new_columns<uint32_t>(rows, std::vector<uint32_t>(index.term_count(), no_id)), of_term, *topics);
  Vectors sums = topics->sum_classes(job.added, index.weighting, ClassMembers(job.added));
  for (size_t label = 0; label < of_class.size(); ++label) {
    if (job.class_of_old[label] != no_id) add_scaled(sums[job.class_of_old[label]], of_class[label], 1);
  }
  topics->of_class = {std::move(sums), of_class.is_rounded()};
  return topics;
}

}  // namespace dyad
