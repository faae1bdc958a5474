#include "core/reduction/dyad/topics.h"

#include <Eigen/Dense>
#include <algorithm>

#include "core/base/random.h"

namespace dyad {
namespace {

constexpr int steps = 6;
constexpr size_t most_terms = 30'000;
constexpr size_t most_entries = 1'000'000;

using Vectors = std::vector<TopicVector>;
using Matrix = Eigen::Matrix<float, topic_width, Eigen::Dynamic>;

Eigen::Map<Matrix> as_matrix(Vectors& vectors) {
  return {vectors.data()->data(), topic_width, static_cast<Eigen::Index>(vectors.size())};
}

/// Numbers the commonest terms, in the order of their columns.
std::vector<uint32_t> choose_terms(const SparseRows& rows, uint32_t& count) {
  std::vector<uint32_t> frequencies = document_frequencies(rows);
  std::vector<uint32_t> sorted = frequencies;
  std::sort(sorted.begin(), sorted.end(), std::greater());
  const uint32_t too_rare = std::max<uint32_t>(2, sorted.size() > most_terms ? sorted[most_terms] : 0);
  for (uint32_t& frequency : frequencies) frequency = frequency > too_rare ? count++ : no_id;
  return frequencies;
}

Vectors multiply(const SparseRows& rows, const Vectors& vectors) {
  Vectors products(rows.size());
  parallel_for(rows.size(), 256, [&](size_t index) {
    const Row row = rows[index];
    TopicVector sum{};
    for (size_t entry = 0; entry < row.size(); ++entry) add_scaled(sum, vectors[row.ids[entry]], row.values[entry]);
    products[index] = sum;
  });
  return products;
}

/// Makes the topics orthonormal, and zeroes those that the data is too small to fill.
void orthonormalise(Vectors& vectors) {
  Eigen::Map<Matrix> matrix = as_matrix(vectors);
  const Eigen::MatrixXf gram = matrix * matrix.transpose();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(gram.cast<double>());
  const Eigen::ArrayXd values = solver.eigenvalues();
  const Eigen::VectorXd scales = (values > 1e-6 * values.maxCoeff()).select(values.rsqrt(), 0);
  const Eigen::MatrixXf change = (scales.asDiagonal() * solver.eigenvectors().transpose()).cast<float>();
  matrix = change * matrix;
}

}  // namespace

void add_scaled(TopicVector& sum, const TopicVector& vector, float scale) {
  using Lanes = Eigen::Array<float, topic_width, 1>;
  Lanes::Map(sum.data()) += scale * Lanes::Map(vector.data());
}

float dot(const TopicVector& a, const TopicVector& b) {
  using Lanes = Eigen::Matrix<float, topic_width, 1>;
  return Lanes::Map(a.data()).dot(Lanes::Map(b.data()));
}

void normalise(TopicVector& vector) {
  const float squared = dot(vector, vector);
  const float scale = squared > 1e-20F ? 1 / std::sqrt(squared) : 0;
  for (float& value : vector) value *= scale;
}

Topics Topics::learn(const SparseRows& weighted, const ClassMembers& members, uint64_t seed) {
  Topics topics;
  uint32_t terms = 0;
  topics.row_of_term = choose_terms(weighted, terms);
  const size_t stride = weighted.ids.size() / most_entries + 1;

  const SparseRows sample = build_rows<float>(weighted.size() / stride, terms, 1024, [&](size_t index, auto& builder) {
    const Row row = weighted[index * stride];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      if (topics.row_of_term[row.ids[entry]] != no_id)
        builder.add(topics.row_of_term[row.ids[entry]], row.values[entry]);
    }
  });
  const SparseRows by_term = transpose(sample);
  Vectors vectors(terms);
  Random random(seed);
  for (TopicVector& vector : vectors)
    std::generate(vector.begin(), vector.end(), [&] { return random.uniform() - 0.5; });
  for (int step = 0; step < steps && !sample.ids.empty(); ++step) {
    vectors = multiply(by_term, multiply(sample, vectors));
    orthonormalise(vectors);
  }
  for (TopicVector& vector : vectors) normalise(vector);
  topics.of_term = std::move(vectors);

  topics.of_class = topics.sum_classes(weighted, members);
  return topics;
}

Vectors Topics::sum_classes(const SparseRows& weighted, const ClassMembers& members) const {
  Vectors sums(members.class_count());
  parallel_for(sums.size(), 64, [&](size_t label) {
    for (const uint32_t row : members[label]) add_scaled(sums[label], of_document(weighted[row]), 1);
  });
  return sums;
}

TopicVector Topics::of_document(Row weighted) const {
  TopicVector sum{};
  for (size_t entry = 0; entry < weighted.size(); ++entry) {
    const uint32_t row = row_of_term[weighted.ids[entry]];
    if (row != no_id) add_scaled(sum, of_term[row], weighted.values[entry]);
  }
  normalise(sum);
  return sum;
}

void Topics::save(ModelWriter& writer) const {
  writer.put_array("topics.row_of_term", row_of_term);
  writer.put_array("topics.of_term", of_term);
  writer.put_array("topics.of_class", of_class);
}

Topics Topics::load(const ModelReader& reader, uint32_t terms, uint32_t classes) {
  Topics topics{reader.array<uint32_t>("topics.row_of_term", terms), reader.array<TopicVector>("topics.of_term"),
                reader.array<TopicVector>("topics.of_class", classes)};
  const auto is_valid = [&](uint32_t row) { return row == no_id || row < topics.of_term.size(); };
  reader.require(std::all_of(topics.row_of_term.begin(), topics.row_of_term.end(), is_valid), "topics");
  return topics;
}

}  // namespace dyad
