#include "core/reduction/dyad/evidence/taxonomy/name_features.h"

#include <cmath>

#include "core/index/term_matcher.h"
#include "core/reduction/dyad/blend.h"
#include "core/reduction/dyad/evidence/taxonomy/name_store.h"
#include "core/reduction/dyad/evidence/taxonomy/prior.h"
#include "core/reduction/dyad/evidence/taxonomy/taxonomy.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// The first are those of prior_weights, for the name or synonym that they score best.
enum Place : size_t {
  name_cosine,           ///< in n-grams
  name_covers_document,  ///< the share of the document's words that the name spells
  name_covered,          ///< the share of the name's words that the document spells
  parent_adds,           ///< the share of the document that the parent's name spells, and the name does not
  description_adds,      ///< the same for the stems of the description
  parent_cosine,         ///< of the parent's name; at the top, that of the name
  description_covers,    ///< the share of the document whose stems the description has
  description_cosine,
  row_cosine,  ///< these three as for the name, for the best of the class's coded rows among the nearest
  row_covers_document,
  row_covered,
  has_children,
  sibling_fit,  ///< the best fit among the candidates that are its siblings, its children, and its parent
  child_fit,
  parent_fit,
  name_fit,    ///< the built-in scorer's opinion of the best name, as Blend takes a cosine
  fit,         ///< the same, or of the best coded row less its handicap
  fit_behind,  ///< less the best of any candidate
  count
};

constexpr std::array<const char*, count - prior_weights.size()> later_names = {
    "description_covers", "description_cosine", "coded_row_cosine", "coded_row_covers_document",
    "coded_row_covered",  "has_children",       "sibling_fit",      "child_fit",
    "parent_fit",         "name_fit",           taxonomy_fit_name,  "taxonomy_fit_behind"};

using Values = std::array<float, count>;

float fit_of(const Values& values) {
  float log_odds = prior_bias;
  for (size_t place = 0; place < prior_weights.size(); ++place) log_odds += prior_weights[place].weight * values[place];
  return (log_odds + Blend().outside) / Blend().cosine;
}

class NameMatcher {
 public:
  explicit NameMatcher(const NameStore& store)
      : store_(store),
        first_gram_(std::ranges::partition_point(store.lexicon.terms.keys(), is_stem) -
                    store.lexicon.terms.keys().begin()),
        matcher_(store.names.columns) {}

  /// One for each candidate. Valid until the next call.
  std::span<const Values> match(const Shortlist& list) {
    query_ = speller_.spell(list.query->document.text, tuning.taxonomy.most_words, store_.lexicon);
    matcher_.set_query(query_.ids);
    values_.clear();
    for (const Candidate& candidate : list.candidates) values_.push_back(values_of(candidate, list.neighbours));
    compare_kin(list);
    return values_;
  }

 private:
  /// What the parent and the description give a class, whichever of its names is matched. Marks their terms.
  Values context_of(uint32_t label) {
    Values values{};
    is_in_context_.assign(query_.size(), 0);
    if (const uint32_t row = store_.classes[label].parent_name; row != no_id) {
      const Spelling parent = store_.names[row];
      for (const Match match : matcher_.match(parent.ids)) {
        if (parent.ids[match.in_class] < first_gram_) continue;
        is_in_context_[match.in_query] = 1;
        values[parent_adds] += query_.values[match.in_query].share;
        values[parent_cosine] += query_.values[match.in_query].weight * parent.values[match.in_class].weight;
      }
    }
    const Row description = store_.descriptions[label];
    for (const Match match : matcher_.match(description.ids)) {
      is_in_context_[match.in_query] = 1;
      values[description_covers] += query_.values[match.in_query].share;
      values[description_cosine] += query_.values[match.in_query].share * description.values[match.in_class];
    }
    values[description_adds] = values[description_covers];
    values[has_children] = static_cast<float>(store_.classes[label].has_children);
    return values;
  }

