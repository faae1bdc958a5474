#include "core/reduction/dyad/evidence/topics/topic_space.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "core/base/random.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

using Vectors = std::vector<TopicVector>;

/// Numbers the commonest terms, in the order of their columns.
std::vector<uint32_t> choose_terms(const SparseRows& rows, uint32_t& count) {
  std::vector<uint32_t> frequencies = document_frequencies(rows);
  std::vector<uint32_t> sorted = frequencies;
  std::sort(sorted.begin(), sorted.end(), std::greater());
  constexpr size_t most_terms = tuning.topics.most_terms;
  const uint32_t too_rare =
      std::max<uint32_t>(tuning.topics.too_few_rows, sorted.size() > most_terms ? sorted[most_terms] : 0);
  for (uint32_t& frequency : frequencies) frequency = frequency > too_rare ? count++ : no_id;
  return frequencies;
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

TopicSpace TopicSpace::learn(const Dataset& data, const Weighting& weighting, const ClassMembers& members,
                             uint64_t seed) {
  TopicSpace topics;
  uint32_t terms = 0;
  topics.row_of_term = choose_terms(data.rows, terms);
  const size_t stride = data.rows.ids.size() / tuning.topics.most_entries + 1;
  PerThread<std::vector<float>> buffers;

  const SparseRows sample = build_rows<float>(data.size() / stride, terms, 1024, [&](size_t index, auto& builder) {
    const Row row = weighting.apply(data.rows[index * stride], buffers.local());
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
  for (int step = 0; step < tuning.topics.steps && !sample.ids.empty(); ++step) {
    vectors = multiply(by_term, multiply(sample, vectors));
    orthonormalise(vectors);
  }
  for (TopicVector& vector : vectors) normalise(vector);
  topics.of_term = std::move(vectors);

  topics.of_class = topics.sum_classes(data, weighting, members);
  return topics;
}

Vectors TopicSpace::sum_classes(const Dataset& data, const Weighting& weighting, const ClassMembers& members) const {
  Vectors sums(members.class_count());
  PerThread<std::vector<float>> buffers;
  parallel_for(sums.size(), 64, [&](size_t label) {
    data.rows.for_each(members[label], [&](Row row) {
      add_scaled(sums[label], of_document(weighting.apply(row, buffers.local())), 1);
    });
  });
  return sums;
}

TopicVector TopicSpace::of_document(Row weighted) const {
  TopicVector sum{};
  constexpr size_t batch = 64;
  std::array<uint32_t, batch> rows;
  std::array<float, batch> weights;
  for (size_t entry = 0; entry < weighted.size();) {
    size_t count = 0;
    for (; entry < weighted.size() && count < batch; ++entry) {
      rows[count] = row_of_term[weighted.ids[entry]];
      weights[count] = weighted.values[entry];
      count += rows[count] == no_id ? 0 : 1;
    }
    if (count > 0) kernels::sum_vectors(std::span(rows).first(count), weights.data(), of_term[0].data(), sum);
  }
  normalise(sum);
  return sum;
}

void TopicSpace::save(ModelWriter& writer) const {
  writer.put_array("topics.row_of_term", row_of_term);
  writer.put_array("topics.of_term", of_term);
  writer.put_array("topics.of_class", of_class);
}

TopicSpace TopicSpace::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  TopicSpace topics;
  topics.row_of_term = reader.array<uint32_t>("topics.row_of_term", stored.term_count);
  topics.of_term = reader.array<TopicVector>("topics.of_term");
  topics.of_class = reader.array<TopicVector>("topics.of_class", stored.class_count);
  const auto is_valid = [&](uint32_t row) { return row == no_id || row < topics.of_term.size(); };
  reader.require(std::all_of(topics.row_of_term.begin(), topics.row_of_term.end(), is_valid), "topics");
  return topics;
}

std::shared_ptr<const Learned> TopicSpace::updated(const UpdateJob& job, const ClassIndex& index) const {
  const auto topics = std::make_shared<TopicSpace>(*this);
  topics->row_of_term = job.in_new_columns(row_of_term.span(), std::vector<uint32_t>(job.added.term_count(), no_id));
  Vectors sums = topics->sum_classes(job.added, index.weighting, ClassMembers(job.added));
  for (size_t label = 0; label < of_class.size(); ++label) {
    if (job.class_of_old[label] != no_id) add_scaled(sums[job.class_of_old[label]], of_class[label], 1);
  }
  topics->of_class = std::move(sums);
  return topics;
}

}  // namespace dyad
