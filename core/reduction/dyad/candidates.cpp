#include "core/reduction/dyad/candidates.h"

#include <stdexcept>

namespace dyad {

std::vector<Proposal>& CandidateUnion::propose(const Query& query, size_t count) {
  joined_.clear();
  neighbours_ = {};
  for (const auto& [source, reads_text, most_proposals] : sources_) {
    if (query.size() == 0 && !reads_text) continue;
    more_.clear();
    const size_t asked = std::min(count, most_proposals) + extra_;
    source->propose(query, asked, more_);
    if (more_.size() > asked) throw std::logic_error("a candidate source proposed more classes than it was asked for");
    if (!source->neighbours().empty()) neighbours_ = source->neighbours();
    if (joined_.empty()) {
      joined_.swap(more_);
      continue;
    }
    for (const Proposal& proposal : more_) {
      const auto known = find_class(joined_, proposal.label);
      if (known == joined_.end()) {
        joined_.push_back(proposal);
      } else {
        known->needs_shared_term = known->needs_shared_term && proposal.needs_shared_term;
      }
    }
  }
  return joined_;
}

}  // namespace dyad
