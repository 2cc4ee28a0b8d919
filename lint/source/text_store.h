#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace lakelint {

/// Some of the text of `owner`, with a zero byte after it.
struct SharedText {
  std::shared_ptr<const std::string> owner;
  std::string_view text;

  static SharedText of(std::string text) {
    auto owner = std::make_shared<const std::string>(std::move(text));
    return {owner, *owner};
  }
};

/// Lays small files end to end. An allocator would round each up, which adds a tenth to most of a run's memory.
class TextStore {
 public:
  SharedText add(std::string text) {
    if (text.size() >= kBlockSize / 16) return SharedText::of(std::move(text));
    if (!block_ || block_->size() + text.size() >= kBlockSize) {
      block_ = std::make_shared<std::string>();
      block_->reserve(kBlockSize);
    }
    const size_t start = block_->size();
    block_->append(text).push_back('\0');
    return {block_, std::string_view(*block_).substr(start, text.size())};
  }

  /// Frees the room of the text that was added last, which nothing may read any more.
  void take_back(const SharedText& last) {
    if (last.owner == block_) block_->resize(last.text.data() - block_->data());
  }

 private:
  // With the byte that a string adds, a size that allocators do not round up.
  static constexpr size_t kBlockSize = (size_t{256} << 10) - 1;

  std::shared_ptr<std::string> block_;
};

}  // namespace lakelint