  Values with_text(Values values, Spelling text, bool has_parent) {
    for (const Match match : matcher_.match(text.ids)) {
      const SpeltTerm& asked = query_.values[match.in_query];
      const bool is_gram = text.ids[match.in_class] >= first_gram_;
      if (is_in_context_[match.in_query] != 0) values[is_gram ? parent_adds : description_adds] -= asked.share;
      if (!is_gram) continue;
      values[name_cosine] += asked.weight * text.values[match.in_class].weight;
      values[name_covers_document] += asked.share;
      values[name_covered] += text.values[match.in_class].share;
    }
    if (!has_parent) values[parent_cosine] = values[name_cosine];
    values[fit] = fit_of(values);
    return values;
  }

  Values values_of(const Candidate& candidate, std::span<const Neighbour> neighbours) {
    const NameStore::Class& own = store_.classes[candidate.label];
    const bool has_parent = own.parent_name != no_id;
    const Values context = context_of(candidate.label);
    Values best = with_text(context, store_.names[own.first_name], has_parent);
    for (uint32_t synonym = 1; synonym < own.name_count; ++synonym) {
      const Values other = with_text(context, store_.names[own.first_name + synonym], has_parent);
      if (other[fit] > best[fit]) best = other;
    }
    best[name_fit] = best[fit];
    float best_row = -INFINITY;
    for (const Neighbour& near : neighbours) {
      if (near.label != candidate.label || near.row == candidate.without || store_.rows[near.row].empty()) continue;
      const Values row = with_text(context, store_.rows[near.row], has_parent);
      if (row[fit] <= best_row) continue;
      best_row = row[fit];
      std::copy_n(&row[name_cosine], row_covered - row_cosine + 1, &best[row_cosine]);
    }
    best[fit] = std::max(best[fit], best_row - tuning.taxonomy.coded_row_handicap);
    return best;
  }

  void compare_kin(const Shortlist& list) {
    for (size_t place = 0; place < values_.size(); ++place) {
      Values& values = values_[place];
      const NameStore::Class& own = store_.classes[list.candidates[place].label];
      values[sibling_fit] = values[child_fit] = values[parent_fit] = fit_of({});
      for (size_t rival = 0; rival < values_.size(); ++rival) {
        if (rival == place) continue;
        const NameStore::Class& other = store_.classes[list.candidates[rival].label];
        const float theirs = values_[rival][fit];
        values[fit_behind] = std::min(values[fit_behind], values[fit] - theirs);
        if (own.parent_name != no_id && other.parent_name == own.parent_name)
          values[sibling_fit] = std::max(values[sibling_fit], theirs);
        if (other.parent_name == own.first_name) values[child_fit] = std::max(values[child_fit], theirs);
        if (other.first_name == own.parent_name) values[parent_fit] = theirs;
      }
    }
  }

  const NameStore& store_;
  uint32_t first_gram_;
  Speller speller_;
  Spelling query_;
  TermMatcher matcher_;
  /// For each term of the query: an n-gram of the parent's name, or a stem of the description.
  std::vector<uint8_t> is_in_context_;
  std::vector<Values> values_;
};

/// A copy starts without scratch space, so that threads share none.
struct Kernel {
  std::unique_ptr<NameMatcher> matcher;

  Kernel() = default;
  Kernel(const Kernel& /*other*/) {}
  Kernel& operator=(const Kernel&) = delete;

  void operator()(const KernelJob& job) {
    if (!matcher) matcher = std::make_unique<NameMatcher>(static_cast<const NameStore&>(*job.learned));
    std::fill_n(job.features, count * job.list.width, 0.0F);
    const std::span<const Values> values = matcher->match(job.list);
    for (size_t place = 0; place < values.size(); ++place) {
      for (size_t feature = 0; feature < count; ++feature)
        job.features[feature * job.list.width + place] = values[place][feature];
    }
  }
};

}  // namespace

FeatureGroup taxonomy_group() {
  FeatureGroup group{"taxonomy", {}, Kernel()};
  for (size_t feature = 0; feature < count; ++feature) {
    const char* name =
        feature < prior_weights.size() ? prior_weights[feature].feature : later_names[feature - prior_weights.size()];
    group.features.push_back(
        {name, [feature](const Pairing& pair) {
           return NameMatcher(static_cast<const NameStore&>(*pair.learned)).match(pair.list)[pair.place][feature];
         }});
  }
  return group;
}

}  // namespace dyad
