#include "baselines/fastxml/forest.h"

#include <cmath>

#include "baselines/fastxml/separator.h"
#include "core/base/error.h"

namespace dyad::fastxml {
namespace {

struct Tree {
  std::vector<Node> nodes;
  SparseRows contents;
};

/// Grows one tree after another, level by level. One for each thread.
class Grower {
 public:
  Grower(const TrainingJob& job, const SparseRows& rows, std::span<const float> label_weights)
      : job_(job),
        label_weights_(label_weights),
        fitter_(rows, job.options.real("C")),
        place_of_(job.data.class_count) {}

  Tree grow(Random random) {
    std::vector<uint32_t> order(job_.data.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::span<uint32_t>> members = {order};
    std::vector<Node> nodes;
    SparseBuilder<float> contents;
    while (nodes.size() < members.size()) {
      const std::span<uint32_t> rows = members[nodes.size()];
      list_labels(rows);
      if (const size_t low = split(rows, random); low > 0 && low < rows.size()) {
        nodes.push_back({static_cast<uint32_t>(members.size()), fitter_.add_weights(contents)});
        members.insert(members.end(), {rows.first(low), rows.subspan(low)});
      } else {
        nodes.emplace_back();
        add_leaf(rows, contents);
      }
      contents.end_row();
    }
    contents.ids.shrink_to_fit();
    contents.values.shrink_to_fit();
    return {std::move(nodes), std::move(contents).build(0)};
  }

 private:
  uint32_t place_of(uint32_t row) const { return place_of_[job_.data.labels[row]]; }

  void list_labels(std::span<const uint32_t> rows) {
    labels_.clear();
    for (const uint32_t row : rows) {
      const uint32_t label = job_.data.labels[row];
      if (place_of_[label] < labels_.size() && labels_[place_of_[label]] == label) continue;
      place_of_[label] = labels_.size();
      labels_.push_back(label);
    }
  }

  /// The node's labels, as places, by their weight among the rows of one side; 0 is for both sides.
  void rank_labels(std::span<const uint32_t> rows, float side) {
    ranking_.clear();
    for (uint32_t place = 0; place < labels_.size(); ++place) ranking_.push_back({place, 0});
    for (size_t member = 0; member < rows.size(); ++member) {
      if (side == 0 || sides_[member] == side)
        ranking_[place_of(rows[member])].score += label_weights_[job_.data.labels[rows[member]]];
    }
    sort_by_score(ranking_);
  }

  /// With one label a row, the side with the greater nDCG is the one that ranks the row's label higher.
  void maximise_ndcg(std::span<const uint32_t> rows, Random& random) {
    sides_.resize(rows.size());
    for (float& side : sides_) side = random.below(2) == 0 ? -1 : 1;
    for (bool moved = true; std::exchange(moved, false);) {
      advantages_.assign(labels_.size(), 0);
      for (const int side : {-1, 1}) {
        rank_labels(rows, static_cast<float>(side));
        for (int rank = 0; rank < std::ssize(ranking_); ++rank) advantages_[ranking_[rank].label] -= side * rank;
      }
      for (size_t member = 0; member < rows.size(); ++member) {
        if (sides_[member] * static_cast<float>(advantages_[place_of(rows[member])]) >= 0) continue;
        sides_[member] = -sides_[member];
        moved = true;
      }
    }
  }

  /// Moves the rows that score at most 0 to the front, and returns how many they are.
  size_t split(std::span<uint32_t> rows, Random& random) {
    if (std::ssize(rows) <= job_.options.integer("leaf_rows") || labels_.size() == 1) return 0;
    maximise_ndcg(rows, random);
    if (std::count(sides_.begin(), sides_.end(), sides_[0]) == std::ssize(sides_)) return 0;
    const std::span<const float> scores = fitter_.fit(rows, sides_, random);
    size_t low = 0;
    high_.clear();
    for (size_t member = 0; member < rows.size(); ++member) {
      const uint32_t row = rows[member];
      (scores[member] > 0 ? high_.emplace_back() : rows[low++]) = row;
    }
    std::copy(high_.begin(), high_.end(), rows.subspan(low).begin());
    return low;
  }

  void add_leaf(std::span<const uint32_t> rows, SparseBuilder<float>& contents) {
    rank_labels(rows, 0);
    ranking_.resize(std::min<size_t>(ranking_.size(), job_.options.integer("leaf_labels")));
    for (Scored& share : ranking_) share.label = labels_[share.label];
    std::sort(ranking_.begin(), ranking_.end(), [](Scored a, Scored b) { return a.label < b.label; });
    for (const Scored& share : ranking_) contents.add(share.label, share.score / static_cast<float>(rows.size()));
  }

  const TrainingJob& job_;
  std::span<const float> label_weights_;
  SeparatorFitter fitter_;
  std::vector<uint32_t> place_of_;
  std::vector<uint32_t> labels_;
  std::vector<Scored> ranking_;
  std::vector<int> advantages_;
  std::vector<float> sides_;
  std::vector<uint32_t> high_;
};

}  // namespace

Forest grow_forest(const TrainingJob& job, const SparseRows& rows, std::span<const float> label_weights) {
  std::vector<Tree> trees(job.options.integer("trees"));
  PerThread<Grower> growers([&] { return Grower(job, rows, label_weights); });
  Progress progress(job.observer, "growing trees", trees.size());
  parallel_for(trees.size(), 1, [&](size_t tree) {
    trees[tree] = growers.local().grow(Random(job.seed, tree));
    progress.advance();
  });
  std::vector<uint32_t> roots;
  std::vector<Node> nodes;
  SparseBuilder<float> contents;
  size_t entries = 0;
  for (const Tree& tree : trees) entries += tree.contents.ids.size();
  contents.ids.reserve(entries);
  contents.values.reserve(entries);
  for (Tree& tree : trees) {
    if (nodes.size() + tree.nodes.size() >= no_id) fail("the forest has over 2^32 nodes; ask for fewer trees");
    roots.push_back(nodes.size());
    for (size_t node = 0; node < tree.nodes.size(); ++node) {
      nodes.push_back(tree.nodes[node]);
      if (nodes.back().first_child > 0) nodes.back().first_child += roots.back();
      contents.add_row(tree.contents[node]);
    }
    tree = {};
  }
  return {std::move(roots), std::move(nodes), std::move(contents).build(std::max(rows.columns, job.data.class_count))};
}

Row Forest::leaf(uint32_t root, Row row, TermMatcher& matcher) const {
  uint32_t node = root;
  while (nodes[node].first_child > 0) {
    const Row weights = contents[node];
    float score = nodes[node].bias;
    for (const Match match : matcher.match(weights.ids))
      score += row.values[match.in_query] * weights.values[match.in_class];
    node = nodes[node].first_child + (score > 0 ? 1 : 0);
  }
  return contents[node];
}

void Forest::save(ModelWriter& writer) const {
  writer.put_array("forest.roots", roots);
  writer.put_array("forest.nodes", nodes);
  contents.save(writer, "forest.contents");
}

Forest Forest::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  const auto nodes = reader.array<Node>("forest.nodes");
  Forest forest{
      reader.array<uint32_t>("forest.roots"), nodes,
      SparseRows::load(reader, "forest.contents", nodes.size(), std::max(stored.term_count, stored.class_count))};
  for (const uint32_t root : forest.roots) reader.require(root < nodes.size(), "forest.roots");
  for (size_t node = 0; node < nodes.size(); ++node) {
    const size_t child = nodes[node].first_child;
    const Row row = forest.contents[node];
    reader.require(child == 0 || (child > node && child + 1 < nodes.size()), "forest.nodes");
    reader.require(row.empty() || row.ids.back() < (child == 0 ? stored.class_count : stored.term_count),
                   "forest.contents");
  }
  return forest;
}

}  // namespace dyad::fastxml
