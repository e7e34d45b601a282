#pragma once

#include <vizlet/trials/ThreadRanks.h>

namespace vizlet::test {

using trials::RunOnRanks;
using trials::SlowLink;
using trials::ThreadTransport;

}  // namespace vizlet::test
