#include "core/reduction/dyad/evidence/topics/topics.h"

#include "core/reduction/dyad/evidence/topics/topic_features.h"
#include "core/reduction/dyad/evidence/topics/topic_space.h"

namespace dyad {
namespace {

std::shared_ptr<const Learned> learn(const LearningJob& job) {
  job.training.observer.progress("finding topics", 0, 0);
  return std::make_shared<TopicSpace>(TopicSpace::learn(job.training.data, job.index, job.members, job.seed));
}

std::shared_ptr<const Learned> load(const StoredModel& stored) {
  return std::make_shared<TopicSpace>(TopicSpace::load(stored));
}

}  // namespace

EvidenceKind topic_evidence() { return {.name = "topics", .groups = {topics_group()}, .learn = learn, .load = load}; }

}  // namespace dyad
