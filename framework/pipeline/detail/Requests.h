#pragma once

#include <vizlet/pipeline/detail/NodeStates.h>

namespace vizlet::pipeline::detail {

/// What `target` and each node upstream must give, for all of the target's result. A node that several use
/// gives what any of them needs. Throws `ErrorNoField` if a filter names a field that is not in the list of
/// the file before it.
std::map<const NodeState*, plugin::DataRequest> SendRequestsUpstream(const NodeState& target);

}  // namespace vizlet::pipeline::detail
