#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace dyad {

/// The constants of `dyad` that are a matter of choice. Those that users may set are options; see dyad.cpp.
/// A model does not store these, so a change to one that prediction reads changes the answers of stored models.
struct Tuning {
  /// Prediction reads it.
  struct FirstStage {
    /// A class's weights grow as its rows to this power, for of two equally near classes the larger is likelier.
    double size_lean = 0.05;
  } first_stage;

  /// Prediction reads them.
  struct Features {
    /// BM25 halves a count of k1 (1 - b + b len(y) / mean length). The paper has k1 = 1 and this b.
    float bm25_length_share = 0.75F;
    /// The loyalty of a term that no two rows have, and so the prior of every term's.
    double prior_loyalty = 0.3;
    /// Keeps the specificity of a term that no class has finite.
    double added_classes = 0.5;
    /// Purity is mostly a few per cent, where ln(1 + z) would be straight; this moves it to the bend.
    float purity_scale = 100;
    /// A rival's place is counted gradually, over a gap in cosine of one over these, so that the rounding that is left
    /// by taking a row out cannot tell its class from the others.
    float rank_sharpness = 100;
    float topic_rank_sharpness = 10;
    /// A shorter sum of topic vectors is only that rounding.
    float least_topic_length = 1e-2F;
  } features;

  /// Prediction reads them.
  struct Rows {
    /// The search goes through a query's terms, rarest first, and stops short of reaching so many rows. The commoner
    /// terms cost the most and decide the least. A model stores it.
    uint32_t most_reached = 400;
    /// A set whose stored rows have so few terms in all trains in about two seconds, and affords a longer search. That
    /// takes a sixth more time, and gains up to a point where documents are worded unlike the training rows.
    size_t most_terms_of_small_set = 1'500'000;
    uint32_t most_reached_in_small_set = 1500;
    /// Among so many rows even a rare term has hundreds, and the short search loses up to 0.3 points. The longer one
    /// lists all rows only for the terms of half its reach: the rest add 3% to the model, and nothing to its accuracy.
    size_t fewest_rows_of_great_set = 1'000'000;
    uint32_t most_reached_in_great_set = 1400;
    uint32_t most_listed_in_great_set = 700;
    /// A term of more rows than a search reaches is searched alone or not at all, and only its heaviest rows can be
    /// chosen. These leave room for the rows that a lesson leaves out.
    size_t rows_of_common_term = 32;
    /// So many of those rows are compared in full, and the first classes among them become candidates.
    size_t neighbours = 12;
    size_t most_proposals = 8;
    /// A neighbour's vote is its cosine over the nearest one's, to this power, so that only close seconds count.
    int vote_power = 5;
    /// The bytes of a row's text that are kept for `explain`: a title, or the start of a sentence.
    size_t shown_bytes = 120;
  } rows;

  /// Prediction reads them.
  struct Taxonomy {
    /// So many first words are matched: of a document or description, and of a name or coded row.
    size_t most_words = 64;
    size_t most_name_words = 24;
    /// Words that begin with the same so many letters are one, which serves for a stemmer in most languages.
    size_t stem_letters = 6;
    /// The classes that their names propose, and their descriptions. A lower cosine is a chance n-gram.
    size_t name_proposals = 12;
    size_t description_proposals = 4;
    float least_cosine = 0.1F;
    /// Each of a class's names is compared in full, so only so many are.
    size_t most_names = 100;
    /// Coded rows share turns of phrase that no name has, so the few classes that have one would draw every answer. A
    /// row's fit must be this much better than a name's, which is 5 in log-odds.
    float coded_row_handicap = 0.5F;
  } taxonomy;

  /// Prediction reads them.
  struct Vectors {
    /// The classes of so many nearest centroids, and of so many nearest rows, become candidates.
    size_t centroid_proposals = 12;
    size_t row_proposals = 8;
    /// So many of the vectors whose signs agree best are compared in full: among all, and among one class's rows.
    size_t compared = 512;
    size_t compared_in_class = 48;
    /// A class is judged by its nearest so many rows. Their soft maximum weighs a gap of 0.1 in cosine by e.
    size_t rows_of_class = 12;
    float softmax_sharpness = 10;
    /// The regression has so many rows, the kernel exp(sharpness (cosine - 1)), and this on its diagonal. Its cost
    /// grows as the square of the rows, and half as many lose up to 0.4 points.
    size_t ridge_rows = 128;
    float kernel_sharpness = 2;
    float ridge = 0.05F;
    /// The weights of the centroid's cosine, the class's share of the regression, and the cosine with the regression's
    /// estimate, in the sum that serves where there are no lessons.
    float centroid_in_fit = 0.3F;
    float ridge_in_fit = 0.3F;
    float estimate_in_fit = 1.2F;
  } vectors;

  /// Where rows have sets of labels. Prediction reads all but the first.
  struct Sets {
    /// Each source proposes so many more classes for each label that a training row has.
    double candidates_a_label = 3;
    /// In place of those of `rows`. A label's share of the votes needs more of them than a majority does.
    uint32_t most_reached = 6000;
    size_t neighbours = 48;
    /// A class keeps its counts with at most so many others.
    size_t most_companions = 128;
    /// Shares are mostly a few per cent, where ln(1 + z) would be straight; this moves them to the bend.
    float share_scale = 20;
  } sets;

  /// See ClassBlocks. They do not change the model.
  struct Blocks {
    /// Real sets of up to about 200 MB of text fit one block, and are summed only once.
    size_t most_bytes = size_t{256} << 20;
    /// So many fit in the memory that training may use.
    size_t in_memory_limit = 16;
  } blocks;

