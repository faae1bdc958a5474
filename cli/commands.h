#pragma once

#include "cli/command.h"

// Each is defined in the file named after its command.
namespace dyad::cli {

void declare_train(Command& root);
void declare_predict(Command& root);
void declare_test(Command& root);
void declare_explain(Command& root);
void declare_update(Command& root);
void declare_calibrate(Command& root);
void declare_audit(Command& root);
void declare_embed(Command& root);
void declare_convert(Command& root);
void declare_features(Command& root);
void declare_bound(Command& root);
void declare_info(Command& root);
void declare_methods(Command& root);
void declare_run(Command& root);
void declare_report(Command& root);
void declare_verify(Command& root);
void declare_compare(Command& root);
void declare_data(Command& root);
void declare_synth(Command& root);
void declare_manual(Command& root);
void declare_completion(Command& root);

}  // namespace dyad::cli
