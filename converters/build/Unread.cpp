#include "converters/build/Unread.h"

#include <algorithm>
#include <set>
#include <utility>

namespace vizlet::converters::detail {
namespace {

class UnreadNotes;
thread_local UnreadNotes* notesOfThread = nullptr;

class UnreadNotes : public std::set<std::string> {
public:
  UnreadNotes() : outer_(std::exchange(notesOfThread, this)) {}
  UnreadNotes(const UnreadNotes&) = delete;
  UnreadNotes& operator=(const UnreadNotes&) = delete;
  ~UnreadNotes() { notesOfThread = outer_; }

private:
  UnreadNotes* outer_;
};

}  // namespace

DataTree WithUnread(const std::function<DataTree()>& read) {
  UnreadNotes notes;
  DataTree tree = read();
  notes.insert(tree.Unread.begin(), tree.Unread.end());
  tree.Unread.assign(notes.begin(), notes.end());
  return tree;
}

void LeaveUnread(const std::string& what) {
  if (notesOfThread != nullptr) notesOfThread->insert(what);
}

void LeaveKeyUnread(std::string_view name) {
  constexpr std::string_view caches[] = {"L2_NORM_RANGE",
                                         "L2_NORM_FINITE_RANGE",
                                         "COMPONENT_RANGE",
                                         "PER_COMPONENT",
                                         "PER_FINITE_COMPONENT",
                                         "DISCRETE_VALUES",
                                         "DISCRETE_VALUE_SAMPLE_PARAMETERS"};
  if (std::ranges::count(caches, name) == 0) LeaveUnread("the arrays' information key " + Quoted(name));
}

}  // namespace vizlet::converters::detail
