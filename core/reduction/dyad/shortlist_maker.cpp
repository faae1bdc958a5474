#include "core/reduction/dyad/shortlist_maker.h"

#include <algorithm>

#include "core/base/random.h"

namespace dyad {

const Shortlist& ShortlistMaker::find(const Document& document, size_t count) {
  const Query& query = queries_.of(document);
  return gather(query, sources_.propose(query, count));
}

const Shortlist& ShortlistMaker::find_with(const Document& document, size_t count, uint32_t label) {
  const Query& query = queries_.of(document);
  std::vector<Proposal>& proposals = sources_.propose(query, count);
  if (find_class(proposals, label) == proposals.end()) proposals.push_back({label});
  find_class(proposals, label)->needs_shared_term = false;
  return gather(query, proposals);
}

const Shortlist& ShortlistMaker::find_left_out(const Document& document, size_t count, const LeavingOut& rows,
                                               uint32_t row) {
  const Query& query = queries_.leaving_out(document, rows, row);
  std::vector<Proposal>& proposals = sources_.propose(query, count);
  const auto own = rows.data.has_sets() ? proposals.end() : find_class(proposals, rows.data.labels[row]);
  if (own != proposals.end()) std::rotate(proposals.begin(), own, own + 1);
  Random random(rows.thinning.value_or(0), row);
  for (Proposal& proposal : proposals) {
    if (const Removal* removal = query.left_out.from(proposal.label)) {
      proposal.without = removal->row;
    } else if (rows.thinning) {
      const std::span<const uint32_t> members = rows.members[proposal.label];
      if (members.size() > 1) proposal.without = members[random.below(members.size())];
    }
  }
  return gather(query, proposals);
}

const Shortlist& ShortlistMaker::find_kept_in(const Document& document, size_t count, const LeavingOut& rows,
                                              uint32_t row) {
  const Query& query = queries_.of(document, &rows.data);
  std::vector<Proposal>& proposals = sources_.propose(query, count);
  if (!rows.thinning) return gather(query, proposals);
  // Whole classes would tell these lessons from the others, and every later row would pass for one of them.
  Random random(*rows.thinning, row);
  for (Proposal& proposal : proposals) {
    const std::span<const uint32_t> members = rows.members[proposal.label];
    if (members.size() < 2) continue;
    const size_t place = random.below(members.size());
    proposal.without = members[members[place] == row ? (place + 1) % members.size() : place];
  }
  return gather(query, proposals);
}

uint32_t place_of(uint32_t label, const Shortlist& list) {
  for (uint32_t place = 0; place < list.candidates.size(); ++place) {
    if (list.candidates[place].label == label) return place;
  }
  return no_id;
}

}  // namespace dyad
