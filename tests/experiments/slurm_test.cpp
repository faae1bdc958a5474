#include "tests/support/harness.h"

// With stand-ins for sbatch and squeue. tests/slurm/check uses a real Slurm.
namespace dyad::testing {
namespace {

class SlurmStandIn : public Harness {
 protected:
  /// The job waits for one look at the queue, and runs in the next. Like the real one, squeue shows nothing of another
  /// cluster, or of what its variables filter out. `job` stands in for the job's script.
  Output run_on_slurm(const std::string& variables, const std::string& flags = "",
                      const std::string& job = "sh $script") const {
    folder.write("bin/sbatch", R"(#!/bin/bash
      echo "$@" >>sbatch.log
      for word; do case $word in --clusters=*) SBATCH_CLUSTERS=${word#*=} ;; esac; done
      echo "${@: -1}" >queued; echo "$SBATCH_CLUSTERS" >cluster; rm -f seen
      echo "sbatch: a warning of the site"; echo "7${SBATCH_CLUSTERS:+;$SBATCH_CLUSTERS}")");
    folder.write("job", job);
    folder.write("bin/squeue", R"sh(#!/bin/bash
      for word; do case $word in --clusters=*) asked=${word#*=} ;; esac; done
      [ -e queued ] && [ -z "$SQUEUE_PARTITION$SQUEUE_STATES" ] && [ "$asked" = "$(cat cluster)" ] || exit 0
      script=$(cat queued); batch=$(dirname $script)
      if [ ! -e seen ]; then touch seen; echo "$(basename $batch)|PENDING|2:00:00|PartitionTimeLimit"; exit; fi
      rm queued; export SLURM_ARRAY_TASK_ID=0; . ./job >$batch/0.log 2>&1; true)sh");
    return folder.run("chmod +x bin/*; rm -rf out sbatch.log; PATH=$PWD/bin:$PATH " + variables +
                      " dyad run suite.toml --out out --executor slurm " + flags);
  }
};

TEST_F(SlurmStandIn, ALimitOfDaysIsAskedForOnceAndTheWaitIsExplained) {
  write_suite("time_limit = '4d'", built_in("ds") + "grid = { candidates = [1, 2, 3] }");
  const Output output = run_on_slurm("", "--sbatch-arg=--qos=long --sbatch-arg --time=9");
  EXPECT_EQ(output.status, 0) << output.err;
  // Four days, six hours for each of three predictions or for one, and ten minutes.
  EXPECT_HAS(folder.read("sbatch.log"), "--time=6850 --qos=long --time=9 ");
  EXPECT_HAS(folder.read("sbatch.log"), "--time=6130 --qos=long --time=9 ");
  EXPECT_HAS(output.err, "waiting in Slurm's queue: PartitionTimeLimit (each job's time limit is 2:00:00)");
  EXPECT_HAS(run("--sbatch-arg=--qos=long").err, "for --executor slurm");
}

TEST_F(SlurmStandIn, JobsAreFollowedWhateverTheEnvironmentSays) {
  write_suite("", built_in("centroid"));
  for (const auto& [variables, flags] : Settings{{"SQUEUE_PARTITION=other", ""},
                                                 {"SQUEUE_STATES=CD", ""},
                                                 {"SBATCH_CLUSTERS=far", ""},
                                                 {"", "--sbatch-arg=--clusters=far"}}) {
    EXPECT_EQ(run_on_slurm(variables, flags).status, 0) << variables;
    EXPECT_EQ(parse_tsv(folder.read("sbatch.log")).size(), 1U) << variables;
  }
}

TEST_F(SlurmStandIn, AKillNamesTheLimitThatApplied) {
  write_suite("time_limit = '4d'", built_in("centroid"));
  const std::string killed = "SLURM_MEM_PER_CPU=100 SLURM_CPUS_ON_NODE=2 sh $script; rm $batch/records/*; echo ";
  const std::string table = run_on_slurm("", "", killed + "Detected 1 oom-kill event").out;
  EXPECT_HAS(table, "over memory (Slurm's 200M)");
  EXPECT_HAS(table, "the site's default");
  EXPECT_HAS(run_on_slurm("", "", killed + "CANCELLED DUE TO TIME LIMIT").out, "over time (Slurm's 2:00:00)");
}

TEST_F(SlurmStandIn, AJobKeepsItsTermsItsRowsAndItsAnswers) {
  write_suite("terms = { pairs = { word_pairs = 9 } }",
              "rows_per_class = [3]\n" + built_in("centroid") + "grid = { terms = ['pairs'] }");
  EXPECT_EQ(run_on_slurm("", "--keep-answers").status, 0);
  EXPECT_EQ(folder.output_of("grep -rhE 'word_pairs|train_rows' out/records | tr -dc '0-9\\n'"), "9\n60\n");
  EXPECT_EQ(folder.output_of("cat out/answers/toy*/centroid/seed-1.csv | wc -l"), "101\n");
}

}  // namespace
}  // namespace dyad::testing
