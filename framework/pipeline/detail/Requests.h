#pragma once

#include <vizlet/pipeline/detail/NodeStates.h>

namespace vizlet::pipeline::detail {

/// What `target` and each node upstream must give, for all of the target's result. A node that several use
/// gives what any of them needs.
std::map<const NodeState*, plugin::DataRequest> SendRequestsUpstream(const NodeState& target);

}  // namespace vizlet::pipeline::detail