  struct Topics {
    /// Of subspace iteration. The space need only be roughly right, for no single topic is read.
    int steps = 6;
    /// Only the commonest terms are placed, from a sample of the rows with about so many entries. That bounds the cost.
    size_t most_terms = 30'000;
    size_t most_entries = 1'000'000;
    /// A term of so few rows would only repeat them.
    unsigned too_few_rows = 2;
  } topics;

  struct Lessons {
    /// One row in so many is held out, up to a number that measures accuracy to about 0.6 points.
    size_t held_out_one_in = 8;
    size_t most_held_out = 6000;
    /// Thresholds need about so many, so a small set gives up to one row in `least_held_out_one_in`.
    size_t wanted_held_out = 1000;
    size_t least_held_out_one_in = 4;
    /// A long row costs more and teaches more, so the rows that teach are those with about so many terms, within
    /// bounds.
    size_t terms = 1'500'000;
    size_t fewest_examples = 18'000;
    size_t most_examples = 48'000;
    /// From fewer lists that hold their true class, a network learns noise.
    size_t fewest_with_truth = 100;
    /// A class size betrays the truth if leaving out supplies under 1 / `supply_factor` of its rows; the rivals are
    /// thinned if such sizes hold this share of all rows.
    double supply_factor = 6;
    double betrayed_share = 0.1;
    /// The share of left-out lessons that ask with a letter dropped, which teaches what n-grams are worth.
    double mistyped_share = 0.5;
    /// Kept-in lessons for each left-out one, and the share of them that ask with the row unchanged. More make the
    /// scorer trust near copies too far.
    double kept_in_ratio = 0.1;
    double unchanged_share = 0.35;
    /// A row with more terms is hardly changed by one word, and nobody types it again.
    size_t most_varied_terms = 200;
    /// A class's only row gives no left-out lesson, so the blend leans to the centroid by this times their share.
    double lone_row_caution = 0.5;
    /// With so many coded rows, the blend leans halfway to a taxonomy's built-in scorer.
    double worth_of_built_in_scorer = 200;
    /// Rows with many labels have long lists, so the lessons times the candidates of one source stay within this.
    size_t most_candidates = 1'000'000;
    /// The scorer is outgrown once the rows or the classes are so many times those that it learned from.
    double outgrowing_factor = 2;
  } lessons;

  struct Network {
    /// A multiple of 32, for the kernels. Scoring time grows in proportion.
    size_t hidden_units = 64;
    /// A batch is summed in this many parts, whatever the threads, so that the result does not depend on them.
    size_t shards = 4;
    /// Batches shrink from this many lists a part until training takes at least so many steps.
    size_t largest_shard = 16;
    size_t fewest_steps = 600;
    /// A candidate is looked at with the chance `least_chance` + `attention` × its last probability.
    float attention = 5;
    float least_chance = 0.02F;
    /// Adam's rate falls in a straight line from this to 0.
    double first_rate = 0.006;
    float weight_decay = 0.01F;
    /// The share of Adam's running mean, and of its mean square, that each step renews. Training is short, so the
    /// second is ten times the usual.
    float mean_renewal = 0.1F;
    float square_renewal = 0.01F;
    /// The features' means and deviations come from about so many lists.
    size_t sampled_lists = 2048;
    /// A feature that deviates less is taken for a constant.
    double least_deviation = 1e-4;
    /// One that hardly varies in training must not be blown up, for it may vary later; so it is divided by at least
    /// this share of its mean.
    double least_share_of_mean = 0.1;
  } network;

  struct ClassSvms {
    /// They only add to the network's score, so a rough solution serves.
    int passes = 4;
    /// A smaller step is not worth a pass over the row.
    float least_step = 1e-3F;
    /// A row that is this far clear of the margin seldom comes back, and is dropped.
    float clearance = 0.1F;
    /// In an update, so many of a class's new rows are searched for its rivals; more find the same ones.
    size_t most_searches = 8;
  } svms;

  struct Blend {
    /// How firmly a prior holds the weights of the network, the cosine, the SVMs, the class size and "none of these" at
    /// the nearest centroid's: one over its variance. The cosine's weight is about ten times the others', so it is
    /// loose; the size's is firm, for a few rows cannot tell it. The last two are for the vectors and the labels.
    std::array<double, 7> prior_precision = {2, 0.05, 2, 10, 0.2, 0.05, 0.5};
    /// A row that is its class's only one predicts new classes if the data is a random sample, and nothing if the
    /// taxonomy is closed. Which it is cannot be told, so it counts half.
    double lone_row_weight = 0.5;
    /// Newton's method stops after so many tries, or once a step promises less gain in log-likelihood.
    int most_trials = 40;
    double least_gain = 1e-2;
    /// The SVMs double the cost of their fit and make updates inexact, so chance alone must not bring them in. This
    /// gain in log-likelihood is a likelihood-ratio test at about 5%.
    double significant_gain = 2;
    /// What is tried for the goal's sake, the likeliest blend first.
    std::array<float, 6> svm_factors = {1.0F, 0.0F, 0.5F, 1.5F, 2.0F, 3.0F};
    std::array<float, 7> size_corrections = {0.0F, -0.25F, 0.25F, -0.5F, 0.5F, -0.75F, -1.0F};
    /// The goal is noisy where the likelihood is not, so a step away must earn this, over the root of the rows, for
    /// each unit of the SVMs' weight; the size's counts `size_distance` times.
    double toll = 0.2;
    float size_distance = 2;
  } blend;
};

inline constexpr Tuning tuning;

}  // namespace dyad
