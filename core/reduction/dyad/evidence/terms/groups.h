#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/reduction/dyad/features/feature_group.h"

// Each is defined in the file of its name.
namespace dyad {

/// The ten of `ds`, from Joshi and others: classic measures of how a query matches a long document, here the class.
FeatureGroup paper_group();

/// How much of the document, and of the class, the shared terms account for.
FeatureGroup coverage_group();

/// How strongly each shared term points to this class and to no other.
FeatureGroup purity_group();

/// The terms that several rows of the class agree on, which a row of it should have too.
FeatureGroup agreement_group();

/// A row in which each shared term has its usual weight. It stands in for the nearest row, which matters where texts
/// are very short.
FeatureGroup typical_row_group();

/// Shared terms as shares of what all the candidates have of them, for a term that every candidate has decides nothing.
FeatureGroup contest_group();

/// The best single shared term, by several measures. One telling word often decides, and a sum would drown it.
FeatureGroup strongest_term_group();

/// The document's terms that the class lacks, which speak against it.
FeatureGroup missing_terms_group();

/// The class alone. Its size is a prior, and tells the scorer how much of a match to expect by chance.
FeatureGroup class_shape_group();

/// Where the candidate stands in its list. The scorer sees one candidate at a time, so it must be told.
FeatureGroup standing_group();

}  // namespace dyad
