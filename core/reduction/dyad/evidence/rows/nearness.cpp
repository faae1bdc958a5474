#include "core/reduction/dyad/evidence/rows/nearness.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/reduction/dyad/shortlist_maker.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

struct Likeness {
  const char* name;
  float Neighbour::*value;
};

/// Each gives two features: the best among the class's rows, and how far that is behind the best of any candidate.
constexpr std::array<Likeness, 5> likenesses = {{{"nearest_cosine", &Neighbour::cosine},
                                                 {"nearest_word_cosine", &Neighbour::word_cosine},
                                                 {"nearest_gram_cosine", &Neighbour::gram_cosine},
                                                 {"nearest_covers_document", &Neighbour::query_covered},
                                                 {"nearest_covered", &Neighbour::row_covered}}};

enum Place : size_t { nearest = 0, behind = likenesses.size(), second = 2 * behind, votes, vote_share, lead, count };

float vote_of(float cosine, float best_cosine) {
  float vote = 1;
  for (int power = 0; power < tuning.rows.vote_power; ++power) vote *= cosine / best_cosine;
  return vote;
}

void nearness_features(const KernelJob& job) {
  const Shortlist& list = job.list;
  const auto cell = [&](size_t feature, size_t place) -> float& { return job.features[feature * list.width + place]; };
  std::fill_n(job.features, count * list.width, 0.0F);
  std::array<float, likenesses.size()> best{};
  float runner_up = 0;
  float all_votes = 0;
  for (const Neighbour& near : list.neighbours) {
    const uint32_t place = place_of(near.label, list);
    if (place == no_id || list.candidates[place].without == near.row) continue;
    if (cell(nearest, place) > 0) {
      cell(second, place) = std::max(cell(second, place), near.cosine);
    } else if (best[nearest] > 0) {
      runner_up = std::max(runner_up, near.cosine);
    }
    for (size_t kind = 0; kind < likenesses.size(); ++kind) {
      cell(kind, place) = std::max(cell(kind, place), near.*likenesses[kind].value);
      best[kind] = std::max(best[kind], cell(kind, place));
    }
    const float vote = vote_of(near.cosine, best[nearest]);
    cell(votes, place) += vote;
    all_votes += vote;
  }
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    for (size_t kind = 0; kind < likenesses.size(); ++kind) cell(behind + kind, place) = cell(kind, place) - best[kind];
    cell(vote_share, place) = cell(votes, place) / std::max(all_votes, 1.0F);
    cell(lead, place) = std::max(0.0F, cell(nearest, place) - runner_up);
  }
}

/// Over the neighbours that are the candidate's own rows, greatest first, and then 0 twice.
std::vector<double> own_values(const Pairing& pair, float Neighbour::*value) {
  std::vector<double> values = {0, 0};
  for (const Neighbour& near : pair.list.neighbours) {
    if (near.label == pair.candidate().label && near.row != pair.candidate().without) values.push_back(near.*value);
  }
  std::ranges::sort(values, std::greater());
  return values;
}

double best_of_rivals(const Pairing& pair, float Neighbour::*value) {
  double best = 0;
  for (const Pairing& other : pair.all()) {
    if (other.place != pair.place) best = std::max(best, own_values(other, value)[0]);
  }
  return best;
}

double ahead_of_rivals(const Pairing& pair, float Neighbour::*value) {
  return own_values(pair, value)[0] - best_of_rivals(pair, value);
}

double votes_of(const Pairing& pair) {
  const std::vector<double> cosines = own_values(pair, &Neighbour::cosine);
  const double best = std::max(cosines[0], best_of_rivals(pair, &Neighbour::cosine));
  double sum = 0;
  for (const double cosine : cosines) sum += cosine > 0 ? std::pow(cosine / best, tuning.rows.vote_power) : 0;
  return sum;
}

double share_of_votes(const Pairing& pair) {
  double all = 0;
  for (const Pairing& other : pair.all()) all += votes_of(other);
  return all > 0 ? votes_of(pair) / all : 0;
}

}  // namespace

FeatureGroup nearest_rows_group() {
  std::vector<Feature> features(count);
  for (size_t kind = 0; kind < likenesses.size(); ++kind) {
    const std::string name = likenesses[kind].name;
    float Neighbour::*value = likenesses[kind].value;
    features[kind] = {name, [value](const Pairing& pair) { return own_values(pair, value)[0]; }};
    features[behind + kind] = {name + "_behind",
                               [value](const Pairing& pair) { return std::min(0.0, ahead_of_rivals(pair, value)); }};
  }
  // One near row may be chance or a coder's slip; two seldom are.
  features[second] = {"second_nearest_cosine",
                      [](const Pairing& pair) { return own_values(pair, &Neighbour::cosine)[1]; }};
  features[votes] = {"neighbour_votes", votes_of};
  features[vote_share] = {"neighbour_vote_share", share_of_votes};
  features[lead] = {"nearest_lead",
                    [](const Pairing& pair) { return std::max(0.0, ahead_of_rivals(pair, &Neighbour::cosine)); }};
  return {"nearest_rows", std::move(features), nearness_features};
}

}  // namespace dyad
