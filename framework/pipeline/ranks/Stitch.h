// Turns parts that know nothing of each other into numbered ones. All of it is collective.
#pragma once

#include <vizlet/pipeline/ranks/Copies.h>

namespace vizlet::pipeline::detail {

/// `cont::JoinedPieces` across ranks: this rank's pieces as its numbered share of the mesh that one process
/// would make of them all, and the way back.
class StitchedPieces {
public:
  explicit StitchedPieces(const cont::DataSet& pieces);

  const cont::DataSet& GetShare() const { return share_; }
  /// A result that has the cells of `GetShare()`, and no numbering, in the pieces again.
  cont::DataSet Restore(const cont::DataSet& result) const;

private:
  cont::DataSet pieces_;
  cont::DataSet share_;
  /// What each old point became.
  Ids newPoints_;
  std::optional<Copies> cells_;
};

/// Numbers what a filter has made. The ids that it has carried from its input tell points apart, and give the
/// order.
cont::DataSet StitchResult(cont::DataSet result);

}  // namespace vizlet::pipeline::detail
