#pragma once

#include <vizlet/core/Vec.h>
#include <vizlet/exec/arg/ExecutionSignatureTagBase.h>

namespace vizlet::exec::arg {

/// Where one run of a worklet stands. Without a scatter or mask the thread, input and output indices are
/// equal and the visit index is 0. A worklet kind that knows more derives from this.
class ThreadIndicesBasic {
public:
  VIZLET_EXEC ThreadIndicesBasic(Id thread, Id input, IdComponent visit, Id output)
      : thread_(thread), input_(input), output_(output), visit_(visit) {}

  VIZLET_EXEC Id GetThreadIndex() const { return thread_; }
  VIZLET_EXEC Id GetInputIndex() const { return input_; }
  VIZLET_EXEC Id3 GetInputIndex3D() const { return {input_, 0, 0}; }
  VIZLET_EXEC Id GetOutputIndex() const { return output_; }
  /// Which of its input's outputs this is.
  VIZLET_EXEC IdComponent GetVisitIndex() const { return visit_; }

private:
  Id thread_;
  Id input_;
  Id output_;
  IdComponent visit_;
};

// These aspects come from the thread indices, so they fit any argument.
struct AspectTagWorkIndex {};
struct AspectTagInputIndex {};
struct AspectTagOutputIndex {};
struct AspectTagVisitIndex {};
struct AspectTagThreadIndices {};

struct WorkIndex : ExecutionSignatureTagOf<AspectTagWorkIndex> {};
struct InputIndex : ExecutionSignatureTagOf<AspectTagInputIndex> {};
struct OutputIndex : ExecutionSignatureTagOf<AspectTagOutputIndex> {};
struct VisitIndex : ExecutionSignatureTagOf<AspectTagVisitIndex> {};
struct ThreadIndices : ExecutionSignatureTagOf<AspectTagThreadIndices> {};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagWorkIndex, Object> : FetchLoadOnly {
  using ValueType = Id;
  VIZLET_EXEC Id Load(const auto& indices, const Object&) const { return indices.GetThreadIndex(); }
};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagInputIndex, Object> : FetchLoadOnly {
  using ValueType = Id;
  VIZLET_EXEC Id Load(const auto& indices, const Object&) const { return indices.GetInputIndex(); }
};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagOutputIndex, Object> : FetchLoadOnly {
  using ValueType = Id;
  VIZLET_EXEC Id Load(const auto& indices, const Object&) const { return indices.GetOutputIndex(); }
};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagVisitIndex, Object> : FetchLoadOnly {
  using ValueType = IdComponent;
  VIZLET_EXEC IdComponent Load(const auto& indices, const Object&) const { return indices.GetVisitIndex(); }
};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagThreadIndices, Object> : FetchLoadOnly {
  VIZLET_EXEC const auto& Load(const auto& indices, const Object&) const { return indices; }
};

}  // namespace vizlet::exec::arg
