#pragma once

#include "core/reduction/dyad/evidence/vectors/measurer.h"

// The definitions of the features of meaning, slow and in doubles. Each gives a value for every candidate.
namespace dyad {

/// It compares every row of a class, where Measurer first picks some by their signs.
std::vector<Nearness> plain_nearness(const Shortlist& list, const VectorStore& store);
std::vector<float> plain_label_cosines(const Shortlist& list, const VectorStore& store);

}  // namespace dyad
