// The keywords of a deck that work out places, or make nodes and elements from others. Each function reads
// the lines of data that follow its keyword.
#pragma once

#include "converters/modules/elements/DeckLines.h"
#include "converters/modules/elements/DeckModel.h"

namespace vizlet::converters::detail {

/// Coordinates in a keyword's `SYSTEM`, which is R, C or S, as Cartesian ones.
Vec3f_64 ToCartesian(const Vec3f_64& given, const std::string& system);

/// `*SYSTEM`: the axes of the nodes that follow.
DeckFrame ReadNodeAxes(DeckLines& lines);

/// `*INSTANCE`: a translation, and then a rotation.
DeckFrame ReadInstancePlace(DeckLines& lines);

/// `*NGEN`, along lines and circles, `*NFILL` and `*ELGEN`. Each adds to `made` what its set would hold.
void GenerateNodes(DeckLines& lines, const DeckKeyword& keyword, const DeckFrame& axes, DeckPart& part,
                   DeckBudget& budget, DeckSet& made);
void FillNodes(DeckLines& lines, const DeckKeyword& keyword, DeckPart& part, DeckBudget& budget,
               DeckSet& made);
void GenerateElements(DeckLines& lines, DeckPart& part, DeckBudget& budget, DeckSet& made);

}  // namespace vizlet::converters::detail
