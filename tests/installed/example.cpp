#include <dyad/dyad.h>

#include <iostream>

int main() {
  auto model = dyad::TextClassifier::train({"green leaf", "dark roast"}, {"tea", "coffee"});
  model.update({"pale malt"}, {"ale"});
  model.save("drinks.dyad");
  const auto answers = dyad::TextClassifier::load("drinks.dyad").predict({"a dark brew", "malt"});
  std::cout << answers[0].label << ' ' << answers[1].label << '\n';
}
