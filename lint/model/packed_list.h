#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lint/source/source_file.h"

namespace lakelint {

/// Two short pieces of a file's text that lie close together, and what their owner knows about them.
struct TextPair {
  /// The flags of a pair that holds nothing.
  static constexpr uint8_t kNone = UINT8_MAX;

  uint32_t first_offset = 0;
  uint8_t first_size = 0;
  /// From the start of the first.
  uint8_t second_distance = 0;
  uint8_t second_size = 0;
  uint8_t flags = kNone;

  /// Holds nothing if the pieces are too long, too far apart or not in `text`.
  static TextPair of(std::string_view text, std::string_view first, std::string_view second, uint8_t flags) {
    // Unsigned, so that what lies before its origin is too far from it.
    const auto distance = [](std::string_view from, std::string_view to) {
      return reinterpret_cast<uintptr_t>(to.data()) - reinterpret_cast<uintptr_t>(from.data());
    };
    const size_t offset = distance(text, first);
    const size_t gap = second.empty() ? 0 : distance(first, second);
    if ((first.size() | gap | second.size()) > UINT8_MAX || offset >= text.size() || offset + gap >= text.size()) {
      return {};
    }
    return {static_cast<uint32_t>(offset), static_cast<uint8_t>(first.size()), static_cast<uint8_t>(gap),
            static_cast<uint8_t>(second.size()), flags};
  }

  std::string_view first(std::string_view text) const { return {text.data() + first_offset, first_size}; }
  std::string_view second(std::string_view text) const {
    return {text.data() + first_offset + second_distance, second_size};
  }
};

/// A list that gives its items by value. Columns and select items outweigh the text that declares them, so each is
/// kept as a `TextPair` if `Item::pack` and `Item::unpack` can give it back from one.
template <typename Item>
class PackedList {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Item;
    using difference_type = ptrdiff_t;
    using pointer = void;
    using reference = Item;

    Iterator() = default;
    Iterator(const PackedList& list, const TextPair* pair) : list_(&list), pair_(pair) {}

    Item operator*() const { return list_->item_at(*pair_); }
    Iterator& operator++() { return ++pair_, *this; }
    bool operator==(const Iterator& other) const { return pair_ == other.pair_; }

   private:
    const PackedList* list_ = nullptr;
    const TextPair* pair_ = nullptr;
  };

  PackedList() = default;
  /// `file` is where most of the items are written.
  PackedList(std::span<const Item> items, const SourceFile& file) : file_(&file), pairs_(items.size()) {
    TextPair* pair = pairs_.data();
    for (const Item& item : items) {
      *pair = item.pack(file);
      if (pair->flags == TextPair::kNone) *pair = keep_whole(item);
      ++pair;
    }
  }

  void push_back(const Item& item) { pairs_.push_back(keep_whole(item)); }

  /// The first item whose `member`, which is the first of its pair, is `text`.
  std::optional<Item> find(std::string_view Item::*member, std::string_view text) const {
    for (const TextPair& pair : pairs_) {
      if (pair.first_size != text.size() && pair.flags != TextPair::kNone) continue;
      if (const Item item = item_at(pair); item.*member == text) return item;
    }
    return std::nullopt;
  }

  size_t size() const { return pairs_.size(); }
  bool empty() const { return pairs_.empty(); }
  Item operator[](size_t index) const { return item_at(pairs_[index]); }
  Iterator begin() const { return {*this, pairs_.data()}; }
  Iterator end() const { return {*this, pairs_.data() + pairs_.size()}; }

 private:
  TextPair keep_whole(const Item& item) {
    whole_.push_back(item);
    return {.first_offset = static_cast<uint32_t>(whole_.size() - 1)};
  }

  Item item_at(const TextPair& pair) const {
    return pair.flags == TextPair::kNone ? whole_[pair.first_offset] : Item::unpack(*file_, pair);
  }

  const SourceFile* file_ = nullptr;
  // A pair that holds nothing has an index into `whole_` for its offset.
  std::vector<TextPair> pairs_;
  std::vector<Item> whole_;
};

}  // namespace lakelint
