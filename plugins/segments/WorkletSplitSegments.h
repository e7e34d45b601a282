// A kind of worklet, defined outside the framework: it replaces each segment with several.
#pragma once

#include <vizlet/worklet/WorkletMapField.h>

#include "SegmentArgument.h"

namespace vizlet::segments {

/// Places points by a segment's own measure: (0, 0) is its first end, (1, 0) its second, and y runs to its
/// right.
class SegmentFrame {
public:
  VIZLET_EXEC SegmentFrame(const Vec2f_64& first, const Vec2f_64& second)
      : first_(first), along_(second - first) {}

  VIZLET_EXEC Vec2f_64 operator()(const Vec2f_64& place) const {
    return first_ + along_ * place[0] + Vec2f_64(along_[1], -along_[0]) * place[1];
  }

private:
  Vec2f_64 first_;
  Vec2f_64 along_;
};

/// Where a run stands: also the frame of its segment.
struct ThreadIndicesSegment : exec::arg::ThreadIndicesBasic {
  SegmentFrame Frame;
};

struct AspectTagSegmentFrame {};

/// Runs `Parts` times for each segment, once for each of the segments that replace it.
template <IdComponent Parts>
class WorkletSplitSegments : public worklet::internal::WorkletBase {
public:
  /// The segments, which are the input domain.
  struct SegmentsIn : cont::arg::ControlSignatureTagBase {
    using TypeCheckTag = cont::arg::TypeCheckTag2DCoordinates;
    using TransportTag = cont::arg::TransportTag2DLineSegmentsIn;
    using FetchTag = exec::arg::FetchTag2DLineSegmentsIn;
  };
  /// A value for each new segment.
  struct FieldOut : worklet::WorkletMapField::FieldOut {};

  /// One end of the segment in the argument that `Argument` points to.
  template <exec::arg::ExecutionSignatureTag Argument>
  struct FirstPoint : exec::arg::ExecutionSignatureTagOf<exec::arg::AspectTagSegmentEnd<0>, Argument::INDEX> {
  };
  template <exec::arg::ExecutionSignatureTag Argument>
  struct SecondPoint
      : exec::arg::ExecutionSignatureTagOf<exec::arg::AspectTagSegmentEnd<1>, Argument::INDEX> {};
  /// The visited segment's `SegmentFrame`.
  struct Frame : exec::arg::ExecutionSignatureTagOf<AspectTagSegmentFrame> {};

  using ScatterType = worklet::ScatterUniform<Parts>;

  static Id GetInputRange(const cont::ArrayHandleType auto& ends) { return ends.GetNumberOfValues() / 2; }

  VIZLET_EXEC ThreadIndicesSegment GetThreadIndices(Id thread, const auto& outputToInput, const auto& visits,
                                                    const auto& threadToOutput, const auto& segments) const {
    const auto basic = WorkletBase::GetThreadIndices(thread, outputToInput, visits, threadToOutput, segments);
    const auto ends = segments.Get(basic.GetInputIndex());
    return {basic, {ends[0], ends[1]}};
  }
};

}  // namespace vizlet::segments

template <typename FetchTag, typename Object>
struct vizlet::exec::arg::Fetch<FetchTag, vizlet::segments::AspectTagSegmentFrame, Object> : FetchLoadOnly {
  using ValueType = segments::SegmentFrame;
  VIZLET_EXEC ValueType Load(const segments::ThreadIndicesSegment& indices, const Object&) const {
    return indices.Frame;
  }
};
