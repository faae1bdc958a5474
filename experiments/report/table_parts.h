#pragma once

#include <span>

#include "experiments/report/summary.h"
#include "experiments/suite/table_spec.h"

// What the several tables have in common.
namespace dyad {

/// The figure with its deviation, in bold if it leads; or the failure. Empty if the rows have no such figure.
std::string figure_cell(const Summary& summary, const Column& column, const Markup& markup);

/// A figure as its paper printed it, in brackets.
std::string published_cell(const std::string& figure, const Markup& markup);

/// The notes on how these figures of these rows were measured, and on each failure and warning.
Cells notes_on(std::span<const Summary> summaries, const std::vector<std::string>& figures);

/// The rivals that were not run, in the order in which they first appear, and a note on their sources.
std::vector<PublishedFigures> published_rivals_in(std::span<const Summary> summaries);
Cells notes_on_sources(const std::vector<PublishedFigures>& rivals);

/// What a rival's paper printed for a figure on this row's data set; empty if nothing.
std::string published_figure(const Summary& summary, const Name& rival, const std::string& figure);

}  // namespace dyad
