#include "lint/source/text_store.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace lakelint {
namespace {

TEST(TextStore, KeptTextsOutliveItAndWhatIsTakenBack) {
  std::mt19937 random(1);
  std::vector<std::pair<std::string, SharedText>> kept;
  {
    TextStore store;
    for (int round = 0; round < 500; ++round) {
      const std::string text(random() % 20'000 * (random() % 2), static_cast<char>('a' + round % 26));
      const SharedText stored = store.add(text);
      if (random() % 3 == 0) {
        store.take_back(stored);
      } else {
        kept.emplace_back(text, stored);
      }
    }
  }
  for (const auto& [text, stored] : kept) {
    EXPECT_TRUE(stored.text == text);
    EXPECT_EQ(*stored.text.end(), '\0');
  }
}

}  // namespace
}  // namespace lakelint
