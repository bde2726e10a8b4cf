#pragma once

#include "core/io/arrow/parquet_plugin.h"
#include "core/io/tables/collected_columns.h"

/// The tables that Apache Arrow reads for us: Parquet, and its own files and streams.
namespace alignscope {

bool looksLikeArrowTable(std::string_view head);

/// Loads the module on first use. Throws Error, naming `path`, if this build has none.
const ParquetPlugin &parquetPlugin(const Path &path);

/// Calls into the module, and gives what it throws the file's name and `failure` in front.
void callParquet(const Path &path, std::string_view failure, const std::function<void()> &call);

/// collectColumns() says what `request` means. Unless the origin is wanted, a long list beside the vectors is only
/// counted.
void readArrowTable(InputFile &file, const std::optional<ColumnRequest> &request, RowCollector &rows);

} // namespace alignscope
