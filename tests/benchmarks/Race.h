#pragma once

#include <benchmark/benchmark.h>
#include <algorithm>
#include <chrono>
#include <concepts>

namespace vizlet::test {

template <std::invocable Work>
double Seconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Runs the two in turns, and reports each one's best time and their ratio, ours over the peer's.
template <std::invocable Ours, std::invocable Peer>
void Race(benchmark::State& state, const Ours& ours, const Peer& peer) {
  double ourBest = 1e9;
  double peerBest = 1e9;
  while (state.KeepRunning()) {
    ourBest = std::min(ourBest, Seconds(ours));
    peerBest = std::min(peerBest, Seconds(peer));
  }
  state.counters["ours_ms"] = ourBest * 1e3;
  state.counters["peer_ms"] = peerBest * 1e3;
  state.counters["ratio"] = ourBest / peerBest;
}

}  // namespace vizlet::test
