#pragma once

#include "core/analysis/join_atlas.h"
#include "widgets/tables/sheet_model.h"

namespace alignscope {

/// Some rows from all over the set: the label, and then each of its columns in their order.
Sheet previewSheet(const EmbeddingSet &set);

/// A row for each part.
Sheet partsSheet(const JoinResult &result);

/// A row for each of its entries.
Sheet rowSheet(const RowAcrossParts &found, const Parts &parts);

} // namespace alignscope
