#include "core/reduction/dyad/shortlist_maker.h"

#include <algorithm>

#include "core/base/random.h"

namespace dyad {

const Shortlist& ShortlistMaker::find(const Document& document, size_t count) {
  const Query& query = queries_.of(document);
  return gatherer_.gather(query, sources_.propose(query, count));
}

const Shortlist& ShortlistMaker::find_with(const Document& document, size_t count, uint32_t label) {
  const Query& query = queries_.of(document);
  std::vector<Proposal>& proposals = sources_.propose(query, count);
  if (find_class(proposals, label) == proposals.end()) proposals.push_back({label});
  find_class(proposals, label)->needs_shared_term = false;
  return gatherer_.gather(query, proposals);
}

const Shortlist& ShortlistMaker::find_left_out(const Document& document, size_t count, const LeavingOut& rows,
                                               uint32_t row) {
  const Query& query = queries_.leaving_out(document, rows.data, row);
  std::vector<Proposal>& proposals = sources_.propose(query, count);
  if (const auto own = find_class(proposals, query.left_out.label); own != proposals.end())
    std::rotate(proposals.begin(), own, own + 1);
  Random random(rows.thinning.value_or(0), row);
  for (Proposal& proposal : proposals) {
    if (proposal.label == query.left_out.label) {
      proposal.without = row;
    } else if (rows.thinning) {
      const std::span<const uint32_t> members = rows.members[proposal.label];
      proposal.without = members[random.below(members.size())];
    }
  }
  return gatherer_.gather(query, proposals);
}

uint32_t place_of(uint32_t label, const Shortlist& list) {
  for (uint32_t place = 0; place < list.candidates.size(); ++place) {
    if (list.candidates[place].label == label) return place;
  }
  return no_id;
}

}  // namespace dyad
