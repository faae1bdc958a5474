#include "bench/workloads.h"

#include <fmt/core.h>

#include <map>

#include "baselines/lp_svm/solver.h"
#include "core/base/strings.h"
#include "core/data/synthetic.h"
#include "core/index/class_search.h"
#include "core/input/libsvm.h"
#include "core/input/read_options.h"
#include "core/input/tokeniser.h"
#include "core/model/weighting_options.h"
#include "core/reduction/dyad/dyad.h"
#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/dyad/features/feature_maker.h"
#include "core/reduction/dyad/shortlist_maker.h"
#include "core/reduction/dyad/tuning.h"
#include "core/reduction/pairs.h"
#include "core/reduction/sampling.h"

namespace dyad::bench {
namespace {

constexpr uint32_t queries = 256;

SyntheticRows rows_of(size_t classes) {
  return {{static_cast<uint32_t>(classes), 10 * classes, 0, static_cast<uint32_t>(12 * classes), 45}, 1};
}

struct Corpus {
  Dataset data;
  Weighting weighting;
  SparseRows weighted;
  ClassIndex exact;
  DyadParts pruned;

  explicit Corpus(size_t classes)
      : data(rows_of(classes).training_rows()),
        weighting(Weighting::fit(Weighting::Kind::log_tfidf, data.rows)),
        weighted(weighting.apply(data.rows)),
        exact(shortlist_index(weighting, ClassStatistics::collect(data, weighting), 0)),
        pruned{packed_index(weighting, {data, weighting}, search_error(Options({search_option(true)})))} {
    pruned.scorer = Scorer::over(all_evidence(), {});
    pruned.evidence =
        learn_evidence(all_evidence(), pruned.scorer.features,
                       {{data, Options(dyad_method().options), 1, Observer()}, pruned.index, ClassMembers(data), 1});
  }
};

const Corpus& corpus_of(size_t classes) {
  static std::map<size_t, Corpus> made;
  return made.try_emplace(classes, classes).first->second;
}

Run parse(size_t rows) {
  return [rows, text = rows_of(1000).lines(0, rows), entries = std::vector<TermEntry>()]() mutable {
    for (std::string_view rest = text; !rest.empty(); entries.clear())
      parse_libsvm_features(split_libsvm_line(take_until(rest, '\n')).features, entries);
    return Done{rows, text.size()};
  };
}

Run tokenise(size_t words, const Settings& terms) {
  Random random(1);
  std::vector<std::string> texts(words / 16);
  for (size_t word = 0; word < words; ++word) {
    Random letters(random.below(1 + random.below(5000)));
    std::string& text = texts[word / 16];
    for (size_t left = 2 + letters.below(8); left > 0; --left) text += static_cast<char>('a' + letters.below(26));
    text += word % 50 == 0 ? "é, " : " ";
  }
  return [=, tokeniser = std::make_shared<Tokeniser>(Options(term_option_specs(), terms)),
          entries = std::vector<TermEntry>()]() mutable {
    Done done{words};
    for (const std::string& text : texts) {
      entries.clear();
      tokeniser->add_terms(text, entries, nullptr);
      done.bytes += text.size();
    }
    return done;
  };
}

Run search(const Corpus& corpus, const ClassIndex& index) {
  return [&, search = ClassSearch(index)]() mutable {
    SearchScratch& scratch = search.scratch();
    scratch.bytes = scratch.postings = 0;
    for (uint32_t row = 0; row < queries; ++row) keep(search.search(corpus.weighted[row], 32));
    return Done{queries, scratch.bytes, scratch.postings};
  };
}

Run select(size_t classes) {
  Random random(1);
  std::vector<float> scores(classes);
  for (float& score : scores) score = static_cast<float>(random.uniform());
  return [scores, selector = TopSelector()]() mutable {
    keep(selector.select(scores, 32));
    return Done{scores.size(), scores.size() * sizeof(float)};
  };
}

Run joint_features(size_t classes) {
  const Corpus& corpus = corpus_of(classes);
  return [&, maker = std::make_shared<JointFeatureMaker>(corpus.exact, FeatureSet::paper)] {
    for (uint32_t row = 0; row < queries; ++row) {
      maker->set_document(corpus.data.rows[row]);
      for (uint32_t rival = 0; rival < 10; ++rival) keep(maker->against(corpus.data.labels[row + rival]));
    }
    return Done{uint64_t{queries} * 10};
  };
}

Run shortlists(size_t classes) {
  const Corpus& corpus = corpus_of(classes);
  return [&, maker = std::make_shared<ShortlistMaker>(corpus.pruned)] {
    for (uint32_t row = 0; row < queries; ++row) keep(maker->find({corpus.data.rows[row]}, 32));
    return Done{queries};
  };
}

Run list_features(size_t candidates) {
  const Corpus& corpus = corpus_of(1000);
  // The list lives in its maker.
  const auto shortlists = std::make_shared<ShortlistMaker>(corpus.pruned);
  return [shortlists, &list = shortlists->find({corpus.data.rows[0]}, candidates),
          maker = FeatureMaker(corpus.pruned.evidence, corpus.pruned.scorer.features)]() mutable {
    keep(maker.features_of(list));
    return Done{list.candidates.size()};
  };
}

Run draw_rivals(size_t rivals) {
  return [rivals, sampler = RivalSampler(100'000)]() mutable {
    Random random(1);
    for (uint32_t row = 0; row < queries; ++row) keep(sampler.draw(row, rivals, random));
    return Done{queries * rivals};
  };
}

Run pairs(size_t classes) {
  const Corpus& corpus = corpus_of(classes);
  std::vector<uint32_t> rows(queries);
  std::iota(rows.begin(), rows.end(), 0);
  return [&, rows] { return Done{make_pairs(corpus.data, corpus.exact, {rows, 10, FeatureSet::paper, 1}).size()}; };
}

Run scorer(size_t candidates) {
  const size_t inputs = FeatureMaker::inputs_for(Scorer::over(all_evidence(), {}).features.size());
  const size_t units = tuning.network.hidden_units;
  const Network network{inputs, units, AlignedVector<float>((inputs + 1) * units, 0.01F)};
  return [network, features = std::vector<float>(candidates * inputs, 0.5F), hidden = AlignedVector<float>(),
          scores = std::vector<float>(candidates)]() mutable {
    network.score(features, hidden, scores);
    return Done{scores.size()};
  };
}

Run lp_svm_round(size_t classes) {
  const Dataset counts = rows_of(classes).training_rows();
  return [data = Dataset{Weighting::fit(Weighting::Kind::log_tfidf, counts.rows).apply(counts.rows), counts.labels,
                         counts.class_count}] {
    keep(lp::solve(data, {.p = 1.5, .max_rounds = 1}));
    return Done{data.size()};
  };
}

}  // namespace

std::vector<Workload> stage_workloads() {
  const std::vector<size_t> classes = {1000, 10'000, 100'000};
  const auto statistics = [](size_t size) -> Run {
    return [&corpus = corpus_of(size)] {
      return Done{ClassStatistics::collect(corpus.data, corpus.weighting).terms.ids.size()};
    };
  };
  const auto packing = [](size_t size) -> Run {
    const Corpus& corpus = corpus_of(size);
    return [&corpus, blocks = ClassBlocks(corpus.data, corpus.weighting)] {
      const std::vector<float> factors(corpus.data.class_count, 1);
      pack_classes(blocks, corpus.exact.statistics, factors, 0);
      return Done{corpus.exact.statistics.terms.ids.size()};
    };
  };
  const auto draw_classes = [](size_t size) -> Run {
    return [members = ClassMembers(corpus_of(size).data)] { return Done{draw_balanced(members, 2, 1).size()}; };
  };
  return {{"parse_libsvm", {1000, 100'000}, parse},
          {"tokenise/words", {16'000, 1'600'000}, [](size_t size) { return tokenise(size, {}); }},
          {"tokenise/pairs_and_grams",
           {16'000, 1'600'000},
           [](size_t size) {
             return tokenise(size, {{"word_pairs", "16"}, {"gram_words", "8"}});
           }},
          {"statistics", classes, statistics},
          {"packing", classes, packing},
          {"search/exact", classes, [](size_t size) { return search(corpus_of(size), corpus_of(size).exact); }},
          {"search/pruned", classes, [](size_t size) { return search(corpus_of(size), corpus_of(size).pruned.index); }},
          {"select_top", classes, select},
          {"shortlist", classes, shortlists},
          {"joint_features", classes, joint_features},
          {"list_features", {32, 128}, list_features},
          {"sample_classes", classes, draw_classes},
          {"sample_rivals", {10, 100}, draw_rivals},
          {"pairs", classes, pairs},
          {"scorer", {32, 128}, scorer},
          {"lp_svm_round", {100, 1000}, lp_svm_round}};
}

}  // namespace dyad::bench
