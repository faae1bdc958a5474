// What the harness reads: suites, records, a program's answers, benchmark files and what recipes are made from.
// The first byte chooses.
#include "experiments/compare/comparison.h"
#include "experiments/data/emboss.h"
#include "experiments/data/published_splits.h"
#include "experiments/data/wordnet.h"
#include "experiments/report/page.h"
#include "experiments/report/tables.h"
#include "experiments/suite/suite.h"
#include "experiments/trial/scoring.h"
#include "tests/fuzz/fuzzing.h"

namespace dyad {
namespace {

void read_record(std::string_view text) {
  create_directories(fuzzing::folder() / "records");
  fuzzing::file_of(text, "records/one.json");
  const std::vector<Record> records = load_results(fuzzing::folder());
  const std::vector<Summary> summaries = summarise(records);
  for (const Markup& markup : {markdown, latex}) markup.render(results_table(summaries, markup));
  csv_table(summaries);
  report_page(records, summaries, rank_methods(summaries, TableSpec().compare_on), draw_figures(summaries));
  load_samples(fuzzing::folder());
}

void read_answers(std::string_view text) {
  PreparedData data;
  data.labels = StringTable::of(std::vector<std::string>{"a", "b"});
  data.class_sizes = {1, 30};
  data.training_sets = 20;
  data.truths = {0, 1, 2, 0};
  data.is_numbered = text.size() % 2 == 0;
  data.has_sets = text.size() % 4 < 2;
  data.set_ends = {1, 3, 4};
  score_predictions(text, data, false);
}

void read_benchmarks(std::string_view text) {
  const Samples samples = load_samples(fuzzing::file_of(text));
  compare(samples, samples);
}

void read_wordnet(std::string_view text) {
  for (const char* name : {"data.noun", "data.verb"}) fuzzing::file_of(text, name);
  const std::array recipes = {"wordnet", "wordnet-repeats", "wordnet-names", "wordnet-own-rows"};
  make_wordnet(fuzzing::folder(), recipes[text.size() % recipes.size()]);
}

void read_taxonomy_dumps(std::string_view text) {
  for (const char* name : {"names.dmp", "nodes.dmp"}) fuzzing::file_of(text, name);
  split_synonyms(read_ncbi_names(fuzzing::folder()));
}

void read_ontology(std::string_view text) { split_synonyms(read_gene_ontology(fuzzing::file_of(text))); }

void read_melo(std::string_view text) {
  for (const char* name : {"corpus_elements.tsv", "queries.tsv", "annotations.tsv"}) fuzzing::file_of(text, name);
  make_melo(fuzzing::folder(), {});
}

void read_suite(std::string_view text) { load_suite(fuzzing::file_of(text)); }

}  // namespace
}  // namespace dyad

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace dyad;
  const std::array readers = {read_suite,   read_record,         read_answers,  read_benchmarks,
                              read_wordnet, read_taxonomy_dumps, read_ontology, read_melo};
  if (size > 0)
    fuzzing::allowing_errors([&] {
      readers[static_cast<uint8_t>(bytes[0] - '0') % readers.size()]({bytes + 1, size - 1});
    });
  return 0;
}
