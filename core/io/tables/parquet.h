#pragma once

#include "core/io/arrow/parquet_plugin.h"
#include "core/io/vectors/row_collector.h"

namespace alignscope {

bool looksLikeParquet(std::string_view head);

/// Loads the module on first use. Throws Error, naming `path`, if this build has none.
const ParquetPlugin &parquetPlugin(const Path &path);

/// Calls into the module, and gives what it throws the file's name and `failure` in front.
void callParquet(const Path &path, std::string_view failure, const std::function<void()> &call);

/// chooseColumns() says what `vectorColumn` means.
void readParquet(InputFile &file, const std::optional<std::string> &vectorColumn, RowCollector &rows);

} // namespace alignscope
